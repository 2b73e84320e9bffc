package references

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/trellis/trellis/defaulting/suggest"
)

// Spellings finds, among any number of names, the one that a slip has been made in.
type Spellings struct {
	// A slip leaves the start or the end of a name as it is, so the name is a neighbour in one of the two orders.
	byStart, byEnd []string
}

// neighbours is how many names are compared on either side.
const neighbours = 24

// NewSpellings takes the list over.
func NewSpellings(names []string) *Spellings {
	slices.Sort(names)
	s := &Spellings{byStart: slices.Compact(names)}
	s.byEnd = slices.SortedFunc(slices.Values(s.byStart), compareEnds)
	return s
}

func compareEnds(a, b string) int {
	for i := 1; i <= min(len(a), len(b)); i++ {
		if order := int(a[len(a)-i]) - int(b[len(b)-i]); order != 0 {
			return order
		}
	}
	return len(a) - len(b)
}

// Meant returns the name of which the typed one is a slip, or "".
func (s *Spellings) Meant(typed string) string {
	if s == nil {
		return ""
	}
	atStart, _ := slices.BinarySearch(s.byStart, typed)
	atEnd, _ := slices.BinarySearchFunc(s.byEnd, typed, compareEnds)
	for _, near := range [...][]string{around(s.byStart, atStart), around(s.byEnd, atEnd)} {
		if name := Meant(typed, near); name != "" {
			return name
		}
	}
	return ""
}

func around(names []string, at int) []string {
	return names[max(at-neighbours, 0):min(at+neighbours, len(names))]
}

// Hashed returns a name that differs from the typed one only by the checksum that a generator appends, or "".
func (s *Spellings) Hashed(typed string) string {
	if s == nil {
		return ""
	}
	stem := WithoutHash(typed)
	at, _ := slices.BinarySearch(s.byStart, stem+"-")
	for _, name := range s.byStart[at:min(at+2*neighbours, len(s.byStart))] {
		if name != typed && name != stem && WithoutHash(name) == stem {
			return name
		}
	}
	return ""
}

// WithoutHash drops the checksum from a generated name: Kustomize's of ten characters, or Gardener's of eight.
func WithoutHash(name string) string {
	at := strings.LastIndexByte(name, '-')
	hash := name[at+1:]
	if at > 0 && (len(hash) == 10 && strings.Trim(hash, "2456789bcdfghkmt") == "" ||
		len(hash) == 8 && strings.Trim(hash, "0123456789abcdef") == "" && strings.Trim(hash, digits) != "") {
		return name[:at]
	}
	return name
}

const digits = "0123456789"

// Meant returns the first of a few names of which the typed one is a slip, or "".
func Meant(typed string, names []string) string {
	if at := slices.IndexFunc(names, func(name string) bool { return IsSlip(typed, name) }); at >= 0 {
		return names[at]
	}
	return ""
}

// IsSlip reports whether two names differ as if by a slip of the finger. Siblings do not: those differ by a number, or
// by a word that is short or another one, as db-1 and db-2, db-ro and db-rw, or internal and external do.
func IsSlip(typed, name string) bool {
	const mostEdits = 2
	if typed == name || len(typed) > len(name)+mostEdits || len(name) > len(typed)+mostEdits {
		return false
	}
	a, b := differingWords(strings.ToLower(typed), strings.ToLower(name))
	if a == b {
		return true
	}
	if only(a, isDigit) != only(b, isDigit) {
		return false
	}
	shorter, longer := min(len(a), len(b)), max(len(a), len(b))
	switch distance := levenshtein.ComputeDistance(a, b); {
	case distance == 1:
		return longer >= 4 || longer == 3 && shorter == 2
	case distance > mostEdits:
		return false
	case longer >= 3 && suggest.SwapsNeighbours(a, b):
		return true
	default:
		return shorter >= 8 && a[0] == b[0]
	}
}

// differingWords drops the words that both names start or end with, and joins what is left of each.
func differingWords(first, second string) (string, string) {
	isSeparator := func(r rune) bool { return strings.ContainsRune("-_.:", r) }
	a, b := strings.FieldsFunc(first, isSeparator), strings.FieldsFunc(second, isSeparator)
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return strings.Join(a, ""), strings.Join(b, "")
}

func isDigit(r rune) bool {
	return r >= '0' && r <= '9'
}

func only(text string, keep func(rune) bool) string {
	return strings.Map(func(r rune) rune {
		if keep(r) {
			return r
		}
		return -1
	}, text)
}

// IsPortSlip reports whether a port number differs from another by one digit, by two that are swapped, or as 80 does
// from 8080.
func IsPortSlip(typed, port string) bool {
	return typed != port && (levenshtein.ComputeDistance(typed, port) == 1 || suggest.SwapsNeighbours(typed, port) ||
		strings.HasSuffix(port, typed) || strings.HasSuffix(typed, port))
}
