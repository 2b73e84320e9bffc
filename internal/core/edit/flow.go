package edit

import (
	"strings"

	"github.com/trellis/trellis/internal/core/tree"
)

// spellLike spells as an entry of a flow collection is spelt, which in YAML may look like JSON.
func (w *writer) spellLike(collection *span, model *entry) speller {
	spell := w.spell
	spell.trailingComma = collection.entries[len(collection.entries)-1].comma > 0
	if collection.form == flowList {
		return spell.quotingLike(w.text, &model.value)
	}
	if model.key.form == quoted && collection.entries[0].key.form == quoted {
		spell = spell.quotingLike(w.text, &model.key)
		spell.quoteKeys = true
	}
	return spell
}

// editFlow removes entries of a flow collection, but not all, and adds others.
func (w *writer) editFlow(collection *span, removed []bool, additions *tree.Node) {
	last := len(removed) - 1
	for removed[last] {
		last--
	}
	for i := range collection.entries {
		if removed[i] {
			w.removeFromFlow(&collection.entries[i], i > last)
		}
	}
	e := &collection.entries[last]
	spell := w.spellLike(collection, e)
	end := e.value.end
	ownsLine := w.text.startsLine(e.start)
	if len(additions.Children) > 0 && ownsLine && w.text.endsLine(max(end, e.comma+1)) {
		if e.comma == 0 {
			w.put(end, end, w.commaAfter(e))
		}
		at := w.text.nextLine(max(end, e.comma))
		w.put(at, at, spell.spreadEntries(additions, w.text.indentation(e.start))[1:]+spell.lastComma()+"\n")
		return
	}
	if len(additions.Children) > 0 && ownsLine {
		w.put(end, end, w.commaAfter(e)+spell.spreadEntries(additions, w.text.indentation(e.start)))
	} else if len(additions.Children) > 0 {
		w.put(end, end, w.commaAfter(e)+spell.punctuation("")+spell.inlineEntries(additions))
	}
	if e.comma > 0 && !spell.trailingComma {
		w.put(e.comma, e.comma+1, "")
	}
}

// commaAfter keeps a comma from becoming part of a key that has no value.
func (w *writer) commaAfter(e *entry) string {
	if e.value.form == absent && e.mark > 0 {
		return " ,"
	}
	return ","
}

// removeFromFlow deletes an entry and its comma. In the tail, no entry after it stays.
func (w *writer) removeFromFlow(e *entry, inTail bool) {
	from, to := e.start, max(e.value.end, e.comma+1)
	switch {
	case w.text.startsLine(from) && w.text.endsLine(to):
		column := w.text.column(from)
		from, to = w.text.beforeSpaces(from), w.text.nextLine(to)
		w.put(from, to, w.keptComments(w.commentsIn(from, to), column))
		return
	case inTail && !w.text.startsLine(from):
		from = w.text.beforeSpaces(from)
	case !inTail && !w.text.endsLine(to):
		to = w.text.afterSpaces(to)
	}
	w.put(from, to, w.keptCommentsInFlow(from, to))
}

// keptCommentsInFlow returns the comments of a range so that the line can go on after them.
func (w *writer) keptCommentsInFlow(from, to int) string {
	comments := w.commentsIn(from, to)
	if len(comments) == 0 {
		return ""
	}
	indent := w.text.afterSpaces(to - w.text.column(to))
	column := w.text.column(indent)
	return " " + strings.TrimLeft(w.keptComments(comments, column), " ") + spaces(column)
}

func (w *writer) replaceInFlow(value *tree.Node, spell speller, e *entry) {
	old := &e.value
	from := old.replaceable()
	spelt := ""
	wasFlat := len(old.entries) > 0 && !w.text.startsLine(old.entries[0].start)
	if !wasFlat && w.text.startsLine(e.start) {
		spelt = spell.spread(value, w.text.indentation(e.start))
	} else {
		spelt = spell.oneLine(value, true)
	}
	if old.form == absent && !old.tagged {
		spelt = " " + spelt
		if e.mark == 0 && old.start == old.end {
			spelt = ":" + spelt
		}
	}
	w.put(from, old.end, spelt+w.keptCommentsInFlow(from, old.end))
}
