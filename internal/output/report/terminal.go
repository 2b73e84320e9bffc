package report

import (
	"bufio"

	"github.com/trellis/trellis/check/result"
)

const (
	bold   = "\x1b[1m"
	faint  = "\x1b[2m"
	red    = "\x1b[1;31m"
	green  = "\x1b[1;32m"
	yellow = "\x1b[1;33m"
	cyan   = "\x1b[1;36m"
	reset  = "\x1b[0m"
)

// terminal writes lines of text, and leaves write errors to Flush.
type terminal struct {
	*bufio.Writer
	colour bool
}

func (t terminal) print(parts ...string) {
	for _, part := range parts {
		_, _ = t.WriteString(part)
	}
}

func (t terminal) paint(style string, parts ...string) {
	if t.colour {
		t.print(style)
		defer t.print(reset)
	}
	t.print(parts...)
}

// heading starts a finding's first line: `file:line:column: severity rule: `.
func (t terminal) heading(f *result.Finding) {
	line, column := position(f)
	t.paint(bold, Printable(f.File), ":", line, ":", column, ":")
	t.print(" ")
	t.verdict(f)
}

// verdict writes `severity rule: `.
func (t terminal) verdict(f *result.Finding) {
	t.paint(severityStyle(f.Severity), string(f.Severity), " ", Printable(f.Rule), ":")
	t.print(" ")
}

func severityStyle(severity result.Severity) string {
	switch severity {
	case result.Error:
		return red
	case result.Warning:
		return yellow
	default:
		return cyan
	}
}
