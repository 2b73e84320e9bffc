package edit

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/tree"
)

var errUnfaithful = errors.New("editing the text would change more than the fix intends")

// editor applies drafts to one document, and vouches for the results.
type editor struct {
	doc *tree.Document
	// text always ends in a line break. If the document lacks that, it is lentEnding.
	text       text
	lentEnding string
	syntax
	// openEnd says that the document has an open end: see [hasOpenEnd].
	openEnd bool
	spell   speller
}

type outcome struct {
	text           []byte
	addedDocuments int
}

func newEditor(doc *tree.Document, fileStyle func() *votes) (*editor, error) {
	e := &editor{doc: doc, text: doc.Text}
	if last := bytes.LastIndexByte(doc.Text, '\n'); last < len(doc.Text)-1 {
		e.lentEnding = e.text.ending(max(last, 0))
		e.text = slices.Concat(doc.Text, []byte(e.lentEnding))
	}
	var err error
	e.syntax, err = scan(e.text, doc.Line)
	if err != nil {
		return nil, err
	}
	e.openEnd = hasOpenEnd(doc.Text, e.syntax)
	e.spell = speller{style: &style{file: fileStyle}, json: doc.JSON}
	e.spell.document.observe(e.text, &e.root)
	e.spell.unit = spaces(e.spell.of(mapIndent))
	if e.root.form.isFlow() && len(e.root.entries) > 0 {
		first := e.root.entries[0]
		e.spell.compact = doc.JSON && first.mark > 0 && first.mark == first.value.start
		if e.text.startsLine(first.start) {
			e.spell.unit = strings.TrimPrefix(e.text.indentation(first.start), e.text.indentation(e.root.body))
		}
	}
	return e, nil
}

func (e *editor) apply(d *draft) (outcome, error) {
	w := writer{editor: e, draft: d}
	w.value(e.doc.Root, &entry{start: e.root.start, value: e.root}, &span{})
	documents := w.addDocuments()
	if w.lost {
		return outcome{}, errStrange
	}
	if len(w.splices) == 0 && (e.doc.Root == nil || tree.Equal(e.doc.Root, new(d.intended(e.doc.Root)))) {
		return outcome{text: e.doc.Text}, nil
	}
	want := expectation{
		documents: append([]*tree.Node{new(d.intended(e.doc.Root))}, documents...),
		openEnd:   e.openEnd && !e.replacesEnd(w.splices),
	}
	if e.openEnd {
		want.documents = slices.Concat(documents, want.documents[:1])
		want.edited = len(documents)
	}
	reason := errUnfaithful
	for _, candidate := range e.candidates(w.splices) {
		err := e.verify(candidate, want)
		if err == nil {
			return outcome{text: candidate, addedDocuments: len(documents)}, nil
		}
		if errors.Is(err, errOpenEnd) {
			reason = err
		}
	}
	return outcome{}, reason
}

// candidates returns the results to try, best first. A missing final line break stays missing,
// unless a block scalar that is now last needs it.
func (e *editor) candidates(splices []splice) [][]byte {
	edited := e.text.spliced(splices)
	if e.lentEnding == "" {
		return [][]byte{edited}
	}
	return [][]byte{withoutEnding(edited), edited}
}

func withoutEnding(edited []byte) []byte {
	return bytes.TrimSuffix(bytes.TrimSuffix(edited, []byte("\n")), []byte("\r"))
}

// expectation is what an edited text must hold.
type expectation struct {
	documents []*tree.Node
	// edited is the index of the document that was there before.
	edited  int
	openEnd bool
}

// verify checks that the text holds exactly the wanted documents, and the comments that there were.
func (e *editor) verify(result []byte, want expectation) error {
	docs, err := tree.ParseAll(result)
	holds := func(doc *tree.Document, root *tree.Node) bool { return tree.Equal(doc.Root, root) }
	if err != nil || !slices.EqualFunc(docs, want.documents, holds) {
		return errUnfaithful
	}
	edited := docs[want.edited]
	if len(edited.Flaws) > len(e.doc.Flaws) || e.doc.JSON && !edited.JSON {
		return errUnfaithful
	}
	layout, err := scan(edited.Text, edited.Line)
	if err != nil || !slices.EqualFunc(e.comments, layout.comments, func(before, after extent) bool {
		return bytes.Equal(e.text[before.start:before.end], edited.Text[after.start:after.end])
	}) {
		return errUnfaithful
	}
	// The trees are kubectl's reading, in which this makes no difference.
	if hasOpenEnd(edited.Text, layout) != want.openEnd {
		return errOpenEnd
	}
	return nil
}

// splice puts new text in place of an extent.
type splice struct {
	extent
	text string
}

// spliced returns nothing if splices overlap. Insertions at one place keep their order.
func (t text) spliced(splices []splice) []byte {
	slices.SortStableFunc(splices, func(a, b splice) int { return cmp.Or(a.start-b.start, a.end-b.end) })
	out := make([]byte, 0, len(t))
	done := 0
	for _, s := range splices {
		if s.start < done {
			return nil
		}
		out = append(append(out, t[done:s.start]...), s.text...)
		done = s.end
	}
	return append(out, t[done:]...)
}

// commentsIn returns the comments that start in the range.
func (s *syntax) commentsIn(from, to int) []extent {
	index := func(offset int) int {
		at, _ := slices.BinarySearchFunc(s.comments, offset, func(c extent, offset int) int { return c.start - offset })
		return at
	}
	return s.comments[index(from):index(to)]
}
