// Package account turns what has come of each document into the report of a run: it leaves out what the user has
// accepted, sorts the rest, and counts every input.
package account

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/trellis/trellis/check/result"
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/parallel"
	"github.com/trellis/trellis/internal/output/filter"
	"github.com/trellis/trellis/internal/output/place"
	"github.com/trellis/trellis/internal/settings"
)

// Entry is what has come of one document, or of a unit as a whole.
type Entry struct {
	place.Outcome
	// Objects leaves out those inside others.
	Objects int32
	// WithoutCRD says where the custom resources without one start.
	WithoutCRD []place.Spot
	// PartlyUnread says that its scope may hold objects that are not known.
	PartlyUnread bool
	// Scope is the number of its own.
	Scope int
}

// Run is all that a report is made from.
type Run struct {
	Entries []Entry
	// Loose are the findings that belong to no unit.
	Loose []finding.Finding
	// Empty are those that say that an input held no object.
	Empty     []finding.Finding
	Unchecked []result.Unchecked
	Files     int
	Skipped   []result.Skipped
	// Paths are those that were named.
	Paths    []string
	Placer   *place.Placer
	Profiles *settings.Profiles
	Baseline filter.Baseline
	// AcceptedPlaces stand in for the baseline in what Flux or Argo CD deploys.
	AcceptedPlaces Accepted
	Today          time.Time
	// Partial says that the entries lack findings, so that nothing can be said of exceptions and comments.
	Partial bool
	// IsChanged is set if the entries are only those that a change bears on. Then nothing can be said of exceptions, or
	// of the comments in the renderings' other files.
	IsChanged func(file string) bool
	// Narrow, if set, picks those of the findings that are to be reported.
	Narrow func([]*place.Placed) []*place.Placed
}

// Report is the outcome of a run.
type Report struct {
	// Findings are sorted, and Summary counts them.
	Findings  []result.Finding
	Summary   result.Summary
	Skipped   []result.Skipped
	Unchecked []result.Unchecked
	// Repairs, if they were asked for, has for each finding its fix or nil.
	Repairs []*place.Repair
	// unfiltered are the findings before the baseline is applied and before renderings are merged.
	unfiltered []*place.Placed
}

// ReportBytes estimates the memory that Settle takes.
func (run Run) ReportBytes() (total int) {
	const perFinding = 350
	for _, entry := range run.Entries {
		total += perFinding * len(entry.Findings)
	}
	return total
}

// Standing returns the findings that no exception accepts.
func (run Run) Standing() []*place.Placed {
	all, _ := run.standing()
	return all
}

func (run Run) standing() (all []*place.Placed, excepted int) {
	for _, entry := range run.Entries {
		for i := range entry.Findings {
			f := &entry.Findings[i]
			if f.AddsObject && (entry.PartlyUnread || len(run.Loose) > 0) {
				f = f.WithoutFix("part of the input cannot be read, and may have such an object already")
			}
			all = append(all, f)
		}
	}
	checked := checkedPathsOf(run)
	all = append(all, run.place(slices.Concat(run.Loose, run.Empty, faultyComments(run, checked)))...)

	exceptions := filter.NewExceptions(run.Placer.Settings, run.Today)
	before := len(all)
	all = slices.DeleteFunc(all, func(f *place.Placed) bool {
		about := filter.About{
			Rule: f.Rule.ID, File: f.File, Object: f.Object, Namespace: f.Namespace, Container: f.Container, Path: f.Path,
		}
		return exceptions.Accept(about) || f.Ignored
	})
	excepted = before - len(all)
	if !run.Partial && run.IsChanged == nil {
		all = append(all, run.place(exceptions.Stale(run.Profiles.RanAny, checked.cover))...)
	}
	all = slices.DeleteFunc(all, isOutOfReach)
	slices.SortStableFunc(all, place.Compare)
	return all, excepted
}

