package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/trellis/trellis/check"
	"github.com/trellis/trellis/internal/core/edit"
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/output/report"
)

type fixFlags struct {
	shared
	diff, unsafe bool
}

func fixCommand(process *Process) *cobra.Command {
	f := fixFlags{shared: shared{Process: process}}
	command := &cobra.Command{
		Use:   "fix [PATH...]",
		Short: "Edit files in place to mend findings, or filter standard input (-)",
		RunE:  f.run,
	}
	f.addRepositoryFlags(command)
	command.Flags().Lookup("fail-on").Usage =
		"also fail if findings of this `severity` or a higher one are left: error, warning or note"
	command.Flags().BoolVar(&f.diff, "diff", false, "show the edits and write nothing")
	command.Flags().BoolVar(&f.unsafe, "unsafe", false, "add the fixes that can change how a workload runs")
	return command
}

func (f *fixFlags) run(command *cobra.Command, paths []string) error {
	progress := f.showProgress(&f.options)
	defer progress.stop()
	checker, err := f.checker(command)
	if err != nil {
		return err
	}
	fixes, err := checker.Fix(command.Context(), f.input(paths), f.unsafe)
	progress.stop()
	if err != nil {
		return err
	}
	if f.diff {
		err = f.showDiffs(fixes.Files)
	} else {
		err = f.write(command.Context(), fixes.Files)
	}
	if err != nil {
		return err
	}
	unread := fixes.Left.Only(isUnread)
	f.tell(fixes, unread.Findings)
	// Findings that are left are for `trellis check` to fail on, unless they kept a file from being read.
	if f.failOn == "" {
		return f.verdict(checker, unread)
	}
	return f.verdict(checker, fixes.Left)
}

func isUnread(f check.Finding) bool {
	return f.Rule == finding.Syntax || f.Rule == finding.Limit || f.Rule == finding.Unreadable
}

func (f *fixFlags) showDiffs(files []check.FixedFile) error {
	diffs := make([]string, len(files))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, file := range files {
		group.Go(func() error {
			diff, err := file.Diff()
			diffs[i] = printableLines(diff)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	_, err := io.WriteString(f.Stdout, strings.Join(diffs, ""))
	return err
}

func (f *fixFlags) write(ctx context.Context, files []check.FixedFile) error {
	// An interrupt waits for the file that is being written, so that no temporary file is left.
	ctx, stop := f.CatchInterrupts(ctx)
	defer stop()
	for i, file := range files {
		var err error
		switch {
		case ctx.Err() != nil:
			err = errors.New("interrupted")
		case file.Name == check.Stdin:
			_, err = f.Stdout.Write(file.Result)
		default:
			err = edit.WriteFile(file.Name, file.Original, file.Result)
		}
		if err != nil {
			return fmt.Errorf("%w\n%s", err, changedSoFar(files[:i]))
		}
	}
	return nil
}

func changedSoFar(files []check.FixedFile) string {
	if len(files) == 0 {
		return "no file has been changed"
	}
	text := "these files have been changed, and the others are as they were:"
	for _, file := range files {
		text += "\n  " + report.Printable(file.Name)
	}
	return text
}

func (f *fixFlags) tell(fixes *check.Fixes, unread []check.Finding) {
	notFixed := func(left check.Finding, reason string) {
		line := fmt.Sprintf("%s:%d:%d: %s not fixed: %s", left.File, left.Line, left.Column, left.Rule, reason)
		printLines(f.Stderr, report.Printable(line))
	}
	for _, left := range unread {
		notFixed(left, left.Message)
	}
	for _, declined := range fixes.Declined {
		notFixed(declined.Finding, declined.Reason)
	}
	fixed, files := 0, 0
	for _, file := range fixes.Files {
		fixed += file.Fixed
		files += min(file.Fixed, 1)
	}
	verb := "fixed"
	if f.diff {
		verb = "would fix"
	}
	left := len(fixes.Left.Findings)
	summary := fmt.Sprintf("%s %s in %s; %d left", verb, plural(fixed, "finding"), plural(files, "file"), left)
	if more := fixes.Left.Summary.UnsafeFixable; more > 0 && !f.unsafe {
		summary += fmt.Sprintf(", of which --unsafe would fix %d", more)
	}
	printLines(f.Stderr, summary)
}
