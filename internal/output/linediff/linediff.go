// Package linediff finds the changed lines between two texts, however many there are.
package linediff

import (
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

// Edits returns the edits that turn before into after. The diff library settles for one huge change after about a
// hundred small ones, so the texts are first cut at the lines that each has exactly once.
func Edits(before, after string) []udiff.Edit {
	type occurrences struct{ inBefore, inAfter, afterOffset int }
	lines := map[string]occurrences{}
	for line := range strings.Lines(before) {
		seen := lines[line]
		seen.inBefore++
		lines[line] = seen
	}
	offset := 0
	for line := range strings.Lines(after) {
		if seen, shared := lines[line]; shared {
			lines[line] = occurrences{seen.inBefore, seen.inAfter + 1, offset}
		}
		offset += len(line)
	}

	var edits []udiff.Edit
	var from, to int
	compare := func(beforeEnd, afterEnd int) {
		if before[from:beforeEnd] != after[to:afterEnd] {
			for _, edit := range udiff.Lines(before[from:beforeEnd], after[to:afterEnd]) {
				edits = append(edits, udiff.Edit{Start: from + edit.Start, End: from + edit.End, New: edit.New})
			}
		}
		from, to = beforeEnd, afterEnd
	}
	offset = 0
	for line := range strings.Lines(before) {
		if seen := lines[line]; seen.inBefore == 1 && seen.inAfter == 1 && seen.afterOffset >= to {
			compare(offset, seen.afterOffset)
		}
		offset += len(line)
	}
	compare(len(before), len(after))
	return edits
}
