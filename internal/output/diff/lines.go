package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/output/linediff"
	"github.com/trellis/trellis/internal/output/redact"
)

const contextLines = 2

// changedLines returns a unified diff. A line whose secret has changed is removed and added, and reads the same.
func changedLines(before, after value) (lines []string) {
	split := func(text string) []string { return slices.Collect(strings.Lines(text)) }
	old, current := split(before.shown.Text), split(after.shown.Text)
	actualOld, actualCurrent := split(before.actual.Text), split(after.actual.Text)
	// Masking may make one line of several, and then only the masked lines can be compared.
	isAligned := len(actualOld) == len(old) && len(actualCurrent) == len(current)
	if !isAligned {
		actualOld, actualCurrent = old, current
	}
	endsDiffer := strings.HasSuffix(before.shown.Text, "\n") != strings.HasSuffix(after.shown.Text, "\n")
	put := func(sign string, texts ...string) {
		for _, text := range texts {
			text, hasEnd := strings.CutSuffix(text, "\n")
			lines = append(lines, sign+text)
			if !hasEnd && endsDiffer {
				lines = append(lines, `\ no line break at the end`)
			}
		}
	}
	putSame := func(from, to, count int) {
		for i := range count {
			put(" ", moreHidden(old[from+i], current[to+i]))
		}
	}
	for _, hunk := range linediff.Hunks(linediff.Spans(actualOld, actualCurrent), contextLines) {
		first, last := hunk[0], hunk[len(hunk)-1]
		lead, trail := min(contextLines, first.From), min(contextLines, len(old)-last.FromEnd)
		from, to := first.From-lead, first.To-lead
		lines = append(lines, fmt.Sprintf("@@ -%d,%d +%d,%d @@", from+1, last.FromEnd+trail-from, to+1, last.ToEnd+trail-to))
		for _, s := range hunk {
			putSame(from, to, s.From-from)
			put("-", old[s.From:s.FromEnd]...)
			put("+", current[s.To:s.ToEnd]...)
			from, to = s.FromEnd, s.ToEnd
		}
		putSame(from, to, trail)
	}
	switch {
	case isAligned:
	case len(lines) == 0:
		lines = []string{`\ only what is ` + redact.Hidden + " differs"}
	default:
		lines = append(lines, `\ what is `+redact.Hidden+" may differ too")
	}
	return lines
}
