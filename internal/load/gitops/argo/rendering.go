package argo

import (
	"slices"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/core/unknown"
	"github.com/trellis/trellis/internal/load/gitops"
	"github.com/trellis/trellis/internal/load/render"
)

// subject is an Application or an ApplicationSet, with all that had to be asked of its cluster.
type subject struct {
	gitops.Object
	repository *gitops.Repository
	// ownership is by repoURL.
	ownership map[string]gitops.Ownership
}

// rendering is a subject that is being rendered.
type rendering struct {
	subject
	*places
	target render.Target
	// root is the adopted object.
	root *tree.Node
	unit render.Unit
}

func (s subject) start(target render.Target) *rendering {
	r := &rendering{subject: s, target: target, places: newPlaces(func() render.Origin { return s.Locate(nil) })}
	r.root = r.adopt(s.Root, s.Locate)
	r.unit = render.Unit{Name: s.String(), Unknown: slices.Clone(s.Unknown), Secrets: slices.Clone(s.Secrets)}
	return r
}

func (r *rendering) finish() render.Unit {
	slices.Sort(r.unit.Files)
	r.unit.Files = slices.Compact(r.unit.Files)
	for i := range r.unit.Objects {
		r.unit.Objects[i].Unfinished = r.unit.Objects[i].Unfinished || r.Unfinished
	}
	return r.unit
}

// report lets no fault stand that what is not known of the object may mend.
func (r *rendering) report(problem render.Problem) {
	if r.Unfinished && problem.LeavesOut && !problem.Offline {
		problem = r.of(nil).OutOfReach("it cannot be rendered as it stands, and a patch to it is not known", "")
	}
	r.unit.Problems = append(r.unit.Problems, problem)
}

// fail reports what Argo CD fails on.
func (r *rendering) fail(at *tree.Node, message, help string) {
	r.report(r.of(at).Failure(message, help))
}

// leaveOut reports what cannot be rendered here, though nothing is wrong with it.
func (r *rendering) leaveOut(at *tree.Node, message, help string) {
	r.report(r.of(at).OutOfReach(message, help))
}

func (r *rendering) isUnknown(text string) bool {
	return unknown.InText(text, r.unit.Unknown...)
}

// restsOnUnknown reports, also to the user, whether one of the strings has a value that cannot be known offline.
func (r *rendering) restsOnUnknown(fields ...*tree.Node) bool {
	for _, field := range fields {
		if r.isUnknown(field.Str()) {
			r.leaveOut(field, "what it deploys depends on a value that is not known offline", "")
			return true
		}
	}
	return false
}

// read returns the first document of a file, adopted, and notes that it was used.
func (r *rendering) read(from checkout, file string) (root *tree.Node, ok bool) {
	docs, err := render.Parse(from.files, file)
	r.noteUse(from, file, docs)
	if err != nil {
		r.report(from.fetched.Move(render.Unreadable(file, err)))
		return nil, false
	}
	doc := render.First(docs)
	return r.adopt(doc.Root, from.locator(file, doc)), true
}

func (r *rendering) noteUse(from checkout, file string, docs []*tree.Document) {
	if from.fetched != nil {
		return
	}
	r.unit.Files = append(r.unit.Files, file)
	for _, doc := range docs {
		r.unit.Documents = append(r.unit.Documents, render.Origin{File: file, Document: doc})
	}
}
