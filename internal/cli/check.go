package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/trellis/trellis/check"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/output/filter"
	"github.com/trellis/trellis/internal/output/report"
	"github.com/trellis/trellis/internal/settings"
)

type checkFlags struct {
	shared
	format, output, writeBaseline string
	verbose                       bool
}

func checkCommand(process *Process) *cobra.Command {
	f := checkFlags{shared: shared{Process: process}}
	command := &cobra.Command{
		Use:   "check [PATH...]",
		Short: "Check files, folders, overlays, charts or standard input (-)",
		RunE:  f.run,
	}
	f.addRepositoryFlags(command)
	formats := check.Formats()
	choices(command, &f.format, "format", "report `format`: "+strings.Join(formats, ", ")+" (default: text)", formats...)
	flags := command.Flags()
	flags.StringVar(&f.output, "output", "", "write the report to this `file`, and text to the terminal")
	flags.StringVar(&f.writeBaseline, "write-baseline", "", "accept today's findings by writing them to this `file`")
	flags.BoolVarP(&f.verbose, "verbose", "v", false, "list what was skipped, on standard error")
	return command
}

func (f *checkFlags) run(command *cobra.Command, paths []string) error {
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
	result, err := checker.Check(command.Context(), input)
	progress.stop()
	if err != nil {
		return err
	}
	if f.verbose {
		for _, skipped := range result.Skipped {
			printLines(f.Stderr, "skipped "+report.Printable(skipped.Where)+": "+skipped.Reason)
		}
	}
	if f.writeBaseline != "" {
		text, count := result.Baseline()
		if f.writeBaseline == check.Stdin {
			_, err := f.Stdout.Write(text)
			return err
		}
		if err := writeBaseline(f.writeBaseline, text); err != nil {
			return err
		}
		printLines(f.Stderr, fmt.Sprintf("wrote %s to %s", plural(count, "finding"), f.writeBaseline))
		result = result.Only(func(check.Finding) bool { return false })
		result.Summary.Baselined = count
	}
	return cmp.Or(f.report(result, format, output), f.verdict(checker, result))
}

func (f *checkFlags) report(result *check.Result, format, output string) error {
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
