package edit

import (
	"slices"
	"sync"

	"github.com/trellis/trellis/internal/core/tree"
)

// trait is one habit of a file's author. Its value is a count of columns, or 1 for yes.
type trait int

const (
	// mapIndent is from a key to the keys of its map, and listIndent to the dashes of its list.
	mapIndent trait = iota
	listIndent
	// dashWidth is from a dash to the keys of its item.
	dashWidth
	singleQuotes
	// flatLists keeps a list of scalars on one line, and flatMaps a map in a flow collection that has several lines.
	flatLists
	flatMaps
	// paddedBraces is `{ a: b }`.
	paddedBraces
	traits
)

// votes counts how often each trait has each value. Larger values are mistakes, not habits.
type votes [traits][9]int

func (v *votes) cast(t trait, value int) {
	if 0 <= value && value < len(v[t]) {
		v[t][value]++
	}
}

func (v *votes) castIf(t trait, yes bool) {
	if yes {
		v.cast(t, 1)
	} else {
		v.cast(t, 0)
	}
}

func (v *votes) winner(t trait) (value int, found bool) {
	most := slices.Max(v[t][:])
	return slices.Index(v[t][:], most), most > 0
}

func (v *votes) observe(source text, parent *span) {
	if parent.form == flowMap && len(parent.entries) > 0 && !source.startsLine(parent.entries[0].start) {
		v.castIf(paddedBraces, isSpace(source.at(parent.body+1)))
	}
	for i := range parent.entries {
		e := &parent.entries[i]
		value := &e.value
		switch {
		case value.form == quoted:
			v.castIf(singleQuotes, source[value.body] == '\'')
		case len(value.entries) == 0:
			continue
		case parent.form == blockMap && value.form == blockMap:
			v.cast(mapIndent, source.column(value.body)-source.column(e.start))
		case parent.form == blockMap && value.form == blockList:
			v.cast(listIndent, source.column(value.body)-source.column(e.start))
		case parent.form == blockList && value.form == blockMap:
			v.cast(dashWidth, value.body-e.start)
		}
		if len(value.entries) > 0 && (parent.form.isBlock() || source.startsLine(e.start)) {
			flat := value.form.isFlow() && !source.startsLine(value.entries[0].start)
			if isList := value.form == blockList || value.form == flowList; isList && len(value.entries[0].value.entries) == 0 {
				v.castIf(flatLists, flat)
			} else if value.form == flowMap && parent.form.isFlow() {
				v.castIf(flatMaps, flat)
			}
		}
		v.observe(source, value)
	}
}

// A file's first documents speak for all of it.
const sampledDocuments = 16

// sampleStyle returns the habits of a file, for a document that does not show them all.
func sampleStyle(docs []*tree.Document) func() *votes {
	return sync.OnceValue(func() *votes {
		var file votes
		for _, doc := range docs[:min(len(docs), sampledDocuments)] {
			if layout, err := scan(doc.Text, doc.Line); err == nil {
				file.observe(doc.Text, &layout.root)
			}
		}
		return &file
	})
}

// style answers with the document's habit, else the file's, else the most common one.
type style struct {
	document votes
	file     func() *votes
}

func (s *style) of(t trait) int {
	if value, found := s.document.winner(t); found {
		return value
	}
	if value, found := s.file().winner(t); found {
		return value
	}
	switch {
	case t == mapIndent || t == dashWidth:
		return 2
	case t == listIndent && s.of(mapIndent) != 2:
		return s.of(mapIndent)
	default:
		return 0
	}
}

func (s *style) has(t trait) bool { return s.of(t) == 1 }
