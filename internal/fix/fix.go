// Package fix applies the edits of findings until no more are offered, and drops those that add an error.
package fix

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/trellis/trellis/internal/core/edit"
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/pipeline"
)

// maxRounds is far more than the longest chain of fixes: a renamed key, more replicas, their spread and budget.
const maxRounds = 12

// File is a file before and after its fixes. Nothing has been written.
type File struct {
	Name             string
	Original, Result []byte
	// applied are the fixes that made the result.
	applied []subject
}

// Fixed counts the findings that the result mends.
func (file *File) Fixed() int {
	return len(file.applied)
}

// Outcome is what fixing would do.
type Outcome struct {
	// Files are those that change, sorted by name.
	Files []*File
	// Left is the check of the results. Where a fix was declined, the finding's Unfixable says why.
	Left *pipeline.Result
}

// planner holds what stays the same from one attempt to the next.
type planner struct {
	checker   *pipeline.Checker
	input     pipeline.Input
	unsafe    bool
	originals *originals
	// before is the check of the originals.
	before *pipeline.Result
}

// Plan works out the fixes in memory. Standard input must be among the input's contents.
func Plan(ctx context.Context, checker *pipeline.Checker, input pipeline.Input, unsafe bool) (*Outcome, error) {
	checker.Edits = true
	p := &planner{checker: checker, input: input, unsafe: unsafe, originals: newOriginals(input.Contents, time.Now())}
	var err error
	if p.before, err = checker.Run(ctx, input); err != nil {
		return nil, err
	}
	return p.harmless(ctx)
}

// attempt applies all fixes but the refused. One fix can call for another, so it checks again after each round.
func (p *planner) attempt(ctx context.Context, refused refusals) (*Outcome, error) {
	files := map[string]*File{}
	result := new(*p.before)
	result.Findings = slices.Clone(result.Findings)
	for range maxRounds {
		changed, err := p.applyRound(files, result.Findings, refused)
		if err != nil {
			return nil, err
		}
		maps.DeleteFunc(files, func(_ string, file *File) bool { return file.Fixed() == 0 })
		if !changed {
			result.Keep(result.Findings)
			outcome := &Outcome{Left: result}
			for _, name := range slices.Sorted(maps.Keys(files)) {
				outcome.Files = append(outcome.Files, files[name])
			}
			return outcome, nil
		}
		input := p.input
		input.Contents = map[string][]byte{}
		maps.Copy(input.Contents, p.input.Contents)
		for name, file := range files {
			input.Contents[name] = file.Result
		}
		if result, err = p.checker.Run(ctx, input); err != nil {
			return nil, err
		}
	}
	return nil, fmt.Errorf("the fixes do not settle after %d rounds, so nothing was changed", maxRounds)
}

func (p *planner) applyRound(files map[string]*File, findings []finding.Finding, refused refusals) (bool, error) {
	byFile := map[string][]*finding.Finding{}
	for i := range findings {
		f := &findings[i]
		if f.Fix == "" || f.Fix == finding.Unsafe && !p.unsafe {
			continue
		}
		if reason := refused[subjectOf(f)]; reason != "" {
			decline(f, reason)
		} else {
			byFile[f.File] = append(byFile[f.File], f)
		}
	}
	before := countFixed(files)
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for name, wanted := range byFile {
		if files[name] == nil {
			files[name] = &File{Name: name}
		}
		file := files[name]
		group.Go(func() error { return p.apply(file, readableFirst(wanted)) })
	}
	err := group.Wait()
	return countFixed(files) > before, err
}

func countFixed(files map[string]*File) (total int) {
	for _, file := range files {
		total += file.Fixed()
	}
	return total
}

func decline(f *finding.Finding, reason string) {
	f.Unfixable = reason
	f.Fix = ""
}

// readableFirst holds back a document's other fixes while it has a misspelt key, whose value may make them needless.
func readableFirst(findings []*finding.Finding) []*finding.Finding {
	misspelt := map[int]bool{}
	for _, f := range findings {
		misspelt[f.Document] = misspelt[f.Document] || f.Rule == finding.UnknownField
	}
	return slices.DeleteFunc(findings, func(f *finding.Finding) bool {
		return misspelt[f.Document] && f.Rule != finding.UnknownField
	})
}

func (p *planner) apply(file *File, findings []*finding.Finding) error {
	original, err := p.originals.read(file.Name)
	if err != nil {
		return err
	}
	if original.readOnly {
		for _, f := range findings {
			decline(f, "the file is read-only")
		}
		return nil
	}
	if file.Original == nil {
		file.Original, file.Result = original.text, original.text
	}
	changes := make([]edit.Change, len(findings))
	for i, f := range findings {
		changes[i] = edit.Change{Document: f.Document, Edits: f.Edits}
	}
	result, declined, err := edit.Apply(file.Result, changes)
	if err != nil {
		for _, f := range findings {
			decline(f, err.Error())
		}
		return nil
	}
	for _, refusal := range declined {
		decline(findings[refusal.Change], refusal.Reason)
	}
	if bytes.Equal(result, file.Result) {
		return nil
	}
	file.Result = result
	for _, f := range findings {
		if f.Fix != "" {
			file.applied = append(file.applied, subjectOf(f))
		}
	}
	return nil
}
