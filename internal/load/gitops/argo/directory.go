package argo

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/gobwas/glob"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/read"
	"github.com/trellis/trellis/internal/load/render"
)

const skipMarker = "+argocd:skip-file-rendering"

// renderDirectory takes the manifests of a folder as they are.
func (r *rendering) renderDirectory(source located) (unit render.Unit) {
	options := source.spec.Get("directory")
	include, exclude := options.Get("include").Str(), options.Get("exclude").Str()
	if r.restsOnUnknown(options.Get("include"), options.Get("exclude")) {
		return unit
	}
	isIncluded, isExcluded := matcher(cmp.Or(include, "*")), matcher(exclude)
	holdsAnything := false
	problemsBefore := len(r.unit.Problems)
	err := source.from.walk(source.folder, func(inside string, isFolder bool) bool {
		relative := strings.TrimPrefix(inside, source.folder+"/")
		holdsAnything = holdsAnything || !strings.HasPrefix(relative, ".")
		isManifest := slices.Contains([]string{".yaml", ".yml", ".json", ".jsonnet"}, path.Ext(inside))
		if !isFolder && isManifest && isIncluded(relative) && !isExcluded(relative) {
			unit.Objects = append(unit.Objects, r.readManifests(source, inside)...)
		}
		return options.Get("recurse").True()
	})
	if err != nil {
		r.report(source.from.fetched.Move(render.Unreadable(source.from.name(source.folder), err)))
	}
	if holdsAnything && len(unit.Objects) == 0 && len(r.unit.Problems) == problemsBefore {
		r.leaveOut(source.spec.Get("path"), "the source selects no manifest, so it deploys nothing unless a plugin takes it",
			"correct the path, or directory.recurse, include and exclude")
	}
	return unit
}

// matcher returns the test for a pattern in which a star also matches slashes. A malformed one matches nothing.
func matcher(pattern string) func(string) bool {
	compiled, err := glob.Compile(pattern)
	return func(name string) bool { return err == nil && compiled.Match(name) }
}

func (r *rendering) readManifests(source located, inside string) (objects []render.Object) {
	from, file := source.from, source.from.name(inside)
	if !from.files.IsFile(file) {
		return nil
	}
	if !from.has(inside) {
		r.report(from.fetched.Place(render.StartOf(file)).Failure("the link leads out of the repository", "copy the file"))
		return nil
	}
	text, err := from.files.ReadFile(file)
	if bytes.Contains(text, []byte(skipMarker)) {
		return nil
	}
	if path.Ext(inside) == ".jsonnet" {
		r.report(from.fetched.Place(render.StartOf(file)).OutOfReach("Jsonnet is not rendered", helpPipe))
		return nil
	}
	var docs []*tree.Document
	if err == nil {
		docs, err = tree.ParseAll(text)
		// Argo CD passes over other tools' files.
		if render.First(docs).Root.Get("kind").Str() == "" && !looksLikeManifest(text) {
			return nil
		}
	}
	if err != nil && from.isGuess {
		// It is still checked for what it is by itself, which may be a chart's template.
		r.leaveOut(source.spec.Get("path"), "the folder has a file that does not parse: "+inside, "")
		return nil
	}
	r.noteUse(from, file, docs)
	if err != nil {
		r.report(from.fetched.Move(render.Unreadable(file, err)))
	}
	for _, doc := range docs {
		if doc.Root.IsSet() {
			objects = append(objects, r.takeDocument(from, file, doc))
		}
	}
	return objects
}

func looksLikeManifest(text []byte) bool {
	lacks := func(key string) bool {
		return !bytes.Contains(text, []byte(key+":")) && !bytes.Contains(text, []byte(key+`":`))
	}
	return !slices.ContainsFunc([]string{"apiVersion", "kind", "metadata"}, lacks)
}

func (r *rendering) takeDocument(from checkout, file string, doc *tree.Document) render.Object {
	object := render.Object{Document: doc, Locate: from.locator(file, doc)}
	if from.fetched != nil {
		return object
	}
	if !read.IsEncrypted(doc.Root) {
		object.Written = func(field tree.Path) (render.Origin, tree.Path, bool) { return object.Locate(field), field, true }
	}
	for _, flaw := range doc.Flaws {
		problem := render.Problem{Finding: finding.FromFlaw(flaw), Document: doc}
		problem.File = file
		problem.Object = finding.Identify(doc.Root)
		r.report(problem)
	}
	return object
}
