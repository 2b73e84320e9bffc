package report

import (
	"strconv"
	"strings"
)

// summaryLine words the summary, leaving out what is zero.
func summaryLine(r *Report) string {
	s := r.Summary
	text := nonZero(counted(s.Errors, "error"), counted(s.Warnings, "warning"), counted(s.Notes, "note"))
	if text == "" {
		text = "No findings"
	}
	if r.Since != "" {
		text += " new since " + Printable(r.Since) + ","
	}
	text += " in " + counted(s.Objects, "object") + " from " + counted(s.Files, "file")
	aside := nonZero(strconv.Itoa(s.Skipped)+" skipped",
		strconv.Itoa(s.Excepted)+" excepted", strconv.Itoa(s.Baselined)+" in the baseline")
	if aside != "" {
		text += " (" + aside + ")"
	}
	switch {
	case s.Fixable > 0 && s.UnsafeFixable > 0:
		text += "; " + r.fixCommand() + " mends " + strconv.Itoa(s.Fixable) + ", and " +
			strconv.Itoa(s.UnsafeFixable) + " more with --unsafe"
	case s.Fixable > 0:
		text += "; " + r.fixCommand() + " mends " + strconv.Itoa(s.Fixable)
	case s.UnsafeFixable > 0:
		text += "; " + r.fixCommand() + " --unsafe mends " + strconv.Itoa(s.UnsafeFixable)
	}
	return text + "." + notChecked(r)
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
