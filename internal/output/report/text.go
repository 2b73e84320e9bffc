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
	groups := groupsOf(r.Findings)
	for findings := range byPlace(r.Findings) {
		if alone := t.groups(r, groups, findings); len(alone) > 0 {
			t.place(r, alone)
			t.print("\n")
		}
	}
	t.adviceOnInherited(groups)
	if len(r.Findings) > longReport {
		t.overview(r)
	}
	t.paint(bold, summaryLine(r))
	t.print("\n")
}

// place writes the findings of one place, and what they have in common once.
func (t terminal) place(r *Report, findings []*result.Finding) {
	first := findings[0]
	t.heading(first)
	t.print(Printable(first.Message), "\n")
	for _, f := range findings[1:] {
		t.print("  ")
		t.verdict(f)
		t.print(Printable(f.Message), "\n")
	}
	t.detail("in: ", subject(first))
	t.excerpt(first)
	t.distinctDetails("help: ", findings, func(f *result.Finding) string { return f.Help })
	t.distinctDetails("set: ", findings, func(f *result.Finding) string {
		if key := keyToSet(f); key != "" {
			return key + " in the chart's values"
		}
		return ""
	})
	t.distinctDetails("fix: ", findings, r.fixFor)
}

func (r *Report) fixFor(f *result.Finding) string {
	switch f.Fix {
	case result.Safe:
		return r.fixCommand()
	case result.Unsafe:
		return r.fixCommand() + " --unsafe"
	default:
		return ""
	}
}

func (t terminal) distinctDetails(label string, findings []*result.Finding, textOf func(*result.Finding) string) {
	shown := map[string]bool{}
	for _, f := range findings {
		if text := textOf(f); !shown[text] {
			shown[text] = true
			t.detail(label, text)
		}
	}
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
