package report

import (
	"iter"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/trellis/trellis/check/result"
)

// The formats for people name this many overlays of a finding, and count the rest.
const viaShown = 5

// subject names the object and the way to it, as in `Deployment shop/api via prod`.
func subject(f *result.Finding) string {
	text := f.Object.Name
	if text != "" && f.Object.Namespace != "" {
		text = f.Object.Namespace + "/" + text
	}
	text = strings.TrimSpace(f.Object.Kind + " " + text)
	if len(f.Via) > 0 {
		text = strings.TrimSpace(text + " via " + strings.Join(f.Via[:min(len(f.Via), viaShown)], ", "))
	}
	if len(f.Via) > viaShown {
		text += " and " + strconv.Itoa(len(f.Via)-viaShown) + " more"
	}
	if f.Remote != "" {
		text += ", from " + f.Remote
	}
	return text
}

// headline is the message with its subject.
func headline(f *result.Finding) string {
	if about := subject(f); about != "" {
		return f.Message + " (" + about + ")"
	}
	return f.Message
}

// withHelp is the headline and the help, printable, on a line each.
func withHelp(f *result.Finding) string {
	if f.Help == "" {
		return Printable(headline(f))
	}
	return Printable(headline(f)) + "\nhelp: " + Printable(f.Help)
}

// position spells the line and column, which are 1 for a finding about a whole file.
func position(f *result.Finding) (line, column string) {
	return strconv.Itoa(max(f.Line, 1)), strconv.Itoa(max(f.Column, 1))
}

// repositoryPath is the file as code hosts spell it: with slashes and no leading `./`.
func repositoryPath(file string) string {
	return filepath.ToSlash(filepath.Clean(file))
}

// byFile yields the findings of one file at a time.
func byFile(findings []result.Finding) iter.Seq2[string, []result.Finding] {
	return func(yield func(string, []result.Finding) bool) {
		for start, end := 0, 0; start < len(findings); start = end {
			for end < len(findings) && findings[end].File == findings[start].File {
				end++
			}
			if !yield(findings[start].File, findings[start:end]) {
				return
			}
		}
	}
}

// occurrences tells apart names that a format needs to be unique.
type occurrences map[string]int

func (o occurrences) unique(name string) string {
	o[name]++
	if n := o[name]; n > 1 {
		return name + "-" + strconv.Itoa(n)
	}
	return name
}
