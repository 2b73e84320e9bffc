package cli

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/trellis/trellis/check"
	"github.com/trellis/trellis/internal/output/report"
	"github.com/trellis/trellis/internal/settings"
)

type defaultFlags struct {
	shared
	format string
	diff   bool
}

func defaultCommand(process *Process) *cobra.Command {
	f := defaultFlags{shared: shared{Process: process}}
	command := &cobra.Command{
		Use:   "default FILE",
		Short: "Print configurations and custom resources with defaults, and workloads after Gardener's HA webhook",
		Args:  oneArgument,
		RunE:  f.run,
	}
	f.addTargetFlags(command)
	f.addContextFlag(command)
	choices(command, &f.format, "format", "output `format`: yaml or json (default: yaml)", "yaml", "json")
	command.Flags().BoolVar(&f.diff, "diff", false, "show only what defaulting changes")
	return command
}

func (f *defaultFlags) run(command *cobra.Command, args []string) error {
	if err := settings.OneOf(f.format, "yaml", "json"); err != nil {
		return fmt.Errorf("--format: %w", err)
	}
	checker, err := f.checker(command)
	if err != nil {
		return err
	}
	input := f.input(args)
	input.OmitExcerpts = true
	defaulted, err := checker.Default(command.Context(), input)
	if err != nil {
		return err
	}
	if len(defaulted.Result.Findings) > 0 {
		style := check.Style{Format: "concise", Colour: f.wantsColour(f.Stderr)}
		if err := defaulted.Result.Write(f.Stderr, style); err != nil {
			return err
		}
	}
	if loss := defaulted.Loss; loss != nil {
		printLines(f.Stderr, report.Printable(fmt.Sprintf("%s:%d: nothing is printed: %s", args[0], loss.Line, loss.Reason)))
		return errFindings
	}
	output, err := f.render(defaulted)
	if err == nil {
		_, err = f.Stdout.Write(output)
	}
	return cmp.Or(err, f.verdict(checker, defaulted.Result))
}

func (f *defaultFlags) render(defaulted *check.Defaulted) ([]byte, error) {
	switch {
	case f.diff:
		diff, err := defaulted.Diff()
		return []byte(printableLines(diff)), err
	case f.format == "json":
		return defaulted.JSON()
	default:
		return defaulted.YAML()
	}
}
