// Package fix applies the edits of findings until no more are offered.
package fix

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"maps"
	"os"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/trellis/trellis/internal/check"
	"github.com/trellis/trellis/internal/edit"
	"github.com/trellis/trellis/internal/finding"
)

// maxRounds is far more than the longest chain of fixes: a renamed key, more replicas, their spread and budget.
const maxRounds = 12

// File is a file before and after its fixes. Nothing has been written.
type File struct {
	Name             string
	Original, Result []byte
	Fixed            int
}

// Outcome is what fixing would do.
type Outcome struct {
	// Files are those that change, and standard input, sorted by name.
	Files []*File
	// Left is the check of the results. Where a fix was declined, the finding's Unfixable says why.
	Left *check.Result
}

// Plan works out the fixes in memory. One fix can call for another, so it checks again after each round.
func Plan(ctx context.Context, checker *check.Checker, input check.Input, unsafe bool) (*Outcome, error) {
	checker.Edits = true
	started, files, contents := time.Now(), map[string]*File{}, map[string][]byte{}
	maps.Copy(contents, input.Contents)
	if input.Contents = contents; slices.Contains(input.Paths, check.Stdin) {
		text, err := io.ReadAll(input.Stdin)
		if err != nil {
			return nil, err
		}
		contents[check.Stdin] = text
	}
	for name, text := range contents {
		files[name] = &File{Name: name, Original: text, Result: text}
	}
	for range maxRounds {
		result, err := checker.Run(ctx, input)
		if err != nil {
			return nil, err
		}
		changed, err := applyRound(files, result.Findings, unsafe, started)
		if err != nil {
			return nil, err
		}
		if !changed {
			maps.DeleteFunc(files, func(name string, file *File) bool { return file.Fixed == 0 && name != check.Stdin })
			outcome := &Outcome{Left: result}
			for _, name := range slices.Sorted(maps.Keys(files)) {
				outcome.Files = append(outcome.Files, files[name])
			}
			return outcome, nil
		}
		for name, file := range files {
			contents[name] = file.Result
		}
	}
	return nil, fmt.Errorf("the fixes do not settle after %d rounds, so nothing was changed", maxRounds)
}

func applyRound(files map[string]*File, findings []finding.Finding, unsafe bool, started time.Time) (changed bool, err error) {
	byFile := map[string][]*finding.Finding{}
	for i := range findings {
		if f := &findings[i]; f.Fix == finding.Safe || f.Fix == finding.Unsafe && unsafe {
			byFile[f.File] = append(byFile[f.File], f)
		}
	}
	fixed := func() (total int) {
		for _, file := range files {
			total += file.Fixed
		}
		return total
	}
	before := fixed()
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for name, wanted := range byFile {
		if files[name] == nil {
			files[name] = &File{Name: name}
		}
		file := files[name]
		group.Go(func() error {
			err := file.load(started)
			if err == nil {
				file.apply(readableFirst(wanted))
			}
			return err
		})
	}
	err = group.Wait()
	return fixed() > before, err
}

// readableFirst holds back a document's other fixes while it has a misspelt key, whose value may make them needless.
func readableFirst(findings []*finding.Finding) []*finding.Finding {
	misspelt := map[int]bool{}
	for _, f := range findings {
		misspelt[f.Document] = misspelt[f.Document] || f.Rule == finding.UnknownField
	}
	return slices.DeleteFunc(findings, func(f *finding.Finding) bool { return misspelt[f.Document] && f.Rule != finding.UnknownField })
}

// load reads the file unless it has been read. The edits were worked out on what it held after the start.
func (file *File) load(started time.Time) error {
	if file.Original != nil {
		return nil
	}
	if info, err := os.Stat(file.Name); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a regular file; use - to fix a stream", file.Name)
	}
	text, err := os.ReadFile(file.Name)
	if info, err := os.Stat(file.Name); err == nil && info.ModTime().After(started) && info.ModTime().Before(time.Now()) {
		return fmt.Errorf("%s: %w", file.Name, edit.ErrChanged)
	}
	file.Original, file.Result = text, text
	return err
}

func (file *File) apply(findings []*finding.Finding) {
	changes := make([]edit.Change, len(findings))
	for i, f := range findings {
		changes[i] = edit.Change{Document: f.Document, Edits: f.Edits}
	}
	result, declined, err := edit.Apply(file.Result, changes)
	if err != nil {
		declined, result = nil, file.Result
		for i := range findings {
			declined = append(declined, edit.Declined{Change: i, Reason: err.Error()})
		}
	}
	for _, refusal := range declined {
		findings[refusal.Change].Unfixable = refusal.Reason
	}
	if !bytes.Equal(result, file.Result) {
		file.Result, file.Fixed = result, file.Fixed+len(findings)-len(declined)
	}
}
