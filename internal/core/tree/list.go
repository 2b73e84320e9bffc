package tree

import (
	"bytes"
	"encoding/json"
	"iter"
	"regexp"
	"slices"
	"sync"
	"unicode/utf8"
)

// longList is the size from which a list's items are parsed one by one. Parsing takes fifty times the text's memory.
const longList = 256 << 10

// ListPart says that a document is some of the items of a long list. Its Root is a list of them.
type ListPart struct {
	// Head is the list without its items.
	Head *Node
	// First is the index that the part's first item has in the list.
	First int
	// column is where the text of a JSON item starts in its line, and 0 for YAML.
	column int32
}

// PathInFile turns a path from the document's Root into one from the root of the document that it is a part of.
func (d *Document) PathInFile(path Path) Path {
	if d.Part == nil || len(path) == 0 {
		return path
	}
	return append(Keys("items").Item(d.Part.First+path[0].Index), path[1:]...)
}

// StartsMidLine reports whether the text lacks the start of its first line.
func (d *Document) StartsMidLine() bool {
	return d.Part != nil && d.Part.column > 1
}

// LongList is an unparsed document with a long list under `items`.
type LongList struct {
	Head *Node
	// HeadText is all of the document but the items.
	HeadText []byte
	// Parts yields the items, parsed. An error ends it.
	Parts iter.Seq2[*Document, error]
}

// AsLongList returns the document as a LongList, or nil if it is none or its items cannot be parsed apart.
func (d *Document) AsLongList() *LongList {
	switch {
	case len(d.Text) < longList:
		return nil
	case opensJSON(d.Text):
		return d.jsonList()
	default:
		return d.yamlList()
	}
}

// listOf parses the text round the items, and keeps the lines of what follows them.
func (d *Document) listOf(start, end int, filler string) *LongList {
	breaks := bytes.Repeat([]byte("\n"), bytes.Count(d.Text[start:end], []byte("\n")))
	head := Document{Text: slices.Concat(d.Text[:start], []byte(filler), breaks, d.Text[end:]), Line: d.Line}
	if head.Parse() != nil || len(head.Flaws) > 0 || head.Root.Get("items") == nil {
		return nil
	}
	if len(head.Root.Without("apiVersion", "kind", "metadata", "items").Children) > 0 {
		return nil
	}
	return &LongList{Head: head.Root, HeadText: head.Text}
}

func (d *Document) yamlList() *LongList {
	starts, end := itemStarts(d.Text)
	if len(starts) < 2 || mayHaveAliases(d.Text) {
		return nil
	}
	list := d.listOf(starts[0], end, "")
	if list == nil {
		return nil
	}
	list.Parts = func(yield func(*Document, error) bool) {
		line := d.Line + int32(bytes.Count(d.Text[:starts[0]], []byte("\n")))
		bounds := append(slices.Clip(starts), end)
		first := 0
		parse := func(from, to int) (*Document, error) {
			part := &Document{Text: d.Text[from:to:to], Index: d.Index, Line: line}
			part.Part = &ListPart{Head: list.Head, First: first}
			return part, part.Parse()
		}
		for i := range starts {
			part, err := parse(bounds[i], bounds[i+1])
			if err != nil {
				// The cut may have gone through a quoted value.
				yield(parse(bounds[i], end))
				return
			}
			first += len(part.Root.Items())
			line += int32(bytes.Count(part.Text, []byte("\n")))
			if !yield(part, nil) {
				return
			}
		}
	}
	return list
}

// itemStarts returns where each item of a top-level `items` starts, with the comments above it, and where they end.
func itemStarts(text []byte) (starts []int, end int) {
	inItems := false
	indent := -1
	comments := -1
	for line := range bytes.Lines(text) {
		content := bytes.TrimLeft(line, " ")
		depth := len(line) - len(content)
		trimmed := bytes.TrimSpace(content)
		isItem := bytes.HasPrefix(trimmed, []byte("- ")) || string(trimmed) == "-"
		switch {
		case !inItems && bytes.HasPrefix(line, []byte("spec:")):
			// Most long documents are CRDs.
			return nil, 0
		case !inItems:
			inItems = depth == 0 && string(trimmed) == "items:"
		case len(trimmed) == 0:
		case trimmed[0] == '#':
			if comments < 0 && (indent < 0 || depth <= indent) {
				comments = end
			}
		case isItem && (indent < 0 || depth == indent):
			if comments < 0 {
				comments = end
			}
			starts = append(starts, comments)
			indent = depth
			comments = -1
		case depth == 0:
			return starts, end
		case indent < 0 || depth <= indent:
			return nil, 0
		default:
			comments = -1
		}
		end += len(line)
	}
	return starts, end
}

var anchorPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`&[\w-]+`) })

// mayHaveAliases reports whether some name stands both after an ampersand and after a star.
func mayHaveAliases(text []byte) bool {
	anchors := map[string]bool{}
	for _, anchor := range anchorPattern().FindAll(text, -1) {
		anchors[string(anchor[1:])] = true
	}
	if len(anchors) == 0 {
		return false
	}
	for rest := range bytes.SplitSeq(text, []byte("*")) {
		length := bytes.IndexAny(rest, " \t\r\n,]}:")
		if length < 0 {
			length = len(rest)
		}
		if anchors[string(rest[:length])] {
			return true
		}
	}
	return false
}

func (d *Document) jsonList() *LongList {
	spans := jsonItems(d.Text)
	if len(spans) < 2 {
		return nil
	}
	list := d.listOf(spans[0][0], spans[len(spans)-1][1], "null")
	if list == nil {
		return nil
	}
	list.Parts = func(yield func(*Document, error) bool) {
		pos := Position{d.Line, 1}
		passed := 0
		for i, span := range spans {
			// An item that starts its line gets the indentation too.
			start := len(bytes.TrimRight(d.Text[:span[0]], " \t"))
			if d.Text[start-1] != '\n' {
				start = span[0]
			}
			pos = pos.after(d.Text[passed:start])
			passed = start
			part := &Document{Text: d.Text[start:span[1]:span[1]], Index: d.Index, Line: pos.Line}
			part.Part = &ListPart{Head: list.Head, First: i, column: pos.Column}
			err := part.Parse()
			if !yield(part, err) || err != nil {
				return
			}
		}
	}
	return list
}

func (p Position) after(text []byte) Position {
	if last := bytes.LastIndexByte(text, '\n'); last >= 0 {
		p = Position{p.Line + int32(bytes.Count(text, []byte("\n"))), 1}
		text = text[last+1:]
	}
	p.Column += int32(utf8.RuneCount(text))
	return p
}

// jsonItems returns the start and end of each item under the top-level `items`, or nothing for invalid JSON.
func jsonItems(text []byte) (spans [][2]int) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	if opening, _ := decoder.Token(); opening != json.Delim('{') || !json.Valid(text) {
		return nil
	}
	// The text is valid, so no call below fails.
	var value json.RawMessage
	for decoder.More() {
		if key, _ := decoder.Token(); key != "items" {
			_ = decoder.Decode(&value)
			continue
		}
		if opening, _ := decoder.Token(); opening != json.Delim('[') {
			return nil
		}
		for decoder.More() {
			_ = decoder.Decode(&value)
			end := int(decoder.InputOffset())
			spans = append(spans, [2]int{end - len(value), end})
		}
		break
	}
	return spans
}
