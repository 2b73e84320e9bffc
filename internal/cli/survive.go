package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/trellis/trellis/check"
	"github.com/trellis/trellis/check/result"
	"github.com/trellis/trellis/internal/settings"
)

type surviveFlags struct {
	shared
	format       string
	nodesPerZone int
	require      []string
}

func surviveCommand(process *Process) *cobra.Command {
	f := surviveFlags{shared: shared{Process: process}}
	command := &cobra.Command{
		Use:   "survive [PATH...]",
		Short: "Show what each workload survives: a lost node or zone, a drain, a rollout",
		Example: "  trellis survive --format html > survive.html\n" +
			"  trellis survive --zones a,b --require node,drain overlays/prod",
		RunE: f.run,
	}
	f.addInputFlags(command)
	choices(command, &f.format, "format", "output `format`: text, json or html (default: text)",
		check.SurvivalFormats()...)
	flags := command.Flags()
	flags.IntVar(&f.nodesPerZone, "nodes-per-zone", 3, "the `number` of nodes that each zone is assumed to have")
	flags.StringSliceVar(&f.require, "require", nil,
		"fail unless every workload survives these `scenarios`: node, zone, drain, rollout")
	completions := cobra.FixedCompletions(result.ScenarioNames(), cobra.ShellCompDirectiveNoFileComp)
	cobra.CheckErr(command.RegisterFlagCompletionFunc("require", completions))
	return command
}

// addInputFlags takes those of check that decide what is deployed. No policy runs.
func (f *surviveFlags) addInputFlags(command *cobra.Command) {
	ofCheck := &cobra.Command{}
	f.addRepositoryFlags(ofCheck)
	for _, name := range []string{
		"config", "profile", "kubernetes-version", "gardener-version", "namespace", "zones", "failure-tolerance",
		"context", "baseline",
	} {
		command.Flags().AddFlag(ofCheck.Flags().Lookup(name))
	}
}

func (f *surviveFlags) validate(command *cobra.Command) error {
	if err := settings.OneOf(f.format, check.SurvivalFormats()...); err != nil {
		return fmt.Errorf("--format: %w", err)
	}
	if f.nodesPerZone < 1 {
		return errors.New("--nodes-per-zone: a zone needs at least one node")
	}
	// An unset variable in a script must not turn the requirement off.
	if command.Flags().Changed("require") && len(f.require) == 0 || slices.Contains(f.require, "") {
		return errors.New("--require: name some of " + strings.Join(result.ScenarioNames(), ", "))
	}
	for _, name := range f.require {
		if err := settings.OneOf(name, result.ScenarioNames()...); err != nil {
			return fmt.Errorf("--require: %w", err)
		}
	}
	return nil
}

func (f *surviveFlags) run(command *cobra.Command, paths []string) error {
	if err := f.validate(command); err != nil {
		return err
	}
	progress := f.showProgress(&f.options)
	defer progress.stop()
	checker, err := f.checker(command)
	if err != nil {
		return err
	}
	input := f.input(paths)
	input.OmitExcerpts = f.format != "html"
	survival, err := checker.Survive(command.Context(), input, f.nodesPerZone)
	progress.stop()
	if err != nil {
		return err
	}
	err = survival.Write(f.Stdout, check.Style{Format: f.format, Colour: f.wantsColour(f.Stdout)})
	return cmp.Or(err, f.requirement(survival))
}

// requirement says on standard error why --require is not met, since the output may go to a file.
func (f *surviveFlags) requirement(survival *check.Survival) error {
	if len(f.require) == 0 {
		return nil
	}
	unmet := survival.Unmet(f.require...)
	if len(unmet) == 0 {
		return nil
	}
	printLines(f.Stderr, "--require "+strings.Join(f.require, ",")+" is not met: "+strings.Join(unmet, "; ")+".")
	return errFindings
}
