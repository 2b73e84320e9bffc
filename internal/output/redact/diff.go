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
	oldText, oldLines, err := streamLines(before)
	if err != nil {
		return "", err
	}
	newText, newLines, err := streamLines(after)
	if err != nil {
		return "", err
	}
	diff, err := udiff.ToUnifiedDiff(beforeName, afterName, oldText, linediff.Edits(oldText, newText),
		udiff.DefaultContextLines)
	if err != nil {
		return "", err
	}
	for _, hunk := range diff.Hunks {
		from, to := hunk.FromLine-1, hunk.ToLine-1
		for i := range hunk.Lines {
			line := &hunk.Lines[i]
			if line.Kind == udiff.Insert {
				line.Content = newLines[to]
			} else {
				line.Content, from = oldLines[from], from+1
			}
			if line.Kind != udiff.Delete {
				to++
			}
		}
	}
	return diff.String(), nil
}

func streamLines(stream []byte) (text string, shown []string, err error) {
	var whole strings.Builder
	for doc, err := range tree.Split(bytes.NewReader(stream)) {
		if err != nil {
			return "", nil, err
		}
		_ = doc.Parse() // TextOf copes with a document that has no tree.
		whole.Write(doc.Text)
		text := TextOf(doc)
		number := doc.Line
		for line := range strings.Lines(string(doc.Text)) {
			ending := line[len(strings.TrimRight(line, "\r\n")):]
			shown = append(shown, text.Line(number)+ending)
			number++
		}
	}
	return whole.String(), shown, nil
}
