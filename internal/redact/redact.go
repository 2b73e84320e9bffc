// Package redact hides Secret data and the values of environment variables in source text that is shown.
package redact

import (
	"bytes"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/tree"
)

// placeholder stands in for what is not shown.
const placeholder = "<hidden>"

// Lines returns the lines of a document with their endings, and with secrets hidden.
func Lines(doc *tree.Document) []string {
	lines := slices.Collect(strings.Lines(string(doc.Text)))
	if doc.Root == nil || len(doc.Flaws) > 0 || slices.ContainsFunc(lines, breaksInside) {
		// Some of the text is not in the tree, or not where the tree says, so only the words can tell.
		if mentionsSecrets(doc.Text) {
			for i := range lines {
				lines[i] = hideValue(lines[i])
			}
		}
		return lines
	}
	s := scan(doc.Root)
	if len(s.secrets) == 0 {
		return lines
	}
	// A value's text runs up to whatever starts next, comments included.
	slices.SortFunc(s.starts, tree.Position.Compare)
	spans := make([][]span, len(lines))
	for _, secret := range s.secrets {
		end := tree.Position{Line: doc.Line + int32(len(lines)), Column: 1}
		if next, _ := slices.BinarySearchFunc(s.starts, secret.pos, func(start, pos tree.Position) int { return 2*start.Compare(pos) - 1 }); next < len(s.starts) {
			end = s.starts[next]
		}
		for line := secret.pos.Line; line <= end.Line && int(line-doc.Line) < len(lines); line++ {
			hidden := span{0, -1}
			if line == secret.pos.Line {
				hidden.from = int(secret.pos.Column) - 1
			}
			if line == end.Line {
				hidden.to = int(end.Column) - 1
			}
			spans[line-doc.Line] = append(spans[line-doc.Line], hidden)
		}
	}
	for i, line := range lines {
		if s.inSecret && strings.HasPrefix(strings.TrimSpace(line), "#") {
			spans[i] = []span{{0, -1}}
		}
		if spans[i] != nil {
			lines[i] = hide(line, spans[i])
		}
	}
	return lines
}

// breaksInside reports whether YAML counts more than one line where an editor shows one.
func breaksInside(line string) bool {
	return strings.ContainsAny(strings.TrimSuffix(line, "\r\n"), "\r\u0085\u2028\u2029")
}

func mentionsSecrets(text []byte) bool {
	lower := bytes.ToLower(text)
	return slices.ContainsFunc([]string{"secret", "env", "stringdata", "password", "value"}, func(word string) bool {
		return bytes.Contains(lower, []byte(word))
	})
}

// hideValue keeps a line's indentation and, if it plainly is one, its key.
func hideValue(line string) string {
	content := strings.TrimLeft(line, " \t-")
	shown := len(line) - len(content)
	key, rest, found := strings.Cut(content, ":")
	if found && strings.Trim(strings.ToLower(key), "abcdefghijklmnopqrstuvwxyz") == "" && strings.TrimLeft(rest, " \r\n") != rest {
		shown += len(key) + 1
	}
	return hide(line, []span{{shown, -1}})
}

// span is a range of characters in a line. A negative end is the line's own.
type span struct{ from, to int }

// hide keeps the columns of whatever follows on the line.
func hide(line string, spans []span) string {
	content := strings.TrimRight(line, "\r\n")
	characters, tail := []rune(content), ""
	for _, hidden := range spans {
		from := min(hidden.from, len(characters))
		if hidden.to < 0 {
			for from < len(characters) && characters[from] == ' ' {
				from++
			}
			if strings.Trim(string(characters[from:]), " \t-{}[],") != "" {
				characters, tail = characters[:from], placeholder
			}
			continue
		}
		text := characters[from:max(from, min(hidden.to, len(characters)))]
		for len(text) > 0 && strings.ContainsRune(" \t-{}[],", text[len(text)-1]) {
			text = text[:len(text)-1]
		}
		for i := range text {
			text[i] = '*'
		}
	}
	return string(characters) + tail + line[len(content):]
}
