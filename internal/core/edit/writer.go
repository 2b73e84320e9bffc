package edit

import (
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/tree"
)

// writer turns a draft into splices, walking the tree and its syntax together.
type writer struct {
	*editor
	draft   *draft
	splices []splice
	// lost says that the syntax lacks a value of the tree.
	lost bool
}

// put replaces a range. New lines end like the line that they follow.
func (w *writer) put(from, to int, replacement string) {
	if strings.Contains(replacement, "\n") {
		replacement = strings.ReplaceAll(replacement, "\n", w.text.ending(max(to-1, 0)))
	}
	w.splices = append(w.splices, splice{extent{from, to}, replacement})
}

// keptComments returns comments of deleted text as lines of their own.
func (w *writer) keptComments(comments []extent, column int) string {
	var out strings.Builder
	for _, comment := range comments {
		out.WriteString(spaces(column) + string(w.text[comment.start:comment.end]) + "\n")
	}
	return out.String()
}

// value writes the intent for a node, which is the value of an entry in the parent.
func (w *writer) value(node *tree.Node, e *entry, parent *span) {
	in := w.draft.intents[node]
	if in.key != nil {
		spell := w.spell.quotingLike(w.text, &e.key)
		w.put(e.key.body, e.key.end, spell.string(*in.key, spell.quoteStrings, parent.form.isFlow()))
	}
	if in.quoted {
		in.value = &tree.Node{Kind: tree.String, Text: node.Text}
		if e.value.form == plain || e.value.form == absent {
			in.value.Text = string(w.text[e.value.body:e.value.end])
		}
		w.draft.intents[node] = in
	}
	switch {
	case in.value == nil:
		if in.inside || len(in.added) > 0 {
			w.collection(node, in.added, e, parent)
		}
	case tree.Equal(node, in.value):
	case canNarrow(node, &e.value, in.value):
		w.collection(node, w.narrow(node, in.value), e, parent)
	default:
		w.replace(in.value, in.quoted, e, parent)
	}
}

// canNarrow reports whether a replacement can be written as changes to the entries, which spares those that stay.
func canNarrow(node *tree.Node, written *span, value *tree.Node) bool {
	return node.Kind == value.Kind && len(value.Children) > 0 && len(node.Children) == len(written.entries) &&
		!slices.ContainsFunc(node.Children, func(child tree.Node) bool { return child.Shared })
}

// narrow gives each child its part of the replacement, and returns the parts that are new.
func (w *writer) narrow(node, value *tree.Node) (added []tree.Node) {
	surplus := len(node.Children) - len(value.Children)
	wanted := value.Children
	for i := range node.Children {
		child := &node.Children[i]
		counterpart := value.Get(child.Key)
		if node.Kind == tree.List && len(wanted) > 0 {
			if surplus > 0 && !tree.Equal(child, &wanted[0]) {
				surplus--
			} else {
				counterpart = &wanted[0]
				wanted = wanted[1:]
			}
		}
		w.draft.intents[child] = intent{value: counterpart, removed: counterpart == nil}
	}
	if node.Kind == tree.List {
		return wanted
	}
	return slices.DeleteFunc(slices.Clone(wanted), func(entry tree.Node) bool { return node.Get(entry.Key) != nil })
}

// collection writes the intents of the node's children, and the added ones.
func (w *writer) collection(node *tree.Node, added []tree.Node, e *entry, parent *span) {
	written := &e.value
	removed := make([]bool, len(written.entries))
	for i := range node.Children {
		child := &node.Children[i]
		in := w.draft.intents[child]
		if !in.removed && in.key == nil && !in.changesValue() ||
			child.Shared && tree.Equal(child, in.value) && in.key == nil {
			continue
		}
		at := i
		found := i < len(written.entries)
		if node.Kind == tree.Map {
			at, found = slices.BinarySearchFunc(written.entries, child.KeyPos, func(e entry, pos tree.Position) int {
				return e.keyPos.Compare(pos)
			})
		}
		switch {
		case !found:
			w.lost = true
		case in.removed:
			removed[at] = true
		default:
			w.value(child, &written.entries[at], written)
		}
	}
	additions := &tree.Node{Kind: node.Kind, Children: added}
	switch {
	case written.form.isBlock() && (len(added) > 0 || slices.Contains(removed, false)):
		w.editBlock(written, removed, additions)
	case slices.Contains(removed, false):
		w.editFlow(written, removed, additions)
	case written.form == opaque:
		w.lost = true
	default:
		w.replace(additions, false, e, parent)
	}
}

// replace writes a value in place of the entry's whole value.
func (w *writer) replace(value *tree.Node, mustQuote bool, e *entry, parent *span) {
	spell := w.spell
	if parent.form.isFlow() {
		spell = w.spellLike(parent, e)
	}
	if value.Kind == tree.String {
		spell = spell.quotingLike(w.text, &e.value)
		spell.quoteStrings = spell.quoteStrings || mustQuote
	}
	if parent.form.isBlock() {
		w.replaceInBlock(value, spell, e, parent)
	} else {
		w.replaceInFlow(value, spell, e)
	}
}

// quotingLike keeps the quotation marks of a scalar that has them.
func (s speller) quotingLike(source text, scalar *span) speller {
	if scalar.form == quoted {
		s.quoteStrings = true
		s.quote = source[scalar.body]
	}
	return s
}

// replaceable returns where the text starts that a new value replaces. An anchor can stay, a tag cannot.
func (s *span) replaceable() int {
	if s.tagged {
		return s.start
	}
	return s.body
}

// addDocuments writes each distinct new document, and returns them.
func (w *writer) addDocuments() (added []*tree.Node) {
	seen := map[string]bool{}
	for _, document := range w.draft.documents {
		if identity := string(document.JSON()); !seen[identity] {
			seen[identity] = true
			added = append(added, document)
		}
	}
	if w.openEnd && len(added) > 0 {
		w.addDocumentsAbove(added)
		return added
	}
	end := len(w.text)
	for _, document := range added {
		lines := "---\n" + w.spell.lines(document, 0, 0)
		if w.text.at(end-len(w.text.ending(end-1))-1) == '\n' {
			lines += "\n" // The file sets its documents apart.
		}
		w.put(end, end, lines)
	}
	return added
}
