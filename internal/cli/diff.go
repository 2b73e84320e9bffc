package cli

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/trellis/trellis/check"
	"github.com/trellis/trellis/internal/settings"
)

type diffFlags struct {
	shared
	format string
}

func diffCommand(process *Process) *cobra.Command {
	f := diffFlags{shared: shared{Process: process}}
	command := &cobra.Command{
		Use:     "diff REV [PATH...]",
		Short:   "Show what changes in the deployed objects since a git revision",
		Example: "  trellis diff HEAD\n  trellis diff origin/main --format markdown",
		RunE:    f.run,
	}
	f.addRepositoryFlags(command)
	choices(command, &f.format, "format", "output `format`: text, markdown or json (default: text)",
		check.DiffFormats()...)
	return command
}

func (f *diffFlags) run(command *cobra.Command, args []string) error {
	if len(args) == 0 {
		return errors.New("usage: " + command.UseLine())
	}
	if err := settings.OneOf(f.format, check.DiffFormats()...); err != nil {
		return fmt.Errorf("--format: %w", err)
	}
	progress := f.showProgress(&f.options)
	defer progress.stop()
	checker, err := f.checker(command)
	if err != nil {
		return err
	}
	style := check.Style{Format: cmp.Or(f.format, "text"), Colour: f.wantsColour(f.Stdout)}
	input := f.input(args[1:])
	input.OmitExcerpts = style.Format != "text"
	diff, err := checker.Diff(command.Context(), input, args[0])
	progress.stop()
	if err != nil {
		return err
	}
	return cmp.Or(diff.Write(f.Stdout, style), f.verdict(checker, diff.Result))
}
