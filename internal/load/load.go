package load

import (
	"bytes"
	"context"
	"io"
	"iter"
	"slices"
	"sync"

	"github.com/trellis/trellis/internal/core/kinds"
	"github.com/trellis/trellis/internal/core/parallel"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/read"
	"github.com/trellis/trellis/internal/load/render"
)

// Loader loads sources. It hands each document to Keep as soon as it is parsed, so that the trees of a long stream
// need not be in memory together.
type Loader[Kept any] struct {
	render.Target
	Own kinds.Own
	// Keep is given the unit before its documents, and returns what to do with each, on any goroutine.
	Keep  func(*Unit) func(*Document) Kept
	Share parallel.Share
	// Whole says by the text round its items that a long list must not be read item by item.
	Whole func(head []byte) bool
	// Pause is called with the size of each document.
	Pause func(inputBytes, outputBytes int)
}

// Load returns what was kept of each document of a source, in order.
func (l Loader[Kept]) Load(ctx context.Context, source Source) []Kept {
	unit := &Unit{Name: source.Name, Context: source.Context, AmongVariables: source.AmongVariables, Own: l.Own}
	if source.Renderer != nil {
		return l.render(ctx, unit, source.Renderer)
	}
	stream := source.Stream
	if stream == nil {
		file, err := l.Files.Open(source.Name)
		if err != nil {
			return []Kept{l.Keep(unit)(unreadable(unit, tree.Document{}, err))}
		}
		defer file.Close()
		stream = file
	}
	return l.stream(ctx, unit, stream, source.Wanted)
}

// unreadable leaves the problem's file to the last stage, which knows where the unit stands.
func unreadable(unit *Unit, text tree.Document, err error) *Document {
	text.Root = nil
	return &Document{Document: text, Unit: unit, Problem: new(render.Unreadable("", err))}
}

func (l Loader[Kept]) render(ctx context.Context, unit *Unit, source render.Source) []Kept {
	rendered := source.Render(ctx, l.Target)
	unit.Via = []string{rendered.Name}
	unit.Rendering = &Rendering{Description: source.Describe(), Unit: rendered}
	unit.Rendering.Objects = nil
	if slices.ContainsFunc(rendered.Problems, func(problem render.Problem) bool { return problem.LeavesOut }) {
		unit.Rendering.Incomplete = true
	}
	keep := l.Keep(unit)
	var kept []Kept
	for i := range rendered.Problems {
		kept = append(kept, keep(&Document{Unit: unit, Problem: &rendered.Problems[i]}))
	}
	for i, object := range rendered.Objects {
		doc := Document{Document: *object.Document, Unit: unit, Locate: object.Locate}
		doc.LocateKey = object.LocateKey
		doc.Written = object.Written
		doc.Unfinished = object.Unfinished
		doc.Index = i
		if !rendered.FromTemplates {
			// The renderer has reported them in the file that has them.
			doc.Flaws = nil
		}
		kept = append(kept, keep(doc.WithObjects()))
	}
	return kept
}

func (l Loader[Kept]) stream(ctx context.Context, unit *Unit, stream io.Reader, wanted func([]byte) bool) []Kept {
	keep := l.Keep(unit)
	var slots []*Kept
	var working sync.WaitGroup
	for parse := range l.documents(unit, stream, wanted) {
		if ctx.Err() != nil || unit.IsBundle() && !unit.Host.Budget.TakeDocument() {
			break
		}
		slot := new(Kept)
		slots = append(slots, slot)
		working.Add(1)
		l.Share(func() {
			defer working.Done()
			doc := parse()
			l.Pause(len(doc.Text), 0)
			*slot = keep(doc)
		})
	}
	working.Wait()
	kept := make([]Kept, len(slots))
	for i, slot := range slots {
		kept[i] = *slot
	}
	return kept
}

// documents yields, for each document of a stream, a function that finishes parsing it.
func (l Loader[Kept]) documents(unit *Unit, stream io.Reader, wanted func([]byte) bool) iter.Seq[func() *Document] {
	parsed := func(text *tree.Document, err error) *Document {
		if err != nil {
			return unreadable(unit, *text, err)
		}
		return Document{Document: *text, Unit: unit}.WithObjects()
	}
	return func(yield func(func() *Document) bool) {
		for text, err := range tree.Split(stream) {
			if err != nil {
				yield(func() *Document { return parsed(&tree.Document{}, err) })
				return
			}
			// Only the first two documents say anything by being empty.
			isBlank := text.Index >= 2 && len(bytes.TrimSpace(bytes.TrimPrefix(text.Text, []byte("---")))) == 0
			if isBlank || wanted != nil && !wanted(text.Text) {
				continue
			}
			list := text.AsLongList()
			if list == nil || !read.IsListHead(list.Head) || l.Whole(list.HeadText) {
				if !yield(func() *Document { return parsed(text, l.Parsed.ParseOwn(text)) }) {
					return
				}
				continue
			}
			for part, err := range list.Parts {
				if err != nil {
					part = text
				}
				if !yield(func() *Document { return parsed(part, err) }) {
					return
				}
			}
		}
	}
}
