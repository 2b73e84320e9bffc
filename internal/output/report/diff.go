package report

import (
	"bufio"
	"fmt"
	"io"
	"iter"
	"strconv"
	"strings"

	"github.com/trellis/trellis/check/result"
)

// Diff is what changes in the deployed objects, with the report of what is new.
type Diff struct {
	*Report
	// Commit is that of the earlier state.
	Commit string
	// Changes has those of a group together.
	Changes []result.Change
	Counts  result.ChangeCounts
	// Gaps is what could not be rendered or read on either side.
	Gaps []result.Unchecked
}

// DiffFormats lists the names that WriteDiff accepts.
func DiffFormats() []string {
	return []string{"text", "markdown", "json"}
}

// WriteDiff prints the changes and the findings. Colour applies to text.
func WriteDiff(w io.Writer, format string, d *Diff, colour bool) error {
	out := bufio.NewWriterSize(w, 64<<10)
	switch format {
	case "text":
		writeDiffText(terminal{out, colour}, d)
	case "markdown":
		writeDiffMarkdown(terminal{Writer: out}, d)
	case "json":
		if err := writeDiffJSON(out, d); err != nil {
			return err
		}
	default:
		return fmt.Errorf("unknown format %q; the formats are %s", format, strings.Join(DiffFormats(), ", "))
	}
	return out.Flush()
}

func writeDiffJSON(w io.Writer, d *Diff) error {
	type summary struct {
		result.ChangeCounts
		result.Summary
	}
	return encodeJSON(w, struct {
		Since     string             `json:"since"`
		Commit    string             `json:"commit"`
		Changes   []result.Change    `json:"changes"`
		Findings  []result.Finding   `json:"findings"`
		Unchecked []result.Unchecked `json:"unchecked"`
		Summary   summary            `json:"summary"`
	}{d.Since, d.Commit, neverNull(d.Changes), neverNull(d.Findings), neverNull(d.Gaps), summary{d.Counts, d.Summary}})
}

func neverNull[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}

// The text form shows this many lines of an object.
const longestInText = 200

func writeDiffText(t terminal, d *Diff) {
	styles := map[byte]string{'+': green, '-': red, '~': yellow}
	seen := repeats{}
	for changes := range byGroup(d.Changes) {
		t.paint(bold, groupTitle(changes[0].Group, Printable))
		t.print("\n")
		for i := range changes {
			head, body := seen.describe(&changes[i], longestInText)
			for _, line := range append([]string{head}, body...) {
				if style := styles[line[0]]; style != "" {
					t.paint(style, Printable(line))
				} else {
					t.print(Printable(line))
				}
				t.print("\n")
			}
		}
		t.print("\n")
	}
	if len(d.Gaps) > 0 {
		t.paint(bold, "Not compared")
		t.print("\n")
		for _, gap := range d.Gaps {
			t.print("  ", Printable(describeGap(gap)), "\n")
		}
		t.print("\n")
	}
	t.paint(bold, diffSummary(d, Printable(d.Since)))
	t.print("\n")
	if len(d.Findings) > 0 {
		t.print("\n")
	}
	writeText(t, d.Report)
}

// byGroup yields the changes of one group at a time.
func byGroup(changes []result.Change) iter.Seq[[]result.Change] {
	return func(yield func([]result.Change) bool) {
		for start, end := 0, 0; start < len(changes); start = end {
			for end < len(changes) && changes[end].Group == changes[start].Group {
				end++
			}
			if !yield(changes[start:end]) {
				return
			}
		}
	}
}

func groupTitle(g result.Group, quote func(string) string) string {
	title := "Files"
	switch {
	case g.Cluster != "":
		title = "Cluster " + quote(g.Cluster)
	case g.Overlay != "":
		title = "Overlay " + quote(g.Overlay)
	case g.Release != "":
		title = "Release " + quote(g.Release)
	}
	if g.Owner != "" {
		title += ", " + quote(g.Owner)
	}
	return title
}

func describeGap(gap result.Unchecked) string {
	what := string(gap.Kind) + " " + gap.File
	if gap.Line > 0 {
		what += ":" + strconv.Itoa(gap.Line)
	}
	if gap.Partly {
		what = "part of " + what
	}
	if rest, startsWithFile := strings.CutPrefix(gap.Cause, gap.File+":"); startsWithFile && gap.Line == 0 {
		return what + ":" + rest
	}
	return what + ": " + gap.Cause
}

// diffSummary takes the revision as it may be shown.
func diffSummary(d *Diff, since string) string {
	text := "Since " + since + ": " + tally(d.Counts) + "."
	isWhole := len(d.Gaps) == 0 && d.Counts.Uncompared == 0
	switch {
	case len(d.Changes) > 0:
	case isWhole:
		text = "No changes since " + since + "."
	default:
		text = "Nothing that could be compared has changed since " + since + "."
	}
	if isWhole {
		return text
	}
	parts := uncheckedParts(d.Gaps)
	if d.Counts.Uncompared > 0 {
		parts = append(parts, counted(d.Counts.Uncompared, "earlier object")+" that may be changed or removed")
	}
	return text + " Not compared: " + strings.Join(parts, ", ") + "."
}

func tally(c result.ChangeCounts) string {
	text := nonZero(strconv.Itoa(c.Added)+" added", strconv.Itoa(c.Removed)+" removed", strconv.Itoa(c.Changed)+" changed")
	if c.Restarted > 0 {
		text += "; restarts the pods of " + counted(c.Restarted, "workload")
	}
	return text
}
