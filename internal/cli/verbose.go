package cli

import (
	"io"
	"strconv"

	"github.com/trellis/trellis/check"
	"github.com/trellis/trellis/internal/output/report"
)

// listPassedOver gives a line to each thing that was skipped, ignored or not checked.
func listPassedOver(w io.Writer, result *check.Result) {
	list := func(verb, where, why string) {
		printLines(w, report.Printable(verb+" "+where+": "+why))
	}
	for _, skipped := range result.Skipped {
		verb := "skipped"
		if skipped.Ignored {
			verb = "ignored"
		}
		list(verb, skipped.Where, skipped.Reason)
	}
	for _, unchecked := range result.Unchecked {
		where := unchecked.File
		if unchecked.Line > 0 {
			where += ":" + strconv.Itoa(unchecked.Line)
		}
		list("unchecked", where, unchecked.Cause)
	}
}
