package check

import (
	"cmp"
	"context"
	"io"

	"github.com/trellis/trellis/check/result"
	"github.com/trellis/trellis/internal/load/workspace"
	"github.com/trellis/trellis/internal/output/report"
)

// Package result describes the fields of these.
type (
	// Change is a deployed object that is added, removed or changed.
	Change = result.Change
	// FieldChange is one difference in an object.
	FieldChange = result.FieldChange
	// ChangeCounts counts the objects of a [Diff].
	ChangeCounts = result.ChangeCounts
)

// Diff is what changes in the deployed objects, with secrets masked.
type Diff struct {
	// Commit is the merge base, which has the earlier state.
	Commit string
	// Changes are sorted by group, kind, namespace and name.
	Changes []Change
	Counts  ChangeCounts
	// Unchecked is what could not be rendered or read on either side. Changes may be missing unless it is empty and
	// Counts.Uncompared is zero.
	Unchecked []Unchecked
	// Result is that of [Checker.Since].
	Result *Result
}

// Diff compares what an input deploys with what it deployed where it branched off a git revision, on defaulted
// values. It leaves out what [Checker.Render] does, and fails as [Checker.Since] does.
func (c *Checker) Diff(ctx context.Context, input Input, revision string) (*Diff, error) {
	request, base, release, err := c.comparison(ctx, input, workspace.Span{Since: revision})
	if err != nil {
		return nil, err
	}
	defer release()
	found, err := c.stages.Diff(ctx, request, base)
	if err != nil {
		return nil, err
	}
	d := &Diff{
		Commit: base.Change.Commit, Changes: found.Changes, Counts: found.Counts, Unchecked: found.Gaps,
		Result: c.resultOf(found.Report),
	}
	d.Result.since = revision
	return d, nil
}

// DiffFormats lists the formats of a [Diff].
func DiffFormats() []string {
	return report.DiffFormats()
}

// Write prints the changes and the new findings as the command does, in one of the [DiffFormats].
func (d *Diff) Write(w io.Writer, style Style) error {
	contents := &report.Diff{
		Report: d.Result.contents(style), Commit: d.Commit, Changes: d.Changes, Counts: d.Counts, Gaps: d.Unchecked,
	}
	return report.WriteDiff(w, cmp.Or(style.Format, "text"), contents, style.Colour)
}
