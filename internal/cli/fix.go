package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/trellis/trellis/internal/core/edit"
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/fix"
	"github.com/trellis/trellis/internal/output/redact"
	"github.com/trellis/trellis/internal/output/report"
	"github.com/trellis/trellis/internal/pipeline"
)

type fixFlags struct {
	shared
	diff, unsafe bool
}

func fixCommand() *cobra.Command {
	var f fixFlags
	command := &cobra.Command{
		Use:   "fix [PATH...]",
		Short: "Edit files in place to mend findings, or filter standard input (-)",
		RunE:  f.run,
	}
	f.addRepositoryFlags(command)
	command.Flags().BoolVar(&f.diff, "diff", false, "show the edits and write nothing")
	command.Flags().BoolVar(&f.unsafe, "unsafe", false, "add the fixes that can change how a workload runs")
	return command
}

func (f *fixFlags) run(command *cobra.Command, paths []string) error {
	checker, err := f.checker()
	if err == nil {
		err = loadBaseline(checker)
	}
	if err != nil {
		return err
	}
	stderr := command.ErrOrStderr()
	input, isWhole := inputOf(command, paths), true
	if slices.Contains(paths, pipeline.Stdin) {
		var text []byte
		if text, isWhole, err = readInput(command, pipeline.Stdin); err != nil {
			return err
		}
		input.Contents = map[string][]byte{pipeline.Stdin: text}
	}
	stop := showProgress(stderr, checker)
	outcome, err := fix.Plan(command.Context(), checker, input, f.unsafe)
	stop()
	if err != nil {
		return err
	}
	deliver := write
	if f.diff {
		deliver = showDiffs
	}
	files := outcome.Files
	isChanged := slices.ContainsFunc(files, func(file *fix.File) bool { return file.Name == pipeline.Stdin })
	if text, isRead := input.Contents[pipeline.Stdin]; isRead && isWhole && !isChanged {
		files = append(slices.Clip(files), &fix.File{Name: pipeline.Stdin, Original: text, Result: text})
	}
	if err := deliver(command, files); err != nil {
		return err
	}
	f.tell(stderr, outcome)
	// Findings that are left are for `trellis check` to fail on, unless they kept a file from being read.
	unread := slices.DeleteFunc(outcome.Left.Findings, func(left finding.Finding) bool { return !isUnread(&left) && f.failOn == "" })
	return verdict(checker, unread)
}

func isUnread(f *finding.Finding) bool {
	return f.Rule == finding.Syntax || f.Rule == finding.Limit || f.Rule == finding.Unreadable
}

func showDiffs(command *cobra.Command, files []*fix.File) error {
	diffs := make([]string, len(files))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, file := range files {
		group.Go(func() error {
			name := report.Printable(file.Name)
			diff, err := redact.Diff(name, name, file.Original, file.Result)
			diffs[i] = printableLines(diff)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	_, err := io.WriteString(command.OutOrStdout(), strings.Join(diffs, ""))
	return err
}

func write(command *cobra.Command, files []*fix.File) error {
	// An interrupt waits for the file that is being written, so that no temporary file is left.
	ctx, stop := signal.NotifyContext(command.Context(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	for i, file := range files {
		var err error
		switch {
		case ctx.Err() != nil:
			err = errors.New("interrupted")
		case file.Name == pipeline.Stdin:
			_, err = command.OutOrStdout().Write(file.Result)
		default:
			err = edit.WriteFile(file.Name, file.Original, file.Result)
		}
		if err != nil {
			return fmt.Errorf("%w\n%s", err, changedSoFar(files[:i]))
		}
	}
	return nil
}

func changedSoFar(files []*fix.File) string {
	if len(files) == 0 {
		return "no file has been changed"
	}
	text := "these files have been changed, and the others are as they were:"
	for _, file := range files {
		text += "\n  " + report.Printable(file.Name)
	}
	return text
}

func (f *fixFlags) tell(w io.Writer, outcome *fix.Outcome) {
	for i := range outcome.Left.Findings {
		left := &outcome.Left.Findings[i]
		reason := ""
		if isUnread(left) {
			reason = left.Message
		} else if f.unsafe || left.Offered == finding.Safe {
			reason = left.Unfixable
		}
		if reason != "" {
			printLines(w, report.Printable(fmt.Sprintf("%s:%d:%d: %s not fixed: %s", left.File, left.Line, left.Column, left.Rule, reason)))
		}
	}
	fixed, files := 0, len(outcome.Files)
	for _, file := range outcome.Files {
		fixed += file.Fixed()
	}
	verb := "fixed"
	if f.diff {
		verb = "would fix"
	}
	summary := fmt.Sprintf("%s %s in %s; %d left", verb, plural(fixed, "finding"), plural(files, "file"), len(outcome.Left.Findings))
	if more := outcome.Left.Summary.UnsafeFixable; more > 0 && !f.unsafe {
		summary += fmt.Sprintf(", of which --unsafe would fix %d", more)
	}
	printLines(w, summary)
}
