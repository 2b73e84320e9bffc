package report

import (
	"strings"
	"unicode"

	"github.com/trellis/trellis/check/result"

	"golang.org/x/text/width"
)

// A long excerpt is cut to this many characters, with at most windowLead of them before the caret.
const (
	windowSize = 120
	windowLead = 60
)

func writeText(t terminal, r *Report) {
	for i := range r.Findings {
		f := &r.Findings[i]
		t.heading(f)
		t.print(Printable(f.Message), "\n")
		t.detail("in: ", subject(f))
		t.excerpt(f)
		t.detail("help: ", f.Help)
		switch f.Fix {
		case result.Safe:
			t.detail("fix: ", "trellis fix")
		case result.Unsafe:
			t.detail("fix: ", "trellis fix --unsafe")
		}
		t.print("\n")
	}
	t.paint(bold, summaryLine(r.Summary))
	t.print("\n")
}

func (t terminal) detail(label, text string) {
	if text != "" {
		t.paint(faint, "  ", label)
		t.print(Printable(text), "\n")
	}
}

func (t terminal) excerpt(f *result.Finding) {
	if f.Excerpt == "" {
		return
	}
	line, _ := position(f)
	shown, caret := window(f.Excerpt, max(f.Column, 1)-1)
	shown = strings.ReplaceAll(shown, "\t", " ")
	t.paint(faint, "  ", line, " | ")
	t.print(Printable(shown), "\n")
	t.paint(faint, "  ", strings.Repeat(" ", len(line)), " | ")
	t.print(strings.Repeat(" ", cells(Printable(shown[:caret]))))
	t.paint(severityStyle(f.Severity), "^")
	t.print("\n")
}

// window returns the part of the line round the character at index, and that character's offset in it.
func window(line string, index int) (shown string, caret int) {
	first := 0
	if offset(line, windowSize) < len(line) {
		first = max(index-windowLead, 0)
	}
	rest := line[offset(line, first):]
	shown, caret = rest[:offset(rest, windowSize)], offset(rest, index-first)
	caret = min(caret, len(shown))
	if len(shown) < len(rest) {
		shown += "..."
	}
	if first > 0 {
		return "..." + shown, caret + len("...")
	}
	return shown, caret
}

// offset returns where the character at index starts, or the length of a shorter text.
func offset(text string, index int) int {
	for at := range text {
		if index == 0 {
			return at
		}
		index--
	}
	return len(text)
}

// cells is the width of the text in a terminal.
func cells(text string) int {
	total := 0
	for _, r := range text {
		if r <= unicode.MaxASCII {
			total++
		} else if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			total += 2
		} else if !unicode.In(r, unicode.Mn, unicode.Me) {
			total++
		}
	}
	return total
}
