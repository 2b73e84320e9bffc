package report

import (
	"strconv"
	"strings"
)

// Summary counts what a run saw.
type Summary struct {
	Files    int `json:"files"`
	Objects  int `json:"objects"`
	Skipped  int `json:"skipped"`
	Errors   int `json:"errors"`
	Warnings int `json:"warnings"`
	Notes    int `json:"notes"`
	// Fixable counts the findings with a safe fix, and UnsafeFixable those with an unsafe one.
	Fixable       int `json:"fixable,omitempty"`
	UnsafeFixable int `json:"unsafeFixable,omitempty"`
	// WithoutCRD counts the custom resources whose definition was not among the inputs.
	WithoutCRD int `json:"withoutCRD,omitempty"`
	// Excepted and Baselined count the findings that were left out.
	Excepted  int `json:"excepted,omitempty"`
	Baselined int `json:"baselined,omitempty"`
}

// line words the summary, leaving out what is zero.
func (s Summary) line() string {
	text := nonZero(counted(s.Errors, "error"), counted(s.Warnings, "warning"), counted(s.Notes, "note"))
	if text == "" {
		text = "No findings"
	}
	text += " in " + counted(s.Objects, "object") + " from " + counted(s.Files, "file")
	aside := nonZero(strconv.Itoa(s.Skipped)+" skipped", strconv.Itoa(s.WithoutCRD)+" without a CRD",
		strconv.Itoa(s.Excepted)+" excepted", strconv.Itoa(s.Baselined)+" in the baseline")
	if aside != "" {
		text += " (" + aside + ")"
	}
	switch {
	case s.Fixable > 0 && s.UnsafeFixable > 0:
		text += "; trellis fix mends " + strconv.Itoa(s.Fixable) + ", and " + strconv.Itoa(s.UnsafeFixable) + " more with --unsafe"
	case s.Fixable > 0:
		text += "; trellis fix mends " + strconv.Itoa(s.Fixable)
	case s.UnsafeFixable > 0:
		text += "; trellis fix --unsafe mends " + strconv.Itoa(s.UnsafeFixable)
	}
	return text + "."
}

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

func nonZero(counts ...string) string {
	var kept []string
	for _, count := range counts {
		if !strings.HasPrefix(count, "0 ") {
			kept = append(kept, count)
		}
	}
	return strings.Join(kept, ", ")
}
