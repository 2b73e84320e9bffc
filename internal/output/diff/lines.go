package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/trellis/trellis/internal/output/linediff"
	"github.com/trellis/trellis/internal/output/redact"
)

const contextLines = 2

// span is a stretch of lines or items that gives way to another. Either may be empty.
type span struct {
	from, fromEnd, to, toEnd int
}

// changedSpans takes lines with their ends.
func changedSpans(before, after []string) (spans []span) {
	text := strings.Join(before, "")
	edits := linediff.Edits(text, strings.Join(after, ""))
	udiff.SortEdits(edits)
	lineCount := func(text string) int { return len(slices.Collect(strings.Lines(text))) }
	var last span
	end := 0
	for _, edit := range edits {
		same := lineCount(text[end:edit.Start])
		next := span{from: last.fromEnd + same, to: last.toEnd + same}
		next.fromEnd = next.from + lineCount(text[edit.Start:edit.End])
		next.toEnd = next.to + lineCount(edit.New)
		if same == 0 && len(spans) > 0 {
			next.from, next.to = last.from, last.to
			spans = spans[:len(spans)-1]
		}
		spans = append(spans, next)
		last, end = next, edit.End
	}
	return spans
}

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
	for _, hunk := range hunksOf(changedSpans(actualOld, actualCurrent)) {
		first, last := hunk[0], hunk[len(hunk)-1]
		lead, trail := min(contextLines, first.from), min(contextLines, len(old)-last.fromEnd)
		from, to := first.from-lead, first.to-lead
		lines = append(lines, fmt.Sprintf("@@ -%d,%d +%d,%d @@", from+1, last.fromEnd+trail-from, to+1, last.toEnd+trail-to))
		for _, s := range hunk {
			putSame(from, to, s.from-from)
			put("-", old[s.from:s.fromEnd]...)
			put("+", current[s.to:s.toEnd]...)
			from, to = s.fromEnd, s.toEnd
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

// hunksOf groups the spans whose context would touch.
func hunksOf(spans []span) (hunks [][]span) {
	start := 0
	for i := range spans {
		if i+1 == len(spans) || spans[i+1].from-spans[i].fromEnd > 2*contextLines {
			hunks = append(hunks, spans[start:i+1])
			start = i + 1
		}
	}
	return hunks
}
