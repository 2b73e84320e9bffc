package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/trellis/trellis/internal/admit"
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/output/redact"
	"github.com/trellis/trellis/internal/output/report"
	"github.com/trellis/trellis/internal/pipeline"
	"github.com/trellis/trellis/internal/settings"
)

type defaultFlags struct {
	shared
	format string
	diff   bool
}

func defaultCommand() *cobra.Command {
	var f defaultFlags
	command := &cobra.Command{
		Use:   "default FILE",
		Short: "Print a configuration with its defaults, or manifests as Gardener's HA webhook would admit them",
		Args:  oneArgument,
		RunE:  f.run,
	}
	f.addTargetFlags(command)
	choices(command, &f.format, "format", "output `format`: yaml or json (default: yaml)", "yaml", "json")
	command.Flags().BoolVar(&f.diff, "diff", false, "show only what defaulting changes")
	return command
}

func (f *defaultFlags) run(command *cobra.Command, args []string) error {
	if err := settings.OneOf(f.format, "yaml", "json"); err != nil {
		return fmt.Errorf("--format: %w", err)
	}
	checker, err := f.checker()
	if err != nil {
		return err
	}
	name := args[0]
	text, _, err := readInput(command, name)
	if err != nil {
		return err
	}
	result, err := checker.Run(command.Context(), pipeline.Input{Paths: []string{name}, Contents: map[string][]byte{name: text}, AsIs: true})
	if err != nil {
		return err
	}
	// The verdict is on the values that are printed. Policies are for `trellis check`.
	findings := slices.DeleteFunc(result.Findings, func(f finding.Finding) bool {
		family, _, _ := strings.Cut(f.Rule, "/")
		return !slices.Contains([]string{"input", "schema", "config", "api"}, family)
	})
	stderr := command.ErrOrStderr()
	if len(findings) > 0 {
		result.Keep(findings)
		if err := report.Write(stderr, "concise", reportOf(checker, result), wantsColour(stderr)); err != nil {
			return err
		}
	}

	objects, err := admit.Stream(text, checker.Settings.Options(checker.Settings.OverridesOf(name), checker.Catalogue).Settings)
	if lost := (*tree.Error)(nil); errors.As(err, &lost) {
		printLines(stderr, fmt.Sprintf("%s:%d: nothing is printed: %s", report.Printable(name), lost.Pos.Line, report.Printable(lost.Message)))
		return errFindings
	} else if err != nil {
		return err
	}
	output, err := f.render(name, objects)
	if err == nil {
		_, err = command.OutOrStdout().Write(output)
	}
	return cmp.Or(err, verdict(checker, findings))
}

func (f *defaultFlags) render(name string, objects []admit.Object) ([]byte, error) {
	format := admit.YAML
	if f.format == "json" && !f.diff {
		format = admit.JSON
	}
	written, defaulted := make([]*tree.Node, len(objects)), make([]*tree.Node, len(objects))
	for i, object := range objects {
		written[i], defaulted[i] = object.Before, object.After
	}
	after, err := format(defaulted)
	if err != nil || !f.diff {
		return after, err
	}
	before, err := format(written)
	if err != nil {
		return nil, err
	}
	name = report.Printable(name)
	diff, err := redact.Diff(name, name+" (defaulted)", before, after)
	return []byte(printableLines(diff)), err
}
