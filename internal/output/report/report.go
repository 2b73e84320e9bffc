// Package report writes the findings of a run in the formats that people and CI systems read.
package report

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/trellis/trellis/check/result"
)

// Report is the result of a run.
type Report struct {
	// Findings are sorted and complete.
	Findings []result.Finding
	Summary  result.Summary
	// Unchecked is sorted by file and line.
	Unchecked []result.Unchecked
	// Rules describes the rules that occur in Findings.
	Rules   []Rule
	Version string
	// InRepository, if set, names a file from the root of its repository, for the formats that code hosts read.
	InRepository func(file string) string
	// UpgradeFlag is set for an upgrade. It makes another command see the release that has the findings.
	UpgradeFlag string
	// Since is set if the findings are only those that are new since this revision.
	Since string
}

// fixCommand is the one that mends the findings with a safe fix.
func (r *Report) fixCommand() string {
	return strings.TrimSpace("trellis fix " + r.UpgradeFlag)
}

func (r *Report) hostedName(file string) string {
	if r.InRepository == nil {
		return file
	}
	return r.InRepository(file)
}

// Rule describes a rule for the formats that carry descriptions.
type Rule struct {
	ID, Title, Why, Help string
}

// Formats lists the names that Write accepts.
func Formats() []string {
	return []string{"text", "concise", "json", "sarif", "github", "gitlab", "junit", "markdown"}
}

// Write prints the report. Colour applies to text and concise.
func Write(w io.Writer, format string, r *Report, colour bool) error {
	// The buffer keeps the first error of a write until Flush.
	out := bufio.NewWriterSize(w, 64<<10)
	var err error
	switch format {
	case "text":
		writeText(terminal{out, colour}, r)
	case "concise":
		writeConcise(terminal{out, colour}, r)
	case "json":
		err = writeJSON(terminal{Writer: out}, r)
	case "sarif":
		err = writeSARIF(out, r)
	case "github":
		writeGitHub(terminal{Writer: out}, r)
	case "gitlab":
		err = writeGitLab(out, r)
	case "junit":
		err = writeJUnit(terminal{Writer: out}, r)
	case "markdown":
		writeMarkdown(terminal{Writer: out}, r)
	default:
		err = fmt.Errorf("unknown format %q; the formats are %s", format, strings.Join(Formats(), ", "))
	}
	if err != nil {
		return err
	}
	return out.Flush()
}
