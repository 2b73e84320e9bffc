package edit

import (
	"bytes"
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/trellis/trellis/internal/core/tree"
)

var errStrange = errors.New("the text is written in a way that cannot be edited safely")

// form is how a value is written.
type form uint8

const (
	absent form = iota
	plain
	quoted
	blockScalar
	// opaque is an alias, or a pair without braces in a flow list.
	opaque
	blockMap
	blockList
	flowMap
	flowList
)

func (f form) isBlock() bool { return f == blockMap || f == blockList }
func (f form) isFlow() bool  { return f == flowMap || f == flowList }

// span is where a value is written: its anchor and tag from start, its content from body.
type span struct {
	form             form
	tagged           bool
	start, body, end int
	entries          []entry
}

// entry is a map's entry or a list's item.
type entry struct {
	// start is at the key, the dash or the item of a flow list.
	start int
	// mark is after the colon or the dash, and comma is at the comma that follows. Each is 0 if there is none.
	mark, comma int
	key, value  span
	keyPos      tree.Position
}

type extent struct{ start, end int }

// syntax is the layout of a document.
type syntax struct {
	root     span
	comments []extent
	// endsInScalar says that the last line belongs to a block scalar whose value takes in the line's break.
	endsInScalar bool
}

// scanner finds what the parser does not tell: where values end, and where the
// punctuation and the comments are. It does not judge whether the text is valid.
type scanner struct {
	text     text
	at       int
	depth    int
	failed   bool
	comments []extent
	// endsInScalar is that of the syntax.
	endsInScalar bool
	// line is the start of the last line that skip entered, and first that of its first token.
	line, first int
	// counted is the offset that pos belongs to.
	counted int
	pos     tree.Position
}

func scan(source text, firstLine int32) (syntax, error) {
	s := scanner{text: source, first: source.afterSpaces(0), pos: tree.Position{Line: firstLine, Column: 1}}
	for s.skip(); s.peek() == '%'; s.skip() {
		s.at = s.text.lineEnd(s.at)
	}
	if s.atMarker("---") {
		s.at += len("---")
	}
	root := s.block(-1, false)
	for s.skip(); s.atMarker("..."); s.skip() {
		s.at += len("...")
	}
	if s.failed || s.at < len(source) {
		return syntax{}, errStrange
	}
	return syntax{root: root, comments: s.comments, endsInScalar: s.endsInScalar}, nil
}

func (s *scanner) peek() byte { return s.text.at(s.at) }

func (s *scanner) atIndicator(c byte) bool { return s.peek() == c && isBlank(s.text.at(s.at+1)) }

func (s *scanner) atMarker(marker string) bool {
	after := s.text.at(s.at + len(marker))
	return s.text.at(s.at-1) == '\n' && bytes.HasPrefix(s.text[s.at:], []byte(marker)) && (isBlank(after) || after == '#')
}

func (s *scanner) done() bool { return s.failed || s.at >= len(s.text) || s.atMarker("...") }

// position must be asked for offsets in rising order.
func (s *scanner) position() tree.Position {
	for _, c := range s.text[s.counted:s.at] {
		if c == '\n' {
			s.pos = tree.Position{Line: s.pos.Line + 1, Column: 1}
		} else if utf8.RuneStart(c) {
			s.pos.Column++
		}
	}
	s.counted = s.at
	return s.pos
}

// skip moves past blanks and comments.
func (s *scanner) skip() {
	for s.at < len(s.text) {
		switch c := s.peek(); {
		case c == '\n':
			s.line = s.at + 1
			s.first = s.text.afterSpaces(s.line)
			s.at = s.first
		case c == '#':
			s.comments = append(s.comments, extent{s.at, s.text.lineEnd(s.at)})
			s.at = s.text.lineEnd(s.at)
		case isBlank(c):
			s.at++
		default:
			return
		}
	}
}

func (s *scanner) emptySpan() span { return span{start: s.at, body: s.at, end: s.at} }

// nested bounds the recursion on text that no parser has seen.
func (s *scanner) nested(read func()) {
	s.depth++
	if s.depth > tree.MaxDepth+1 {
		s.failed = true
	} else {
		read()
	}
	s.depth--
}

// block reads the value inside a block collection whose column is parent.
func (s *scanner) block(parent int, inMap bool) span {
	properties := s.emptySpan()
	for {
		s.skip()
		column := s.at - s.line
		needsNoIndent := inMap && s.atIndicator('-') || s.peek() == '|' || s.peek() == '>'
		if s.done() || s.at == s.first && (column < parent || column == parent && !needsNoIndent) {
			return properties
		}
		value := s.blockContent(parent, column)
		if properties.start < properties.end {
			value.start = properties.start
			value.tagged = value.tagged || properties.tagged
		}
		if value.form != absent {
			return value
		}
		// An anchor or a tag stands on a line of its own.
		s.failed = s.failed || value.end <= properties.end || !s.text.endsLine(s.at)
		properties = value
	}
}

