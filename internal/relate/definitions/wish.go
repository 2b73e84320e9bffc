package definitions

import (
	"bytes"
	"slices"
	"unicode"

	"github.com/trellis/trellis/internal/core/kinds"
	"github.com/trellis/trellis/internal/validate"
)

// Wish says which CRDs a run can use.
type Wish struct {
	// Kinds are those of its custom resources, and Groups those that its charts ask the cluster for.
	Kinds  []validate.GroupKind
	Groups []string
}

// IsEmpty reports whether no CRD can matter.
func (w Wish) IsEmpty() bool {
	return len(w.Kinds)+len(w.Groups) == 0
}

// Wants reports whether a text may hold such a CRD, or one that a kind is a slip of.
func (w Wish) Wants(text []byte) bool {
	has := func(word string) bool { return bytes.Contains(text, []byte(word)) }
	if !has("CustomResourceDefinition") {
		return false
	}
	return slices.ContainsFunc(w.Groups, has) || slices.ContainsFunc(w.Kinds, func(kind validate.GroupKind) bool {
		return has(kind.Kind) || has(kind.Group) && namesKindLike(text, kind.Kind)
	})
}

func namesKindLike(text []byte, typed string) bool {
	for after := range bytes.SplitSeq(text, []byte("kind")) {
		after = bytes.TrimLeft(after, `"': `)
		end := bytes.IndexFunc(after, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
		if end < 0 {
			end = len(after)
		}
		if kinds.IsSlip(typed, string(after[:end])) {
			return true
		}
	}
	return false
}