// Settle makes the report.
func Settle(run Run) *Report {
	summary := result.Summary{Files: run.Files, Skipped: countSkipped(run.Skipped)}
	for _, entry := range run.Entries {
		summary.Objects += int(entry.Objects)
		summary.WithoutCRD += len(entry.WithoutCRD)
	}
	all, excepted := run.standing()
	summary.Excepted = excepted
	if run.Narrow != nil {
		// The fingerprints must be those of a run that has all findings.
		all = run.Narrow(distinguished(all))
	}
	all = distinguished(oneForEachKind(all))
	shown := slices.DeleteFunc(withoutBaselined(all, run.Baseline), run.AcceptedPlaces.has)
	summary.Baselined = len(all) - len(shown)

	report := &Report{Skipped: run.Skipped, unfiltered: slices.DeleteFunc(all, isCoverage)}
	report.Unchecked, summary.Unchecked = listUnchecked(run)
	shown = mergeRenderings(withoutRepeatedGaps(shown))
	report.Findings = parallel.Map(context.Background(), shown, func(f *place.Placed, _ parallel.Share) result.Finding {
		found := f.Finding()
		if f.IsDeployed {
			// A tool's paths start at the repository's root.
			found.File = run.Placer.Settings.Shortest(f.File)
		}
		return found
	})
	report.Summary = summary.Counting(report.Findings)
	if run.Placer.Repairs {
		report.Repairs = make([]*place.Repair, len(shown))
		for i, f := range shown {
			if f.Extra != nil {
				report.Repairs[i] = f.Extra.Repair
			}
		}
	}
	return report
}

func (run Run) place(loose []finding.Finding) (all []*place.Placed) {
	for _, f := range loose {
		for _, placed := range run.Placer.Loose(f, run.Profiles.For(f.File, "")) {
			all = append(all, &placed)
		}
	}
	return all
}

// distinguished gives findings with one fingerprint each their own, so that a baseline that holds one hides only one.
func distinguished(all []*place.Placed) []*place.Placed {
	seen := make(map[filter.Fingerprint]int32, len(all))
	for i, f := range all {
		earlier := seen[f.Fingerprint]
		seen[f.Fingerprint]++
		if earlier > 0 {
			all[i] = new(*f)
			all[i].Fingerprint = f.Fingerprint.Repeated(int(earlier))
		}
	}
	return all
}

// withoutBaselined also leaves out what a rendering that no setting lists only repeats of an accepted finding.
func withoutBaselined(all []*place.Placed, baseline filter.Baseline) []*place.Placed {
	isAccepted := func(f *place.Placed) bool { return baseline[f.Fingerprint] && !isCoverage(f) }
	accepted := map[cause]bool{}
	for _, f := range all {
		if f.Rendered && !f.Implied && isAccepted(f) {
			accepted[causeOf(f)] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(all), func(f *place.Placed) bool {
		return isAccepted(f) || f.Implied && len(accepted) > 0 && accepted[causeOf(f)]
	})
}

// Baseline returns the text of a baseline that accepts all findings of the run, and how many those are.
func (r *Report) Baseline(relative func(file string) string) (text []byte, count int) {
	return filter.FormatBaseline(func(yield func(result.Finding) bool) {
		for _, f := range r.unfiltered {
			if !yield(f.Finding()) {
				return
			}
		}
	}, relative), len(r.unfiltered)
}

// With returns the report with those of some further findings that it lacks.
func (r *Report) With(more []result.Finding) *Report {
	type sameness struct {
		rule, file, message string
		line, column        int
	}
	isKnown := map[sameness]bool{}
	joint := *r
	joint.Findings, joint.Repairs = nil, nil
	for i, f := range slices.Concat(r.Findings, more) {
		key := sameness{f.Rule, f.File, f.Message, f.Line, f.Column}
		if i < len(r.Findings) || !isKnown[key] {
			joint.Findings = append(joint.Findings, f)
		}
		isKnown[key] = true
	}
	slices.SortStableFunc(joint.Findings, func(a, b result.Finding) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column)
	})
	joint.Summary = r.Summary.Counting(joint.Findings)
	return &joint
}

// Declining returns the report with the fixes of some findings declined, each for a reason.
func (r *Report) Declining(reasons map[int]string) *Report {
	if len(reasons) == 0 {
		return r
	}
	declined := *r
	declined.Findings, declined.Repairs = slices.Clone(r.Findings), slices.Clone(r.Repairs)
	for i, reason := range reasons {
		declined.Findings[i].Fix = ""
		declined.Repairs[i] = new(*r.Repairs[i])
		declined.Repairs[i].Obstacle = reason
	}
	declined.Summary = r.Summary.Counting(declined.Findings)
	return &declined
}
