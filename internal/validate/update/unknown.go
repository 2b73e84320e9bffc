package update

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/core/unknown"
	"github.com/trellis/trellis/internal/load/read"
)

func isUnknown(node *tree.Node) bool {
	return read.IsCiphertext(node) || unknown.IsPlaceholder(node.Str())
}

func holdsUnknown(node *tree.Node) bool {
	return node != nil && slices.ContainsFunc(slices.Collect(node.Descendants()), isUnknown)
}

// pieces finds the placeholders of a text, and the runs of other characters. Templates may branch, so all from the
// first to the last is one piece.
var pieces = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)^\$[^{].*|\{\{.*\}\}|\$\{[^${}]*\}|\$\{.*|\{\{.*|.`)
})

// surelyDiffer reports whether two texts differ, whatever their placeholders stand for.
// The same placeholder stands for the same on both sides.
func surelyDiffer(before, after *tree.Node) bool {
	if !before.Is(tree.String) || !after.Is(tree.String) || read.IsCiphertext(before) || read.IsCiphertext(after) {
		return false
	}
	left, right := pieces().FindAllString(before.Text, -1), pieces().FindAllString(after.Text, -1)
	isPlaceholder := func(piece string) bool {
		return len(piece) > 1 && (strings.HasPrefix(piece, "$") || strings.HasPrefix(piece, "{{"))
	}
	// Once from the start, and once from the end.
	for range 2 {
		for len(left) > 0 && len(right) > 0 && left[0] == right[0] {
			left, right = left[1:], right[1:]
		}
		if len(left) > 0 && len(right) > 0 && !isPlaceholder(left[0]) && !isPlaceholder(right[0]) {
			return true
		}
		slices.Reverse(left)
		slices.Reverse(right)
	}
	isText := func(piece string) bool { return !isPlaceholder(piece) }
	return (len(left) == 0 || len(right) == 0) && slices.ContainsFunc(slices.Concat(left, right), isText)
}
