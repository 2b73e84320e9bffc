package edit

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/tree"
)

var errOpenEnd = errors.New("the file ends in a block scalar with no final line break, and adding one would " +
	"change the value for Kustomize; end the file with a line break, or strip it with |- or >-")

// hasOpenEnd reports whether the text stops in the middle of a block scalar's line. kubectl then adds a line break
// to the value and Kustomize does not. No other spelling means both, so that scalar must stay last, and no other
// may come to stand like that.
func hasOpenEnd(source text, layout syntax) bool {
	return layout.endsInScalar && !isBreak(source.at(len(source)-1))
}

func (e *editor) holdsOpenEnd(last *entry) bool {
	return e.openEnd && last.value.end >= len(e.doc.Text)
}

// replacesEnd reports whether a splice takes away the document's last character.
func (e *editor) replacesEnd(splices []splice) bool {
	last := len(e.doc.Text) - 1
	return slices.ContainsFunc(splices, func(s splice) bool { return s.start <= last && last < s.end })
}

// addBeforeLast writes new entries of a block map above its last one, which keeps the comments that lead it.
func (w *writer) addBeforeLast(mapping *span, removed []bool, lines string) {
	column := w.text.column(mapping.body)
	others := mapping.entries[:len(mapping.entries)-1]
	for i := range slices.Backward(others) {
		if !removed[i] {
			at := w.text.afterEntry(others[i].value.end, column)
			w.put(at, at, lines)
			return
		}
	}
	start := mapping.entries[len(others)].start
	if len(others) == 0 && w.text.startsLine(start) {
		at := w.aboveComments(w.text.beforeSpaces(start))
		w.put(at, at, lines)
		return
	}
	// The entry shares its line with a dash, or will once the others are gone.
	w.put(start, start, lines[column:]+spaces(column))
}

// aboveComments takes the start of a line, and returns the start of the comment lines directly above it.
func (w *writer) aboveComments(line int) int {
	for _, comment := range slices.Backward(w.commentsIn(0, line)) {
		if w.text.nextLine(comment.start) != line || !w.text.startsLine(comment.start) {
			break
		}
		line = w.text.beforeSpaces(comment.start)
	}
	return line
}

func (w *writer) addDocumentsAbove(documents []*tree.Node) {
	var lines strings.Builder
	for _, document := range documents {
		lines.WriteString(w.spell.lines(document, 0, 0) + "---\n")
	}
	above := lines.String()
	if bytes.HasPrefix(w.text, []byte("---")) {
		above = "---\n" + strings.TrimSuffix(above, "---\n")
	}
	// Put first, because new keys of the root may be inserted at the same place.
	first := splice{text: strings.ReplaceAll(above, "\n", w.text.ending(0))}
	w.splices = slices.Insert(w.splices, 0, first)
}
