package flux

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/kustomize/kustomization"
	"github.com/trellis/trellis/internal/load/read"
	"github.com/trellis/trellis/internal/load/render"
)

func (b *builder) hasKustomization(dir string) bool {
	file := kustomization.In(b.files.Files, dir)
	return file != "" && !b.files.IsIgnored(b.files.Files.RealPath(file))
}

// resourcesIn lists what Flux puts in the kustomization of a folder that has none: each folder below that has one,
// and each YAML file outside those.
func (b *builder) resourcesIn(dir string) (resources []string) {
	add := func(name string) {
		inside, _ := filepath.Rel(dir, name) // It was made from the folder.
		resources = append(resources, inside)
	}
	enter := func(folder string) bool {
		if b.hasKustomization(folder) {
			add(folder)
			return false
		}
		return true
	}
	b.files.Walk(dir, enter, func(file string) {
		if extension := filepath.Ext(file); (extension == ".yaml" || extension == ".yml") && b.holdsObjects(file) {
			add(file)
		}
	})
	return resources
}

// holdsObjects reports a file with a document that is no object. One that does not parse is left to the build.
func (b *builder) holdsObjects(file string) bool {
	docs, _ := render.Parse(b.files.Files, file)
	for _, doc := range docs {
		lacking := lackingIn(doc.Root)
		if lacking == "" {
			continue
		}
		name, fetched := b.files.Original(file)
		// What git ignores never gets to Flux.
		if fetched == nil && b.target.IsGenerated != nil && b.target.IsGenerated(b.files.Files.RealPath(name)) {
			return false
		}
		at := fetched.Place(render.Origin{File: name, Pos: doc.Root.KeyPos, Document: doc})
		message := fmt.Sprintf("the document has no %s, so Flux fails to build the folder, of which it takes every YAML file",
			lacking)
		problem := at.Failure(message, "complete it, move it, list it in .sourceignore, or give the folder a kustomization")
		if !b.files.IsCertain() {
			problem.Severity = finding.Warning
		}
		b.problems = append(b.problems, problem)
		if fetched == nil {
			b.refused = append(b.refused, name)
		}
		return false
	}
	return true
}

// lackingIn returns the field for want of which Kustomize refuses a document, or "".
func lackingIn(root *tree.Node) string {
	switch kind := root.Get("kind").Str(); {
	case !root.IsSet() || read.IsSealed(root) || root.Is(tree.Map) && len(root.Children) == 0:
		return ""
	case kind == "":
		return "kind"
	case !root.Get("metadata", "name").IsSet() && !strings.HasSuffix(kind, "List"):
		return "metadata.name"
	}
	return ""
}
