// Package fix applies the edits of findings until no more are offered, and drops those that do harm.
package fix

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/load/find"

	"github.com/trellis/trellis/check/result"
	"github.com/trellis/trellis/internal/core/edit"
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/parallel"
	"github.com/trellis/trellis/internal/load"
	"github.com/trellis/trellis/internal/output/account"
	"github.com/trellis/trellis/internal/output/place"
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
	Files []File
	// Left is the check of the results. Where a fix was declined, its Obstacle says why.
	Left *account.Report
}

// planner holds what stays the same from one attempt to the next.
type planner struct {
	checker *pipeline.Checker
	request pipeline.Request
	stdin   []byte
	unsafe  bool
	// before is the check of the originals.
	before *account.Report
	// overlays are those that use the files to edit.
	overlays *overlays
}

// Plan works out the fixes in memory. The text stands in for the request's standard input.
func Plan(
	ctx context.Context, checker *pipeline.Checker, request pipeline.Request, stdin []byte, unsafe bool,
) (*Outcome, error) {
	// Edits are for the text that was checked, whatever happens to the file meanwhile.
	request.Files = request.Files.Steady()
	request.Repairs = true
	p := &planner{checker: checker, request: request, stdin: stdin, unsafe: unsafe}
	p.overlays = newOverlays(request.Files, find.Options{Base: checker.Settings.Base, Overlays: checker.Settings.Overlays})
	var err error
	if p.before, err = p.check(ctx, nil); err != nil {
		return nil, err
	}
	return p.harmless(ctx)
}

func (p *planner) check(ctx context.Context, files map[string]File) (*account.Report, error) {
	return p.checker.Run(ctx, p.requestWith(files))
}

// requestWith returns the request with the results in place of the files.
func (p *planner) requestWith(files map[string]File) pipeline.Request {
	request := p.request
	request.Stdin = bytes.NewReader(p.stdin)
	texts := map[string][]byte{}
	for name, file := range files {
		if name == load.Stdin {
			request.Stdin = bytes.NewReader(file.Result)
		} else {
			texts[name] = file.Result
		}
	}
	request.Files = request.Files.With(texts)
	return request
}

// attempt applies all fixes but the refused. One fix can call for another, so it checks again after each round.
func (p *planner) attempt(ctx context.Context, refused refusals) (*Outcome, error) {
	files, report := map[string]File{}, p.before
	for range maxRounds {
		wanted, declined, err := p.chooseVetted(ctx, files, report, refused)
		if err != nil {
			return nil, err
		}
		changed := false
		var problems []error
		for _, done := range parallel.Map(ctx, wanted, func(fixes []offer, _ parallel.Share) round {
			return p.apply(files[fixes[0].file], fixes)
		}) {
			problems = append(problems, done.err)
			maps.Copy(declined, done.declined)
			if done.file.Fixed() > len(files[done.file.Name].applied) {
				files[done.file.Name] = done.file
				changed = true
			}
		}
		err = errors.Join(append(problems, ctx.Err())...)
		if err == nil && changed {
			report, err = p.check(ctx, files)
		}
		if err != nil {
			return nil, err
		}
		if !changed {
			byName := func(a, b File) int { return strings.Compare(a.Name, b.Name) }
			return &Outcome{Files: slices.SortedFunc(maps.Values(files), byName), Left: report.Declining(declined)}, nil
		}
	}
	return nil, fmt.Errorf("the fixes do not settle after %d rounds, so nothing was changed", maxRounds)
}

// offer is the fix of the finding with this index in a report.
type offer struct {
	index   int
	finding *result.Finding
	repair  *place.Repair
	// file is the one name by which the finding's file is edited.
	file string
}

// isForOverlay relies on overlays being the only renderings that offer fixes.
func (fix offer) isForOverlay() bool {
	return len(fix.finding.Via) > 0
}

// choose returns the fixes to apply, file by file, and why others are refused.
func (p *planner) choose(report *account.Report, refused refusals) (wanted [][]offer, declined map[int]string) {
	declined = map[int]string{}
	byFile := map[string][]offer{}
	for i := range report.Findings {
		f := &report.Findings[i]
		if f.Fix == "" || f.Fix == result.Unsafe && !p.unsafe {
			continue
		}
		if reason := refused[subjectOf(f)]; reason != "" {
			declined[i] = reason
			continue
		}
		fix := offer{i, f, report.Repairs[i], f.File}
		if fix.isForOverlay() {
			fix.file = p.overlays.nameOf(f.File)
		}
		byFile[fix.file] = append(byFile[fix.file], fix)
	}
	for _, name := range slices.Sorted(maps.Keys(byFile)) {
		wanted = append(wanted, readableFirst(byFile[name]))
	}
	return wanted, declined
}

// readableFirst holds back a document's other fixes while it has a misspelt key, whose value may make them needless.
func readableFirst(fixes []offer) []offer {
	misspelt := map[int]bool{}
	for _, fix := range fixes {
		if fix.finding.Rule == finding.UnknownField {
			misspelt[fix.repair.Document] = true
		}
	}
	return slices.DeleteFunc(fixes, func(fix offer) bool {
		return misspelt[fix.repair.Document] && fix.finding.Rule != finding.UnknownField
	})
}

// round is what applying some fixes to a file has come to.
type round struct {
	file     File
	declined map[int]string
	err      error
}

var errReadOnly = errors.New("the file is read-only")

// apply takes a zero File for one that has had no fix yet.
func (p *planner) apply(file File, fixes []offer) round {
	done := round{file: file, declined: map[int]string{}}
	declineAll := func(reason error) round {
		for _, fix := range fixes {
			done.declined[fix.index] = reason.Error()
		}
		return done
	}
	if file.Name == "" {
		var err error
		if file, err = p.original(fixes[0].file); errors.Is(err, errReadOnly) {
			return declineAll(err)
		} else if err != nil {
			return round{err: err}
		}
	}
	changes := make([]edit.Change, len(fixes))
	for i, fix := range fixes {
		changes[i] = edit.Change{Document: fix.repair.Document, Edits: fix.repair.Edits}
	}
	edited, declined, err := edit.Apply(file.Result, changes)
	if err != nil {
		return declineAll(err)
	}
	for _, refusal := range declined {
		done.declined[fixes[refusal.Change].index] = refusal.Reason
	}
	if bytes.Equal(edited, file.Result) {
		return done
	}
	file.Result = edited
	for _, fix := range fixes {
		if done.declined[fix.index] == "" {
			file.applied = append(file.applied, subjectOf(fix.finding))
		}
	}
	done.file = file
	return done
}

func (p *planner) original(name string) (File, error) {
	if name == load.Stdin {
		return File{Name: name, Original: p.stdin, Result: p.stdin}, nil
	}
	info, err := p.request.Files.Stat(name)
	switch {
	case err != nil:
		return File{}, err
	case !info.Mode().IsRegular():
		return File{}, fmt.Errorf("%s is not a regular file; use - to fix a stream", name)
	case info.Mode().Perm()&0o200 == 0 && p.request.Files.OnDisk(name):
		return File{}, errReadOnly
	}
	text, err := p.request.Files.ReadFile(name)
	return File{Name: name, Original: text, Result: text}, err
}
