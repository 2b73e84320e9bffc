package report

import (
	"strings"

	"github.com/trellis/trellis/check/result"
)

// notChecked is the sentence on what was not checked, with a space before it, or nothing.
func notChecked(r *Report) string {
	parts := uncheckedParts(r.Unchecked)
	if r.Summary.WithoutCRD > 0 {
		parts = append(parts, "the fields of "+counted(r.Summary.WithoutCRD, "object")+" without a CRD")
	}
	if len(parts) == 0 {
		return ""
	}
	return " Not checked: " + strings.Join(parts, ", ") + "; check --verbose lists them."
}

// Unsummarised returns the sentence on what was not checked if the format has no summary to say it, or else nothing.
func Unsummarised(format string, r *Report) string {
	if format != "sarif" && format != "gitlab" && format != "junit" {
		return ""
	}
	return strings.TrimSpace(notChecked(r))
}

func uncheckedParts(entries []result.Unchecked) (parts []string) {
	for _, kind := range []result.UncheckedKind{result.Overlay, result.Chart, result.File, result.Document} {
		wholly, partly := countUnchecked(entries, kind)
		if wholly > 0 {
			parts = append(parts, counted(wholly, string(kind)))
		}
		if partly > 0 {
			parts = append(parts, "part of "+counted(partly, string(kind)))
		}
	}
	return parts
}

// countUnchecked counts a thing once, however many causes it has.
func countUnchecked(entries []result.Unchecked, kind result.UncheckedKind) (wholly, partly int) {
	type thing struct {
		file string
		line int
	}
	isWhole := map[thing]bool{}
	for _, entry := range entries {
		if entry.Kind != kind {
			continue
		}
		key := thing{file: entry.File}
		if kind == result.Document {
			key.line = entry.Line
		}
		isWhole[key] = isWhole[key] || !entry.Partly
	}
	for _, whole := range isWhole {
		if whole {
			wholly++
		}
	}
	return wholly, len(isWhole) - wholly
}
