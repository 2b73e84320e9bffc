package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/output/filter"
	"github.com/trellis/trellis/internal/output/report"
	"github.com/trellis/trellis/internal/pipeline"
	"github.com/trellis/trellis/internal/settings"
)

type checkFlags struct {
	shared
	format, output, writeBaseline string
	verbose                       bool
}

func checkCommand() *cobra.Command {
	var f checkFlags
	command := &cobra.Command{
		Use:   "check [PATH...]",
		Short: "Check files, folders, overlays, charts or standard input (-)",
		RunE:  f.run,
	}
	f.addRepositoryFlags(command)
	choices(command, &f.format, "format", "report `format`: "+strings.Join(report.Formats(), ", ")+" (default: text)", report.Formats()...)
	command.Flags().StringVar(&f.output, "output", "", "write the report to this `file`, and text to the terminal")
	command.Flags().StringVar(&f.writeBaseline, "write-baseline", "", "accept today's findings by writing them to this `file`")
	command.Flags().BoolVarP(&f.verbose, "verbose", "v", false, "list what was skipped, on standard error")
	return command
}

func (f *checkFlags) run(command *cobra.Command, paths []string) error {
	checker, err := f.checker()
	if err != nil {
		return err
	}
	format, output := cmp.Or(f.format, checker.Settings.Format, "text"), cmp.Or(f.output, checker.Settings.Output)
	if err := settings.OneOf(format, report.Formats()...); err != nil {
		return fmt.Errorf("--format: %w", err)
	}
	if holdsObjects(output) {
		return fmt.Errorf("--output: %s holds Kubernetes objects, so it is left as it is", output)
	}
	if f.writeBaseline == "" {
		if err := loadBaseline(checker); err != nil {
			return err
		}
	}
	checker.Excerpts = format == "text" || output != ""
	stop := showProgress(command.ErrOrStderr(), checker)
	result, err := checker.Run(command.Context(), inputOf(command, paths))
	stop()
	if err != nil {
		return err
	}
	if f.verbose {
		for _, skipped := range result.Skipped {
			printLines(command.ErrOrStderr(), "skipped "+report.Printable(skipped.File)+": "+skipped.Reason)
		}
	}
	if f.writeBaseline == pipeline.Stdin {
		_, err := command.OutOrStdout().Write(filter.FormatBaseline(result.Accepted, checker.Settings.Relative))
		return err
	}
	if f.writeBaseline != "" {
		if err := writeBaseline(f.writeBaseline, checker, result); err != nil {
			return err
		}
		printLines(command.ErrOrStderr(), fmt.Sprintf("wrote %s to %s", plural(len(result.Accepted), "finding"), f.writeBaseline))
		result.Keep(nil)
		result.Summary.Baselined = len(result.Accepted)
	}

	contents := reportOf(checker, result)
	if output != "" && output != pipeline.Stdin {
		var text bytes.Buffer
		if err := errors.Join(report.Write(&text, format, contents, false), os.WriteFile(output, text.Bytes(), 0o666)); err != nil {
			return err
		}
		if format != "concise" {
			format = "text"
		}
	}
	if err := report.Write(command.OutOrStdout(), format, contents, wantsColour(command.OutOrStdout())); err != nil {
		return err
	}
	return verdict(checker, result.Findings)
}

func plural(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", count, noun)
}

func reportOf(checker *pipeline.Checker, result *pipeline.Result) *report.Report {
	contents := &report.Report{Findings: result.Findings, Summary: result.Summary, Version: currentVersion()}
	occurs := map[string]bool{}
	for i := range result.Findings {
		occurs[result.Findings[i].Rule] = true
	}
	for _, rule := range checker.Catalogue {
		if occurs[rule.ID] {
			contents.Rules = append(contents.Rules, report.Rule{ID: rule.ID, Title: rule.Title, Why: rule.Why, Help: rule.Help})
		}
	}
	return contents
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
func writeBaseline(file string, checker *pipeline.Checker, result *pipeline.Result) error {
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
	return os.WriteFile(file, filter.FormatBaseline(result.Accepted, checker.Settings.Relative), 0o666)
}

// showProgress counts the inputs on a terminal once a run has taken a second, until stop is called.
func showProgress(w io.Writer, checker *pipeline.Checker) (stop func()) {
	if !isTerminal(w) {
		return func() {}
	}
	quit, done := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(done)
		const clearLine = "\r\x1b[K"
		for wait, shown := time.Second, ""; ; wait, shown = 100*time.Millisecond, clearLine {
			select {
			case <-quit:
				_, _ = fmt.Fprint(w, shown)
				return
			case <-time.After(wait):
				_, _ = fmt.Fprintf(w, "%schecking: %d of %d", clearLine, checker.Done.Load(), checker.Total.Load())
			}
		}
	}()
	return func() {
		close(quit)
		<-done
	}
}
