package pipeline

import (
	"slices"
	"strings"
	"sync"

	"github.com/trellis/trellis/internal/output/redact"
)

// lazyLines is a document's text, cut up once however many findings ask for a line.
type lazyLines struct {
	once  sync.Once
	lines []string
}

func (l *lazyLines) at(index int32, cut func() []string) string {
	l.once.Do(func() { l.lines = cut() })
	if index < 0 || int(index) >= len(l.lines) {
		return ""
	}
	return strings.TrimRight(l.lines[index], "\r\n")
}

// shownText is a document's text with secrets hidden, worked out when a finding first asks for it.
type shownText struct {
	sync.Mutex
	text *redact.Text
}

// line returns a line of the file as it was written.
func (d *document) line(number int32) string {
	return d.lines.at(number-d.Line, func() []string { return slices.Collect(strings.Lines(string(d.Text))) })
}

// excerpt returns a line with secrets hidden. It needs the tree, so that must not have been dropped.
func (d *document) excerpt(number int32) string {
	if d.StartsMidLine() && number == d.Line {
		return ""
	}
	d.shown.Lock()
	defer d.shown.Unlock()
	if d.shown.text == nil {
		d.shown.text = redact.TextOf(&d.Document)
	}
	return strings.TrimRight(d.shown.text.Line(number), "\r\n")
}
