package redact

import (
	"strings"

	"github.com/trellis/trellis/internal/core/tree"
)

// openKey is a key above the current line that is indented less.
type openKey struct {
	column int
	at     place
	// value is the text after it, which the lines below may go on with.
	value string
}

// guessKeys finds the keys of a document that does not parse, by indentation. No value of it is shown, since its
// place is not certain.
func guessKeys(text string, first int32) []token {
	var tokens []token
	open := []openKey{{column: -1}}
	unclosedQuote := ""
	for i, line := range strings.Split(text, "\n") {
		content := strings.TrimLeft(line, " \t")
		if unclosedQuote != "" {
			if strings.HasSuffix(strings.TrimSpace(content), unclosedQuote) {
				unclosedQuote = ""
			}
			continue
		}
		if strings.TrimSpace(content) == "" || content[0] == '#' {
			continue
		}
		// A dash may stand in the column of its list's key.
		indent, isItem := len(line)-len(content), strings.HasPrefix(content, "- ")
		for top := open[len(open)-1]; top.column > indent || top.column == indent && (!isItem || top.value != ""); {
			open = open[:len(open)-1]
			top = open[len(open)-1]
		}
		above := open[len(open)-1]
		content = strings.TrimLeft(content, " \t-")
		column := len(line) - len(content)
		key, value, isEntry := cutKey(content)
		if isBlockHeader(above.value) {
			continue
		}
		unclosedQuote = unclosedQuoteOf(value)
		if !isEntry {
			open = append(open, openKey{column: indent, at: above.at, value: value})
			continue
		}
		holder, entry := &tree.Node{Kind: tree.Map}, &tree.Node{Kind: tree.Map, Key: key}
		at := above.at.enter(holder, entry)
		// Below a value, the line may be a key that is indented too far, or more of that value.
		if at.visibleKey(holder, entry) == key && (above.value == "" || holdsName(at.parent, key)) {
			tokens = append(tokens, token{pos: tree.Position{Line: first + int32(i), Column: int32(column) + 1}, visible: key})
		}
		open = append(open, openKey{column: column, at: at, value: value})
	}
	return tokens
}

// cutKey parts a line that plainly starts with a key. Any other line is all value.
func cutKey(content string) (key, value string, found bool) {
	key, rest, found := strings.Cut(content, ":")
	name := strings.Trim(key, `"`)
	if !found || name == "" || !isPlainName(strings.ReplaceAll(name, "/", "")) {
		return "", strings.TrimSpace(content), false
	}
	if rest != "" && strings.TrimLeft(rest, " \t\r\n") == rest || len(key)-len(name) == 1 {
		return "", strings.TrimSpace(content), false
	}
	value = strings.TrimSpace(rest)
	if strings.HasPrefix(value, "#") || value == "{" || value == "[" {
		value = ""
	}
	return name, value, true
}

func isBlockHeader(value string) bool {
	return strings.HasPrefix(value, "|") || strings.HasPrefix(value, ">")
}

func unclosedQuoteOf(value string) string {
	for _, quote := range []string{`"`, "'"} {
		if strings.HasPrefix(value, quote) && !strings.Contains(strings.ReplaceAll(value[1:], `\"`, ""), quote) {
			return quote
		}
	}
	return ""
}
