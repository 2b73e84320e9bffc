package redact

import (
	"cmp"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/trellis/trellis/internal/core/tree"
)

// punctuation is what stands between the keys and values of a document.
const punctuation = " \t:-,[]{}"

// Text is the text of a document as it may be shown. All is hidden but punctuation, and those keys and values that
// are harmless and are found where the tree says. It is for one goroutine at a time.
type Text struct {
	written tree.Lines
	shown   map[int32]string
	tokens  []token
}

// token is a key or a scalar.
type token struct {
	pos tree.Position
	// visible is the start of its text that may be shown.
	visible string
	// hidden says that there is more, which runs up to the next token.
	hidden bool
	// respelt marks a number or a boolean, whose text in the file may differ from the tree's.
	respelt bool
	inFlow  bool
}

// TextOf returns the text of a document, which need not have parsed.
func TextOf(doc *tree.Document) *Text {
	t := &Text{written: tree.LinesOf(string(doc.Text), doc.Line)}
	if doc.Root == nil {
		t.tokens = guessKeys(string(doc.Text), doc.Line)
		return t
	}
	t.addTokens(doc.Root, placeOfDocument(doc), 0)
	// An alias leads to its anchor's text again, which is shown only if it is harmless in both places.
	slices.SortFunc(t.tokens, func(a, b token) int {
		return cmp.Or(a.pos.Compare(b.pos), cmp.Compare(len(a.visible), len(b.visible)))
	})
	t.tokens = slices.CompactFunc(t.tokens, func(a, b token) bool { return a.pos == b.pos })
	return t
}

func (t *Text) addTokens(root *tree.Node, start place, indent int32) {
	add := func(found token, whole string) {
		found.pos.Column += indent
		found.hidden = found.visible != whole
		t.tokens = append(t.tokens, found)
	}
	walk(root, start, func(holder, child *tree.Node, at place) {
		inFlow := holder.Style == tree.Flow
		if holder.Kind == tree.Map {
			add(token{pos: child.KeyPos, visible: at.visibleKey(holder, child), inFlow: inFlow}, child.Key)
		}
		switch {
		case child.Kind >= tree.List:
		case child.Kind == tree.Null:
			if strings.HasPrefix(t.textAt(child.Pos, indent), "null") {
				add(token{pos: child.Pos, visible: "null"}, "null")
			}
		case indent == 0 && at.zone == freeEntries && t.addConfiguration(child):
		default:
			value := token{pos: child.Pos, visible: at.visibleValue(child), respelt: child.Kind != tree.String}
			value.inFlow = inFlow
			add(value, child.Text)
		}
	})
}

// textAt returns the rest of a line, unless the position is far into a long one.
func (t *Text) textAt(pos tree.Position, indent int32) string {
	const farthest = 256
	line, column := t.written.At(pos.Line), int(pos.Column+indent)
	if column > farthest {
		return ""
	}
	return line[offsetOf(line, column-1):]
}

// addConfiguration shows a block that holds a Gardener configuration as the document that it is.
func (t *Text) addConfiguration(block *tree.Node) bool {
	if block.Style != tree.Literal || !strings.Contains(block.Text, ".config.gardener.cloud/") {
		return false
	}
	inner := tree.Document{Text: []byte(block.Text), Line: block.Pos.Line + 1}
	if inner.Parse() != nil || peek(inner.Root, "apiVersion") == nil {
		return false
	}
	start := tree.Position{Line: inner.Root.KeyPos.Line - block.Pos.Line}
	written, found := t.written.InBlock(block.Pos.Line, tree.LinesOf(block.Text, 1), start)
	indent := written.Column
	if !found || indent == 0 {
		return false
	}
	t.tokens = append(t.tokens, token{pos: block.Pos, visible: "|"})
	t.addTokens(inner.Root, placeOf(inner.Root), indent)
	return true
}

// Line returns a line of the file without its ending, or nothing when the document does not hold it.
func (t *Text) Line(number int32) string {
	line, known := t.shown[number]
	if !known {
		if t.shown == nil {
			t.shown = map[int32]string{}
		}
		line = t.mask(t.written.At(number), number)
		t.shown[number] = line
	}
	return line
}

func (t *Text) mask(content string, number int32) string {
	next := sort.Search(len(t.tokens), func(i int) bool { return t.tokens[i].pos.Line >= number })
	var previous token
	if next > 0 {
		previous = t.tokens[next-1]
	}
	var out strings.Builder
	rest, column := content, 1
	for ; next < len(t.tokens) && t.tokens[next].pos.Line == number; next++ {
		current := t.tokens[next]
		if int(current.pos.Column) < column {
			continue
		}
		start := offsetOf(rest, int(current.pos.Column)-column)
		end := start + current.visibleLength(rest[start:])
		before, hidden, after := previous.split(rest[:start])
		// Stars keep the columns of what follows.
		out.WriteString(before + strings.Repeat("*", utf8.RuneCountInString(hidden)) + after + rest[start:end])
		column += utf8.RuneCountInString(rest[:end])
		rest, previous = rest[end:], current
	}
	before, hidden, after := previous.split(rest)
	out.WriteString(before)
	switch {
	case hidden == "":
		out.WriteString(after)
	case hidden[0] == '#':
		out.WriteString("# " + placeholder)
	case previous.inFlow:
		out.WriteString(placeholder + after)
	default:
		out.WriteString(placeholder)
	}
	return out.String()
}

// split parts the text that follows the token's visible part into punctuation, what is hidden, and punctuation.
func (k token) split(gap string) (before, hidden, after string) {
	leading := punctuation
	if k.hidden {
		leading = " \t"
	}
	rest := strings.TrimLeft(gap, leading)
	hidden = strings.TrimRight(rest, punctuation)
	return gap[:len(gap)-len(rest)], hidden, rest[len(hidden):]
}

// visibleLength returns how many bytes of the text, which starts at the token, spell its visible part.
func (k token) visibleLength(text string) int {
	if k.visible == "" && k.hidden || text == "" {
		return 0
	}
	quote := ""
	if text[0] == '"' || text[0] == '\'' {
		quote = text[:1]
	}
	switch {
	case !k.hidden && strings.HasPrefix(text, quote+k.visible+quote) && !k.respelt:
		return len(k.visible) + 2*len(quote)
	case k.hidden && strings.HasPrefix(text, quote+k.visible):
		return len(k.visible) + len(quote)
	case k.respelt && quote == "":
		return len(text) - len(strings.TrimLeftFunc(text, func(r rune) bool { return r == '+' || isPlainName(string(r)) }))
	}
	return 0
}

// offsetOf returns where the character at index starts, or the length of a shorter text.
func offsetOf(text string, index int) int {
	for offset := range text {
		if index <= 0 {
			return offset
		}
		index--
	}
	return len(text)
}
