package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/rules"
	"github.com/trellis/trellis/internal/output/filter"
	"github.com/trellis/trellis/internal/pipeline"
	"github.com/trellis/trellis/internal/policy"
	"github.com/trellis/trellis/internal/policy/compiled"
	"github.com/trellis/trellis/internal/settings"
)

// shared are the flags of every command that runs or lists rules.
type shared struct {
	layer             settings.Layer
	config            string
	policies, context []string
	baseline, failOn  string

	data, policyNamespaces []string
	allNamespaces, combine bool
	// given tells a flag that is set to false from one that is absent.
	given func(flag string) bool
}

func choices(command *cobra.Command, target *string, name, usage string, values ...string) {
	command.Flags().StringVar(target, name, "", usage)
	cobra.CheckErr(command.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)))
}

func (f *shared) addRuleFlags(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&f.config, "config", "", "settings `file` (default: the nearest "+settings.FileName+")")
	choices(command, &f.layer.Profile, "profile", "rule `profile`: default, strict or gardener", rules.Profiles()...)
	flags.StringSliceVar(&f.layer.Enable, "enable", nil, "turn on `rules`, by ID or glob")
	flags.StringSliceVar(&f.layer.Disable, "disable", nil, "turn off `rules`, by ID or glob")
	flags.StringArrayVar(&f.policies, "policy", nil, "`folder` or file of your own Rego rules")
	flags.StringSliceVar(&f.policyNamespaces, "policy-namespace", nil,
		"run the conftest rules of these `packages` only, by name or glob")
	flags.BoolVar(&f.allNamespaces, "all-namespaces", false,
		"run the conftest rules of every package, also those that another imports")
	flags.StringArrayVar(&f.data, "data", nil, "`folder` or file of YAML and JSON that your rules read under data")
	flags.BoolVar(&f.combine, "combine", false, "give conftest rules all objects of a scope as one input")
	f.given = flags.Changed
}

func (f *shared) addTargetFlags(command *cobra.Command) {
	f.addRuleFlags(command)
	flags := command.Flags()
	flags.StringVar(&f.layer.KubernetesVersion, "kubernetes-version", "", "Kubernetes `version`, 1.30 to 1.37 (default: the newest)")
	flags.StringVar(&f.layer.GardenerVersion, "gardener-version", "", "Gardener `version`, 1.56 to 1.149 (default: the newest)")
	flags.StringVar(&f.layer.Namespace, "namespace", "", "`namespace` of objects that name none")
	flags.StringSliceVar(&f.layer.Zones, "zones", nil, "the `zones` that workloads run in")
	choices(command, &f.layer.FailureTolerance, "failure-tolerance", "`what` workloads must survive: none, node or zone", "none", "node", "zone")
	choices(command, &f.failOn, "fail-on", "least `severity` that fails the run: error, warning, note or never (default: error)", failLevels...)
}

func (f *shared) addRepositoryFlags(command *cobra.Command) {
	f.addTargetFlags(command)
	command.Flags().StringArrayVar(&f.context, "context", nil, "`folder` whose objects are seen but not reported on")
	command.Flags().StringVar(&f.baseline, "baseline", "", "leave out the findings in this `file`")
}

var failLevels = []string{"error", "warning", "note", "never"}

// checker loads the settings, lays the flags over them, and compiles the user's policies.
func (f *shared) checker() (*pipeline.Checker, error) {
	s, err := settings.Load(f.config)
	if err != nil {
		return nil, err
	}
	s.Flags, s.Baseline, s.FailOn = f.layer, cmp.Or(f.baseline, s.Baseline), cmp.Or(f.failOn, s.FailOn, string(finding.Error))
	s.Context = append(s.Context, f.context...)
	if err := f.layPolicyFlags(s); err != nil {
		return nil, err
	}
	if err := settings.OneOf(s.FailOn, failLevels...); err != nil {
		return nil, fmt.Errorf("--fail-on: %w", err)
	}
	return pipeline.New(s, compiled.Engine{})
}

func (f *shared) layPolicyFlags(s *settings.Settings) error {
	s.Policies = append(s.Policies, f.policies...)
	s.Data = append(s.Data, f.data...)
	if f.allNamespaces {
		s.PolicyNamespaces = append([]string{policy.AllNamespaces}, f.policyNamespaces...)
	} else if len(f.policyNamespaces) > 0 {
		s.PolicyNamespaces = f.policyNamespaces
	}
	if f.given("combine") {
		s.Combine = f.combine
	}
	// conftest would read ./policy unasked, so its users may expect rules to run that were never loaded.
	if len(s.Policies) == 0 && (s.Combine || len(s.Data) > 0 || len(s.PolicyNamespaces) > 0) {
		return errors.New("data, policy namespaces and combine are for your own policies; name those with --policy")
	}
	return nil
}

func loadBaseline(checker *pipeline.Checker) error {
	file := checker.Settings.Baseline
	if file == "" {
		return nil
	}
	text, err := os.ReadFile(file)
	if err != nil {
		return fmt.Errorf("baseline: %w", err)
	}
	checker.Baseline, err = filter.ParseBaseline(file, text)
	return err
}

// verdict returns errFindings if any finding is severe enough to fail the run.
func verdict(checker *pipeline.Checker, findings []finding.Finding) error {
	threshold := finding.Severity(checker.Settings.FailOn).Rank()
	for i := range findings {
		if threshold > 0 && findings[i].Severity.Rank() >= threshold {
			return errFindings
		}
	}
	return nil
}

func inputOf(command *cobra.Command, paths []string) pipeline.Input {
	if len(paths) == 0 {
		paths = []string{"."}
	}
	return pipeline.Input{Paths: paths, Stdin: command.InOrStdin()}
}
