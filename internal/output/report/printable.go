package report

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Printable spells out, as Go escapes, what a terminal or a CI runner would act on and not show:
// control and format characters, invalid UTF-8, a leading colon and the bracket of `##[`.
func Printable(text string) string {
	var escaped []byte
	copied := 0
	for i := 0; i < len(text); {
		if c := text[i]; c >= ' ' && c <= '~' && c != ':' && c != '[' {
			i++
			continue
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		if r == utf8.RuneError && size == 1 || !unicode.IsGraphic(r) || opensCommand(text[:i], r) {
			escaped = appendEscape(append(escaped, text[copied:i]...), text[i:i+size], r)
			copied = i + size
		}
		i += size
	}
	if copied == 0 {
		return text
	}
	return string(append(escaped, text[copied:]...))
}

// opensCommand knows that runners obey `::` after any white space at the start of a line, and `##[` anywhere.
// One leading colon is enough, since a file's name is followed by another.
func opensCommand(before string, r rune) bool {
	switch r {
	case ':':
		return strings.TrimRightFunc(before, unicode.IsSpace) == ""
	case '[':
		return strings.HasSuffix(before, "##") || strings.HasSuffix(before, "##vso")
	default:
		return false
	}
}

func appendEscape(to []byte, encoded string, r rune) []byte {
	switch short := strings.IndexRune("\n\r\t", r); {
	case short >= 0:
		return append(to, '\\', "nrt"[short])
	case len(encoded) == 1:
		return fmt.Appendf(to, `\x%02x`, encoded[0])
	case r <= 0xffff:
		return fmt.Appendf(to, `\u%04x`, r)
	default:
		return fmt.Appendf(to, `\U%08x`, r)
	}
}
