package flux

import (
	"cmp"
	"fmt"
	"path/filepath"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/gitops/flux/source"
	"github.com/trellis/trellis/internal/load/kustomize"
	"github.com/trellis/trellis/internal/load/kustomize/kustomization"
	"github.com/trellis/trellis/internal/load/render"
)

// builder works out what Flux asks of Kustomize.
type builder struct {
	deployment
	files    *source.Tree
	target   render.Target
	problems []render.Problem
	// refused are the files that a problem stands for.
	refused        []string
	lacksComponent bool
}

func (b *builder) plan() (_ kustomize.Build, ok bool) {
	if b.files.Files == nil {
		return kustomize.Build{}, false
	}
	path, at := b.spec("path"), b.at("path")
	dir := b.files.Path(path.Str())
	if problem, isMissing := b.checkFolder(dir, path, at); isMissing {
		b.problems = append(b.problems, problem)
		return kustomize.Build{}, false
	}
	build := kustomize.Build{
		Dir: dir, Copy: b.files.Copy, At: at, Root: b.files.Root, Unrestricted: true, Edits: b.edits(dir),
		IsIgnored: func(path string, isDir bool) bool {
			// Flux leaves out files, and never a folder as such.
			if isDir {
				path = kustomization.In(b.files.Files, path)
			}
			return b.files.IsIgnored(path)
		},
	}
	if b.files.IsAssembled() {
		build.Original = b.files.Original
	}
	if !b.hasKustomization(dir) {
		build.IsGenerated, build.Resources = true, b.resourcesIn(dir)
	}
	return build, true
}

// checkFolder reports a path or a component that leads to no folder.
func (b *builder) checkFolder(dir string, written *tree.Node, at render.Origin) (_ render.Problem, isMissing bool) {
	const help = "correct it: a Kustomization's path starts at the root of its source, and a component at that path"
	switch info, err := b.files.Files.Stat(dir); {
	case b.HasUnknown(written):
		return at.OutOfReach("what the path leads to is not checked: it has a value that is not known", ""), true
	case err != nil:
		message := fmt.Sprintf("%q does not exist in the source%s", written.Str(), b.nearMiss(dir))
		return b.files.Lacks(at, message, help), true
	case !info.IsDir():
		return b.files.Lacks(at, fmt.Sprintf("%q is a file, and not a folder", written.Str()), help), true
	case b.isLeftOut(dir):
		message := fmt.Sprintf("%q is left out of the source by its ignore rules", written.Str())
		return b.files.Lacks(at, message, "take it in again, in .sourceignore or in the source's spec.ignore"), true
	}
	return render.Problem{}, false
}

// isLeftOut reports whether a folder has a kustomization that is ignored, and no other file.
func (b *builder) isLeftOut(dir string) bool {
	if kustomization.In(b.files.Files, dir) == "" || b.hasKustomization(dir) {
		return false
	}
	isEmpty := true
	b.files.Walk(dir, nil, func(string) { isEmpty = false })
	return isEmpty
}

// nearMiss names the folder that the first missing step of a path may mean.
func (b *builder) nearMiss(dir string) string {
	entries, err := b.files.Files.ReadDir(filepath.Dir(dir))
	if err != nil && filepath.Dir(dir) != dir {
		return b.nearMiss(filepath.Dir(dir))
	}
	var names []string
	for _, entry := range entries {
		if entry.IsDir() {
			names = append(names, entry.Name())
		}
	}
	return didYouMean(filepath.Base(dir), names)
}

func (b *builder) edits(dir string) []kustomize.Edit {
	edits := []kustomize.Edit{b.components(dir)}
	for _, field := range []struct{ inSpec, inKustomization string }{
		{"targetNamespace", "namespace"}, {inSpec: "namePrefix"}, {inSpec: "nameSuffix"}, {inSpec: "patches"},
		{inSpec: "images"},
	} {
		key := cmp.Or(field.inKustomization, field.inSpec)
		edits = append(edits, kustomize.EditFrom(key, b.Root, tree.Keys("spec", field.inSpec), b.Locate))
	}
	return edits
}

// components leaves out those that are missing.
func (b *builder) components(dir string) kustomize.Edit {
	present := &tree.Node{Kind: tree.List}
	var places []render.Origin
	for i, entry := range b.spec("components").Items() {
		at := b.Locate(tree.Keys("spec", "components").Item(i))
		problem, isMissing := b.checkFolder(filepath.Join(dir, entry.Str()), &entry, at)
		switch {
		case filepath.IsAbs(entry.Str()) || kustomization.LooksRemote(entry.Str()):
			problem = at.Failure("Flux takes only a relative path for a component", "write the path from spec.path")
		case !isMissing:
			present.Children, places = append(present.Children, entry), append(places, at)
			continue
		case b.spec("ignoreMissingComponents").True() && !problem.Offline:
			continue
		}
		b.problems, b.lacksComponent = append(b.problems, problem), true
	}
	return kustomize.Edit{Key: "components", Value: present, Locate: func(path tree.Path) render.Origin {
		if len(path) == 0 {
			return b.at("components")
		}
		return places[path[0].Index]
	}}
}
