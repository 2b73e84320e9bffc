package linediff

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

// Span is a stretch of lines or items that gives way to another. Either may be empty.
type Span struct {
	From, FromEnd, To, ToEnd int
}

// Spans returns those that change. It takes lines with their ends.
func Spans(before, after []string) (spans []Span) {
	text := strings.Join(before, "")
	edits := Edits(text, strings.Join(after, ""))
	udiff.SortEdits(edits)
	lineCount := func(text string) int { return len(slices.Collect(strings.Lines(text))) }
	var last Span
	end := 0
	for _, edit := range edits {
		same := lineCount(text[end:edit.Start])
		next := Span{From: last.FromEnd + same, To: last.ToEnd + same}
		next.FromEnd = next.From + lineCount(text[edit.Start:edit.End])
		next.ToEnd = next.To + lineCount(edit.New)
		if same == 0 && len(spans) > 0 {
			next.From, next.To = last.From, last.To
			spans = spans[:len(spans)-1]
		}
		spans = append(spans, next)
		last, end = next, edit.End
	}
	return spans
}

// Hunks groups the spans whose context would touch.
func Hunks(spans []Span, contextLines int) (hunks [][]Span) {
	start := 0
	for i := range spans {
		if i+1 == len(spans) || spans[i+1].From-spans[i].FromEnd > 2*contextLines {
			hunks = append(hunks, spans[start:i+1])
			start = i + 1
		}
	}
	return hunks
}
