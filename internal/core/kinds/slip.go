package kinds

import (
	"strings"
	"unicode"
)

// IsSlip reports whether a kind differs from another by its case, or by one small letter. Capitals and digits tell
// real kinds apart, as in VMAgent and VLAgent, and so does one letter of a short word, as in Role and Rule.
func IsSlip(typed, known string) bool {
	if strings.EqualFold(typed, known) {
		return true
	}
	const shortestWithOtherLetter = 6
	a, b := typed, known
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	switch {
	case strings.ContainsFunc(a+b, func(r rune) bool { return !unicode.IsLower(r) }):
		return false
	case len(a) == 1 && len(b) == 1:
		return len(known) >= shortestWithOtherLetter
	case len(a) == 2 && len(b) == 2:
		return a[0] == b[1] && a[1] == b[0]
	default:
		return len(a)+len(b) == 1
	}
}
