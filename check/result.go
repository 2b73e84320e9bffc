package check

import (
	"cmp"
	"io"
	"slices"

	"github.com/trellis/trellis/check/result"
	"github.com/trellis/trellis/internal/output/account"
	"github.com/trellis/trellis/internal/output/report"
)

// Package result describes the fields of these.
type (
	// Finding is one problem.
	Finding = result.Finding
	// Severity says how much a finding matters.
	Severity = result.Severity
	// Summary counts what a run saw.
	Summary = result.Summary
	// Skipped is a file, a folder or a document that was passed over.
	Skipped = result.Skipped
	// Unchecked is something of ours that was not checked, or only in part.
	Unchecked = result.Unchecked
)

// The severities. Off turns a rule off in [Options.Severities].
const (
	Error   = result.Error
	Warning = result.Warning
	Note    = result.Note
	Off     = result.Off
)

// Result is the outcome of a check.
type Result struct {
	// Findings are sorted by file, line, column and rule.
	Findings  []Finding
	Summary   Summary
	Skipped   []Skipped
	Unchecked []Unchecked

	checker *Checker
	report  *account.Report
	// upgradeFlag is set for an upgrade, and chooses the release that it goes to.
	upgradeFlag string
	// since is set if the findings are only those that are new since a revision.
	since string
}

func (c *Checker) resultOf(r *account.Report) *Result {
	return &Result{
		Findings: r.Findings, Summary: r.Summary, Skipped: r.Skipped, Unchecked: r.Unchecked, checker: c, report: r,
	}
}

// Fails reports whether a finding has the severity or a higher one.
func (r *Result) Fails(least Severity) bool {
	return least.Rank() > 0 && slices.ContainsFunc(r.Findings, func(f Finding) bool {
		return f.Severity.Rank() >= least.Rank()
	})
}

// Only returns the result with the findings that pass a test.
func (r *Result) Only(keep func(Finding) bool) *Result {
	narrowed := *r
	narrowed.Findings = nil
	for _, f := range r.Findings {
		if keep(f) {
			narrowed.Findings = append(narrowed.Findings, f)
		}
	}
	narrowed.Summary = r.Summary.Counting(narrowed.Findings)
	return &narrowed
}

// Baseline returns the text of a baseline that accepts all findings of the check, and how many those are.
func (r *Result) Baseline() (text []byte, count int) {
	return r.report.Baseline(r.checker.stages.Settings.Relative)
}

// Formats lists the formats of a report.
func Formats() []string {
	return report.Formats()
}

// Style says how a report is written. The zero value is plain text.
type Style struct {
	// Format is one of the [Formats].
	Format string
	// Colour is for text and concise on a terminal.
	Colour bool
	// Version is that of trellis, which SARIF states.
	Version string
}

// Write prints the findings and the summary as the command does.
func (r *Result) Write(w io.Writer, style Style) error {
	return report.Write(w, cmp.Or(style.Format, "text"), r.contents(style), style.Colour)
}

func (r *Result) contents(style Style) *report.Report {
	contents := &report.Report{Findings: r.Findings, Summary: r.Summary, Unchecked: r.Unchecked, Version: style.Version}
	contents.InRepository = newRepositoryNames(r.checker.files).of
	contents.UpgradeFlag, contents.Since = r.upgradeFlag, r.since
	occurs := map[string]bool{}
	for i := range r.Findings {
		occurs[r.Findings[i].Rule] = true
	}
	for _, rule := range r.checker.stages.Catalogue {
		if occurs[rule.ID] {
			contents.Rules = append(contents.Rules, report.Rule{ID: rule.ID, Title: rule.Title, Why: rule.Why, Help: rule.Help})
		}
	}
	return contents
}
