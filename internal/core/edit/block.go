package edit

import (
	"bytes"
	"slices"

	"github.com/trellis/trellis/internal/core/tree"
)

// A one-line setting is not put after an entry with more lines than this, where it would be lost from sight.
const longEntry = 10

// editBlock removes entries of a block collection and adds others.
func (w *writer) editBlock(collection *span, removed []bool, additions *tree.Node) {
	entries := collection.entries
	column := w.text.column(collection.body)
	var kept *entry
	for i := range entries {
		switch {
		case !removed[i]:
			kept = &entries[i]
		case w.text.startsLine(entries[i].start):
			w.removeLines(&entries[i], kept, column)
		default:
			w.removeAfterDash(entries[i:], removed[i:], column)
		}
	}
	if len(additions.Children) == 0 {
		return
	}
	last := &entries[len(entries)-1]
	spell := w.spell
	width := 0
	if collection.form == blockList {
		spell = spell.quotingLike(w.text, &last.value)
		if last.value.form != absent && w.text.breaks(last.start, last.value.start) == 0 {
			width = last.value.start - last.start
		}
	}
	if collection.form == blockMap && w.holdsOpenEnd(last) && !removed[len(entries)-1] {
		w.addBeforeLast(collection, removed, spell.lines(additions, column, width))
		return
	}
	afterSettings := w.text.afterEntry(w.lastSetting(collection, removed).value.end, column)
	afterAll := w.text.afterEntry(last.value.end, column)
	for i := range additions.Children {
		at := afterAll
		one := &tree.Node{Kind: additions.Kind, Children: additions.Children[i : i+1]}
		if !isCollection(&additions.Children[i]) {
			at = afterSettings
		}
		w.put(at, at, spell.lines(one, column, width))
	}
}

// lastSetting returns the entry that a new scalar should follow: the last one or, if that is long, the last short one.
func (w *writer) lastSetting(collection *span, removed []bool) *entry {
	last := &collection.entries[len(collection.entries)-1]
	breaks := func(e *entry) int { return w.text.breaks(e.start, e.value.end) }
	if collection.form == blockList || breaks(last) < longEntry {
		return last
	}
	for _, limit := range []int{1, longEntry} {
		for i := range slices.Backward(collection.entries) {
			if e := &collection.entries[i]; !removed[i] && breaks(e) < limit {
				return e
			}
		}
	}
	return last
}

// removeLines deletes an entry that has its lines to itself. Previous is the nearest entry above that stays.
func (w *writer) removeLines(e, previous *entry, column int) {
	from, to := w.text.beforeSpaces(e.start), w.text.nextLine(e.value.end)
	if previous != nil && previous.value.lastLeaf().form == blockScalar {
		// Neither deeper comments nor blank lines may become part of that scalar.
		to = w.text.afterEntry(e.value.end, column)
		if bytes.ContainsRune(w.text.blockHeader(previous.value.lastLeaf().body), '+') {
			w.put(from, to, w.keptComments(w.commentsIn(from, to), column))
			from, to = to, w.text.afterBlankLines(to)
		}
	}
	w.put(from, to, w.keptComments(w.commentsIn(from, to), column))
}

// removeAfterDash deletes the first of the entries, which shares its line with the dash of a list.
func (w *writer) removeAfterDash(entries []entry, removed []bool, column int) {
	first := &entries[0]
	if len(entries) > 1 && !removed[1] && len(w.commentsIn(first.start, entries[1].start)) == 0 {
		w.put(first.start, entries[1].start, "")
		return
	}
	w.rewriteLines(w.text.beforeSpaces(first.start), first.value.end, column, "", "")
}

// rewriteLines replaces the rest of a line, and the lines up to the one that
// holds end, with a head for that first line and whole lines below it.
func (w *writer) rewriteLines(from, end, column int, head, lines string) {
	to := w.text.nextLine(end)
	comments := w.commentsIn(from, to)
	if len(comments) > 0 && comments[0].start < w.text.lineEnd(from) {
		head += string(w.text[max(from, w.text.beforeSpaces(comments[0].start)):comments[0].end])
		comments = comments[1:]
	}
	w.put(from, w.text.lineEnd(from), head)
	w.put(w.text.nextLine(from), to, w.keptComments(comments, column)+lines)
}

func (w *writer) replaceInBlock(value *tree.Node, spell speller, e *entry, parent *span) {
	old := &e.value
	column := w.text.column(e.start)
	from := old.replaceable()
	staysFlow := old.form.isFlow() && len(old.entries) > 0
	asBlock := parent.form == blockMap && !staysFlow && !spell.fitsOneLine(value)
	if !asBlock && from < old.end && !old.form.isBlock() && old.form != blockScalar && w.text.breaks(from, old.end) == 0 {
		w.put(from, old.end, spell.oneLine(value, false))
		return
	}
	if w.text.startsLine(from) {
		from = e.mark
	}
	w.lost = w.lost || e.mark == 0
	from = w.text.beforeSpaces(from)
	if asBlock {
		w.rewriteLines(from, old.end, column, "", spell.below(value, column))
	} else {
		w.rewriteLines(from, old.end, column, " "+spell.oneLine(value, false), "")
	}
}
