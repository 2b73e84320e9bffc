package kustomize

import (
	"errors"
	"fmt"

	"github.com/trellis/trellis/check/result"
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/render"
	"github.com/trellis/trellis/internal/load/workspace"
)

// sources is what is known of an overlay's files, from one attempt to build it to the next.
type sources struct {
	workspace *workspace.Workspace
	target    render.Target
	// request is set for a Build. edited is its root kustomization, and rootCopies has the tree that it lies in.
	request    *Build
	edited     *source
	rootCopies []*render.Copy
	// names, which has only the user's, and files are keyed by real path. A file that cannot be read has nil.
	names map[string]string
	files map[string]*file
	// inline holds the parsed text of each patch or configuration that is a string, and charts what helm has made of
	// each entry of helmCharts.
	inline map[*tree.Node]*file
	charts map[*tree.Node]*render.Unit
	// omitted are the entries of kustomizations, and the patches in files, that Kustomize is not given.
	omitted map[*tree.Node]bool

	problems  []render.Problem
	unchecked []result.Unchecked
	reported  map[string]bool
	// more are the kustomizations that could not be built as a part of this one.
	more []render.Source
}

type file struct {
	docs []*tree.Document
	// broken says that it has further documents, which do not parse.
	broken bool
	// steers says that the file tells Kustomize what to load.
	steers bool
}

func newSources(target render.Target) *sources {
	return &sources{
		workspace: target.Files, target: target, names: map[string]string{}, files: map[string]*file{},
		inline: map[*tree.Node]*file{}, charts: map[*tree.Node]*render.Unit{}, omitted: map[*tree.Node]bool{},
		reported: map[string]bool{},
	}
}

// read parses a regular file, and reports what is wrong with its text.
func (s *sources) read(at location) *file {
	name, path := at.name, at.path
	if parsed, known := s.files[path]; known {
		return parsed
	}
	s.noteName(at)
	s.files[path] = nil
	stream, err := s.workspace.Open(path)
	if err != nil {
		s.report(at.fetched.Move(render.Unreadable(name, err)))
		return nil
	}
	defer stream.Close()
	parsed := &file{}
	for doc, err := range tree.Split(stream) {
		if err == nil {
			doc, err = s.target.Parsed.Parse(path, doc)
		}
		if err != nil {
			problem := render.Unreadable(name, err)
			problem.Document = doc
			s.report(at.fetched.Move(problem))
			parsed.broken = true
			continue
		}
		s.reportFlaws(source{file: name, doc: doc, fetched: at.fetched}, doc)
		parsed.docs = append(parsed.docs, doc)
	}
	s.files[path] = parsed
	return parsed
}

func (s *sources) noteName(at location) {
	if at.fetched == nil {
		s.names[at.path] = at.name
	}
}

func (s *sources) readInline(from source, text *tree.Node) *file {
	if parsed := s.inline[text]; parsed != nil {
		return parsed
	}
	from = from.inside(text)
	docs, err := tree.ParseAll([]byte(text.Text))
	if syntax, ok := errors.AsType[*tree.Error](err); ok {
		s.report(from.place(syntax.Pos).Holding(render.Unreadable("", syntax)))
		return nil
	}
	for _, doc := range docs {
		s.reportFlaws(from, doc)
	}
	s.inline[text] = &file{docs: docs}
	return s.inline[text]
}

func (s *sources) reportFlaws(from source, doc *tree.Document) {
	for _, flaw := range doc.Flaws {
		problem := render.Problem{Finding: finding.FromFlaw(flaw)}
		problem.Object = finding.Identify(doc.Root)
		s.report(from.place(flaw.Pos).Holding(problem))
	}
}

// report keeps one of each problem, however often its file is included.
func (s *sources) report(problem render.Problem) {
	if s.isNew(problem.File, problem.Line, problem.Column, problem.Remote+problem.Message) {
		s.problems = append(s.problems, problem)
	}
}

// passOver notes something in a file of the user's that has had no effect on the objects.
func (s *sources) passOver(at render.Origin, cause string) {
	if at.Remote == "" && s.isNew(at.File, int(at.Pos.Line), 0, "") {
		entry := result.Unchecked{Kind: result.Document, File: at.File, Line: int(at.Pos.Line), Cause: cause}
		s.unchecked = append(s.unchecked, entry)
	}
}

func (s *sources) isNew(file string, line, column int, message string) bool {
	key := fmt.Sprint(file, ":", line, ":", column, ":", message)
	known := s.reported[key]
	s.reported[key] = true
	return !known
}
