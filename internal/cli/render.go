package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/trellis/trellis/check"
	"github.com/trellis/trellis/check/result"
	"github.com/trellis/trellis/internal/output/report"
	"github.com/trellis/trellis/internal/settings"
)

type renderFlags struct {
	shared
	format string
}

func renderCommand(process *Process) *cobra.Command {
	f := renderFlags{shared: shared{Process: process}}
	command := &cobra.Command{
		Use:   "render [PATH...]",
		Short: "Print what would be deployed, with secrets masked",
		RunE:  f.run,
	}
	f.addRepositoryFlags(command)
	choices(command, &f.format, "format", "output `format`: yaml or json (default: yaml)", "yaml", "json")
	return command
}

func (f *renderFlags) run(command *cobra.Command, paths []string) error {
	if err := settings.OneOf(f.format, "yaml", "json"); err != nil {
		return fmt.Errorf("--format: %w", err)
	}
	checker, err := f.checker(command)
	if err != nil {
		return err
	}
	input := f.input(paths)
	input.OmitExcerpts = true
	rendered, err := checker.Render(command.Context(), input)
	if err != nil {
		return err
	}
	encode := rendered.YAML
	if f.format == "json" {
		encode = rendered.JSON
	}
	output, err := encode()
	if err == nil {
		_, err = f.Stdout.Write(output)
	}
	return cmp.Or(err, f.explainGaps(rendered.Result), f.verdict(checker, rendered.Result))
}

// explainGaps also names what was left out without a finding, as when the rule for it is off.
func (f *renderFlags) explainGaps(gaps *check.Result) error {
	isTold := map[string]bool{}
	for _, found := range gaps.Findings {
		isTold[found.File] = true
	}
	for _, part := range gaps.Unchecked {
		causeFile, _, _ := strings.Cut(part.Cause, ":")
		// A template that yields nothing is unchecked, and yet nothing of it is missing.
		if part.Kind != result.File && !isTold[part.File] && !isTold[causeFile] {
			printLines(f.Stderr, report.Printable(fmt.Sprintf("%s: not rendered whole: %s", part.File, part.Cause)))
		}
	}
	if len(gaps.Findings) == 0 {
		return nil
	}
	return gaps.Write(f.Stderr, check.Style{Format: "concise", Colour: f.wantsColour(f.Stderr)})
}
