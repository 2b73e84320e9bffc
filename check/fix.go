package check

import (
	"context"
	"slices"

	"github.com/trellis/trellis/check/result"
	"github.com/trellis/trellis/internal/fix"
	"github.com/trellis/trellis/internal/load"
	"github.com/trellis/trellis/internal/output/redact"
	"github.com/trellis/trellis/internal/output/report"
)

// Fixes is what fixing an input comes to. Nothing has been written.
type Fixes struct {
	// Files are those that change, sorted by name. Standard input is among them even if it does not.
	Files []FixedFile
	// Left is the check of the results.
	Left *Result
	// Declined are those of its findings whose fix could not be applied.
	Declined []Declined
}

// FixedFile is a file before and after its fixes.
type FixedFile struct {
	Name             string
	Original, Result []byte
	// Fixed counts the findings that the result mends.
	Fixed int
}

// Declined is a finding whose rule has offered a fix, and why that was not applied.
type Declined struct {
	Finding Finding
	Reason  string
}

// Diff returns the unified diff of the file, with secrets hidden.
func (f FixedFile) Diff() (string, error) {
	name := report.Printable(f.Name)
	return redact.Diff(name, name, f.Original, f.Result)
}

// Fix works out the safe fixes of an input and, if asked, the unsafe ones. No result has an error that the input lacks.
func (c *Checker) Fix(ctx context.Context, input Input, unsafe bool) (*Fixes, error) {
	request, release, err := c.request(ctx, input)
	if err != nil {
		return nil, err
	}
	defer release()
	request.Excerpts = false
	var stdin []byte
	isWhole := false
	if slices.Contains(request.Paths, Stdin) {
		if stdin, isWhole, err = load.Hold(Stdin, request.Stdin); err != nil {
			return nil, err
		}
	}
	outcome, err := fix.Plan(ctx, c.stages, request, stdin, unsafe)
	if err != nil {
		return nil, err
	}
	fixes := &Fixes{Left: c.resultOf(outcome.Left)}
	for _, file := range outcome.Files {
		fixes.Files = append(fixes.Files, FixedFile{file.Name, file.Original, file.Result, file.Fixed()})
	}
	if isWhole && !slices.ContainsFunc(fixes.Files, func(file FixedFile) bool { return file.Name == Stdin }) {
		fixes.Files = append(fixes.Files, FixedFile{Name: Stdin, Original: stdin, Result: stdin})
	}
	for i, repair := range outcome.Left.Repairs {
		if repair != nil && repair.Obstacle != "" && (unsafe || repair.Safety == result.Safe) {
			fixes.Declined = append(fixes.Declined, Declined{outcome.Left.Findings[i], repair.Obstacle})
		}
	}
	return fixes, nil
}
