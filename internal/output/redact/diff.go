package redact

import (
	"bytes"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/output/linediff"
)

// Diff returns the unified diff of two streams, in UTF-8 and with secrets hidden.
func Diff(beforeName, afterName string, before, after []byte) (string, error) {
	old, oldShown, err := streamLines(before)
	if err != nil {
		return "", err
	}
	current, currentShown, err := streamLines(after)
	if err != nil {
		return "", err
	}
	// The library's own way to hunks takes time in the square of the changes.
	const context = udiff.DefaultContextLines
	diff := udiff.UnifiedDiff{From: beforeName, To: afterName}
	for _, spans := range linediff.Hunks(linediff.Spans(old, current), context) {
		lead := min(context, spans[0].From)
		from := spans[0].From - lead
		hunk := &udiff.Hunk{FromLine: from + 1, ToLine: spans[0].To - lead + 1}
		put := func(kind udiff.OpKind, lines []string) {
			for _, line := range lines {
				hunk.Lines = append(hunk.Lines, udiff.Line{Kind: kind, Content: line})
			}
		}
		for _, span := range spans {
			put(udiff.Equal, oldShown[from:span.From])
			put(udiff.Delete, oldShown[span.From:span.FromEnd])
			put(udiff.Insert, currentShown[span.To:span.ToEnd])
			from = span.FromEnd
		}
		put(udiff.Equal, oldShown[from:min(from+context, len(old))])
		diff.Hunks = append(diff.Hunks, hunk)
	}
	return diff.String(), nil
}

func streamLines(stream []byte) (written, shown []string, err error) {
	for doc, err := range tree.Split(bytes.NewReader(stream)) {
		if err != nil {
			return nil, nil, err
		}
		_ = doc.Parse() // TextOf copes with a document that has no tree.
		text := TextOf(doc)
		number := doc.Line
		for line := range strings.Lines(string(doc.Text)) {
			ending := line[len(strings.TrimRight(line, "\r\n")):]
			written = append(written, line)
			shown = append(shown, text.Line(number)+ending)
			number++
		}
	}
	return written, shown, nil
}
