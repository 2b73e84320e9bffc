package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/rules"

	"github.com/spf13/cobra"

	"github.com/trellis/trellis/check"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/output/filter"
	"github.com/trellis/trellis/internal/output/report"
	"github.com/trellis/trellis/internal/settings"
)

type checkFlags struct {
	shared
	format, output, writeBaseline, since string
	hook, verbose                        bool
}

func checkCommand(process *Process) *cobra.Command {
	f := checkFlags{shared: shared{Process: process}}
	command := &cobra.Command{
		Use:   "check [PATH...]",
		Short: "Check files, folders, overlays, charts or standard input (-)",
		RunE:  f.run,
	}
	f.addRepositoryFlags(command)
	f.addReportFlags(command)
	flags := command.Flags()
	flags.StringVar(&f.writeBaseline, "write-baseline", "", "accept today's findings by writing them to this `file`")
	flags.BoolVar(&f.hook, "hook", false,
		"check only the files passed, or the whole repository if the commit deletes a file or changes the settings")
	flags.StringVar(&f.since, "since", "", "report only what is new since the merge base with this git `revision`")
	command.MarkFlagsMutuallyExclusive("since", "hook")
	command.MarkFlagsMutuallyExclusive("since", "write-baseline")
	return command
}

func (f *checkFlags) addReportFlags(command *cobra.Command) {
	formats := check.Formats()
	choices(command, &f.format, "format", "report `format`: "+strings.Join(formats, ", ")+" (default: text)", formats...)
	flags := command.Flags()
	flags.StringVar(&f.output, "output", "", "write the report to this `file`, and text to the terminal")
	flags.BoolVarP(&f.verbose, "verbose", "v", false, "list what was skipped, ignored or not checked, on standard error")
}

func (f *checkFlags) run(command *cobra.Command, paths []string) error {
	switch {
	case f.hook:
		return f.runHook(command, paths)
	case command.Flags().Changed("since"):
		return f.check(command, paths, func(c *check.Checker, ctx context.Context, in check.Input) (*check.Result, error) {
			return c.Since(ctx, in, f.since)
		})
	default:
		return f.check(command, paths, (*check.Checker).Check)
	}
}

// judgement is a method of the checker that yields findings.
type judgement func(*check.Checker, context.Context, check.Input) (*check.Result, error)

func (f *checkFlags) check(command *cobra.Command, paths []string, judge judgement) error {
	f.options.IgnoreBaseline = f.writeBaseline != ""
	progress := f.showProgress(&f.options)
	defer progress.stop()
	checker, err := f.checker(command)
	if err != nil {
		return err
	}
	format := cmp.Or(f.format, checker.Reporting().Format, "text")
	output := cmp.Or(f.output, checker.Reporting().Output)
	if err := settings.OneOf(format, check.Formats()...); err != nil {
		return fmt.Errorf("--format: %w", err)
	}
	if holdsObjects(output) {
		return fmt.Errorf("--output: %s holds Kubernetes objects, so it is left as it is", output)
	}
	input := f.input(paths)
	input.OmitExcerpts = format != "text" && output == ""
	result, err := judge(checker, command.Context(), input)
	progress.stop()
	if err != nil {
		return err
	}
	if f.verbose {
		listPassedOver(f.Stderr, result)
	}
	if f.writeBaseline != "" {
		if result, err = f.accept(result); err != nil {
			return err
		}
	}
	return cmp.Or(f.report(result, format, output), f.verdict(checker, result))
}

// accept writes the baseline, and returns what is left: the findings that no baseline takes.
func (f *checkFlags) accept(result *check.Result) (*check.Result, error) {
	text, count := result.Baseline()
	left := result.Only(func(found check.Finding) bool { return rules.IsCoverage(found.Rule) })
	left.Summary.Baselined = count
	if f.writeBaseline == check.Stdin {
		_, err := f.Stdout.Write(text)
		return left, err
	}
	if err := writeBaseline(f.writeBaseline, text); err != nil {
		return nil, err
	}
	printLines(f.Stderr, fmt.Sprintf("wrote %s to %s", plural(count, "finding"), f.writeBaseline))
	return left, nil
}

func (f *checkFlags) report(result *check.Result, format, output string) error {
	if f.writeBaseline == check.Stdin {
		// Standard output has the baseline.
		if len(result.Findings) == 0 {
			return nil
		}
		return result.Write(f.Stderr, check.Style{Format: "concise", Colour: f.wantsColour(f.Stderr)})
	}
	if omission := report.Omission(format, len(result.Findings)); omission != "" {
		printLines(f.Stderr, "trellis: "+omission)
	}
	style := check.Style{Format: format, Version: currentVersion()}
	if output != "" && output != check.Stdin {
		var text bytes.Buffer
		if err := errors.Join(result.Write(&text, style), os.WriteFile(output, text.Bytes(), 0o666)); err != nil {
			return err
		}
		if format != "concise" {
			style.Format = "text"
		}
	}
	coverage := &report.Report{Summary: result.Summary, Unchecked: result.Unchecked}
	if gaps := report.Unsummarised(style.Format, coverage); gaps != "" {
		printLines(f.Stderr, gaps)
	}
	style.Colour = f.wantsColour(f.Stdout)
	return result.Write(f.Stdout, style)
}

func plural(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", count, noun)
}

// holdsObjects keeps a report from replacing a manifest, as `--output app.yaml` would when it is taken for a switch.
func holdsObjects(file string) bool {
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() {
		return false
	}
	text, _ := os.ReadFile(file) // Writing reports a file that is out of reach.
	if !bytes.Contains(text, []byte("apiVersion")) {
		return false
	}
	docs, _ := tree.ParseAll(text)
	return slices.ContainsFunc(docs, func(doc *tree.Document) bool { return doc.Root.Get("apiVersion") != nil })
}

// writeBaseline refuses to replace a manifest, as `--write-baseline app.yaml` would when it is taken for a switch.
func writeBaseline(file string, text []byte) error {
	if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() {
		old, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		if len(old) > 0 && !filter.LooksLikeBaseline(old) {
			return fmt.Errorf("%s exists and is not a baseline, so it is left as it is", file)
		}
	} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return os.WriteFile(file, text, 0o666)
}