func (s *scanner) blockContent(parent, column int) span {
	collection := s.emptySpan()
	explicit := s.atIndicator('?')
	if s.atIndicator('-') {
		s.nested(func() { s.items(&collection, column) })
		return collection
	}
	first := s.key(parent, column)
	if first.mark == 0 && !explicit {
		return first.key
	}
	s.nested(func() { s.pairs(&collection, first, column) })
	return collection
}

func (s *scanner) continues(column int) bool {
	s.skip()
	return !s.done() && s.at == s.first && s.at-s.line == column
}

func (s *scanner) items(list *span, column int) {
	list.form = blockList
	for more := true; more; more = s.continues(column) && s.atIndicator('-') {
		item := entry{start: s.at, mark: s.at + 1}
		s.at++
		item.value = s.block(column, false)
		list.entries = append(list.entries, item)
		list.end = item.value.end
	}
}

// key reads a key with its colon, or else a value that turns out to be no key.
func (s *scanner) key(parent, column int) entry {
	e := entry{start: s.at, keyPos: s.position()}
	if s.atIndicator('?') {
		s.at = s.text.afterSpaces(s.at + 1)
		e.keyPos = s.position()
		s.nested(func() { e.key = s.block(column, false) })
		if !s.continues(column) {
			return e
		}
	} else {
		e.key = s.inline(parent, false)
		s.at = s.text.afterSpaces(s.at)
	}
	if s.atIndicator(':') {
		s.at++
		e.mark = s.at
	}
	return e
}

func (s *scanner) pairs(mapping *span, e entry, column int) {
	mapping.form = blockMap
	for {
		e.value = span{start: e.key.end, body: e.key.end, end: e.key.end}
		if e.mark > 0 {
			e.value = s.block(column, true)
		}
		mapping.entries = append(mapping.entries, e)
		mapping.end = e.value.end
		if !s.continues(column) {
			return
		}
		e = s.key(column, column)
		s.failed = s.failed || s.at == e.start
	}
}

// inline reads any value but a block collection.
func (s *scanner) inline(parent int, inFlow bool) span {
	value := s.emptySpan()
	for s.peek() == '&' || s.peek() == '!' {
		value.tagged = value.tagged || s.peek() == '!'
		s.name(inFlow || s.peek() == '&')
		value.body = s.at
		value.end = s.at
		s.at = s.text.afterSpaces(s.at)
		if inFlow {
			s.skip()
		}
	}
	body := s.at
	switch c := s.peek(); {
	case isBreak(c) || c == '#' || s.atIndicator(':') || strings.IndexByte(",]}", c) >= 0:
		return value
	case c == '{' || c == '[':
		s.nested(func() { s.flow(&value) })
	case c == '"' || c == '\'':
		value.form = quoted
		s.quoted(c)
	case c == '|' || c == '>':
		value.form = blockScalar
		s.blockScalar(parent)
	case c == '*':
		value.form = opaque
		s.name(true)
	default:
		value.form = plain
		s.plain(parent, inFlow)
	}
	value.body = body
	value.end = s.at
	return value
}

func (s *scanner) flow(collection *span) {
	collection.form = flowList
	if s.peek() == '{' {
		collection.form = flowMap
	}
	s.at++
	for s.skip(); s.peek() != '}' && s.peek() != ']'; s.skip() {
		e := s.flowEntry(collection.form)
		s.skip()
		if s.peek() == ',' {
			e.comma = s.at
			s.at++
		}
		s.failed = s.failed || s.at == e.start
		if s.failed {
			return
		}
		collection.entries = append(collection.entries, e)
	}
	s.at++
}

func (s *scanner) flowEntry(in form) entry {
	e := entry{start: s.at}
	if s.atIndicator('?') {
		s.at++
		s.skip()
	}
	e.keyPos = s.position()
	e.key = s.inline(-1, true)
	e.value = span{start: e.key.end, body: e.key.end, end: e.key.end}
	s.skip()
	if s.peek() == ':' {
		s.at++
		e.mark = s.at
		e.value = s.emptySpan()
		s.skip()
		if value := s.inline(-1, true); value.start < value.end {
			e.value = value
		}
	}
	switch {
	case in == flowMap:
		return e
	case e.mark == 0:
		return entry{start: e.start, value: e.key}
	default:
		return entry{start: e.start, value: span{form: opaque, start: e.start, body: e.start, end: e.value.end}}
	}
}
