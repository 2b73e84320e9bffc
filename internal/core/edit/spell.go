package edit

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/trellis/trellis/internal/core/tree"
)

// speller writes new values.
type speller struct {
	*style
	json bool
	// compact leaves out the spaces after commas and colons.
	compact bool
	// quoteKeys and quoteStrings quote even what would be safe without.
	quoteKeys, quoteStrings bool
	trailingComma           bool
	// unit is one level of indentation in a flow collection.
	unit string
	// quote is the quotation mark to use where it can be, or 0 for the file's.
	quote byte
}

func isCollection(value *tree.Node) bool { return value.Kind == tree.Map || value.Kind == tree.List }

func (s speller) string(content string, always, inFlow bool) string {
	if s.json {
		var out strings.Builder
		encoder := json.NewEncoder(&out)
		encoder.SetEscapeHTML(false)
		_ = encoder.Encode(content) // A string always encodes.
		return strings.TrimSuffix(out.String(), "\n")
	}
	if !always && isSafeUnquoted(content, inFlow) {
		return content
	}
	double := strconv.Quote(content) // Go's escapes are among YAML's.
	if (s.quote == '\'' || s.quote == 0 && s.has(singleQuotes)) && len(double) == len(content)+2 &&
		!strings.Contains(content, "'") {
		return "'" + content + "'"
	}
	return double
}

// isSafeUnquoted errs on the side of quotes, so that every YAML parser reads the same string.
func isSafeUnquoted(content string, inFlow bool) bool {
	const (
		letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_/"
		digits  = "0123456789"
	)
	if !tree.IsPlainString(content) || strings.Trim(content, letters+digits+".-=+@%:") != "" {
		return false
	}
	name := strings.TrimPrefix(strings.TrimPrefix(content, "-"), "-")
	if name == "" || strings.IndexByte(letters+digits, name[0]) < 0 {
		return false
	}
	afterDigits := strings.TrimLeft(name, digits)
	looksLikeTime := afterDigits != name && strings.IndexAny(afterDigits, "-:") == 0
	return !looksLikeTime && !strings.HasSuffix(content, ":") && (!inFlow || !strings.Contains(content, ":"))
}

func (s speller) key(key string, inFlow bool) string {
	return s.string(key, s.quoteKeys, inFlow)
}

func (s speller) punctuation(mark string) string {
	if s.compact {
		return mark
	}
	return mark + " "
}

// oneLine spells a scalar, or a collection in flow style.
func (s speller) oneLine(value *tree.Node, inFlow bool) string {
	switch {
	case value.Kind == tree.Null:
		return "null"
	case value.Kind == tree.String:
		return s.string(value.Text, s.quoteStrings, inFlow)
	case !isCollection(value):
		return value.Text
	}
	inner := s.inlineEntries(value)
	if value.Kind == tree.Map && inner != "" && s.has(paddedBraces) {
		inner = " " + inner + " "
	}
	return enclose(value.Kind, inner)
}

func (s speller) inlineEntries(value *tree.Node) string {
	entries := make([]string, len(value.Children))
	for i := range value.Children {
		entries[i] = s.label(value.Kind, &value.Children[i]) + s.oneLine(&value.Children[i], true)
	}
	return strings.Join(entries, s.punctuation(","))
}

func enclose(kind tree.Kind, inner string) string {
	if kind == tree.Map {
		return "{" + inner + "}"
	}
	return "[" + inner + "]"
}

// label spells what comes before a value in a flow collection.
func (s speller) label(parent tree.Kind, child *tree.Node) string {
	if parent != tree.Map {
		return ""
	}
	return s.key(child.Key, true) + s.punctuation(":")
}

func (s speller) fitsOneLine(value *tree.Node) bool {
	return len(value.Children) == 0 || value.Kind == tree.List && s.has(flatLists) &&
		!slices.ContainsFunc(value.Children, func(item tree.Node) bool { return isCollection(&item) })
}

// spread spells a value in flow style with an entry a line, for a line with the indentation.
func (s speller) spread(value *tree.Node, indent string) string {
	if s.fitsOneLine(value) || value.Kind == tree.Map && s.has(flatMaps) {
		return s.oneLine(value, true)
	}
	return enclose(value.Kind, s.spreadEntries(value, indent+s.unit)+s.lastComma()+"\n"+indent)
}

// spreadEntries starts each entry with a line break.
func (s speller) spreadEntries(value *tree.Node, indent string) string {
	entries := make([]string, len(value.Children))
	for i := range value.Children {
		entries[i] = "\n" + indent + s.label(value.Kind, &value.Children[i]) + s.spread(&value.Children[i], indent)
	}
	return strings.Join(entries, ",")
}

func (s speller) lastComma() string {
	if s.trailingComma {
		return ","
	}
	return ""
}

// below spells the value of a key in the column as whole lines.
func (s speller) below(value *tree.Node, column int) string {
	if value.Kind == tree.List {
		return s.lines(value, column+s.of(listIndent), 0)
	}
	return s.lines(value, column+s.of(mapIndent), 0)
}

// lines spells a collection's entries in block style. A list's dashes take the width, or if that is 0 the usual one.
func (s speller) lines(value *tree.Node, column, width int) string {
	var out strings.Builder
	for i := range value.Children {
		child := &value.Children[i]
		out.WriteString(spaces(column))
		switch {
		case value.Kind == tree.List:
			out.WriteString(s.item(child, column, width))
		case s.fitsOneLine(child):
			out.WriteString(s.key(child.Key, false) + ": " + s.oneLine(child, false) + "\n")
		default:
			out.WriteString(s.key(child.Key, false) + ":\n" + s.below(child, column))
		}
	}
	return out.String()
}

func (s speller) item(value *tree.Node, column, width int) string {
	if s.fitsOneLine(value) {
		return "-" + spaces(max(width-1, 1)) + s.oneLine(value, false) + "\n"
	}
	if width == 0 {
		width = s.of(dashWidth)
	}
	return "-" + s.lines(value, column+max(width, 2), 0)[column+1:]
}
