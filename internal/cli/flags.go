package cli

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/trellis/trellis/check"
	"github.com/trellis/trellis/internal/core/rules"
	"github.com/trellis/trellis/internal/policy"
	"github.com/trellis/trellis/internal/settings"
)

// shared are the flags of every command that runs or lists rules.
type shared struct {
	*Process
	options                check.Options
	failOn                 string
	allNamespaces, combine bool
}

func choices(command *cobra.Command, target *string, name, usage string, values ...string) {
	command.Flags().StringVar(target, name, "", usage)
	completions := cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)
	cobra.CheckErr(command.RegisterFlagCompletionFunc(name, completions))
}

func (f *shared) addRuleFlags(command *cobra.Command) {
	flags, o := command.Flags(), &f.options
	o.IgnoreBaseline = true
	flags.StringVar(&o.SettingsFile, "config", "", "settings `file` (default: the nearest "+settings.FileName+")")
	choices(command, &o.Profile, "profile", "rule `profile`: default, strict or gardener", rules.Profiles()...)
	flags.StringSliceVar(&o.Enable, "enable", nil, "turn on `rules`, by ID or glob")
	flags.StringSliceVar(&o.Disable, "disable", nil, "turn off `rules`, by ID or glob")
	flags.StringArrayVar(&o.Policies, "policy", nil, "`folder` or file of your own Rego rules")
	flags.StringSliceVar(&o.PolicyNamespaces, "policy-namespace", nil,
		"run the conftest rules of these `packages` only, by name or glob")
	flags.BoolVar(&f.allNamespaces, "all-namespaces", false,
		"run the conftest rules of every package, also those that another imports")
	flags.StringArrayVar(&o.Data, "data", nil, "`folder` or file of YAML and JSON that your rules read under data")
	flags.BoolVar(&f.combine, "combine", false, "give conftest rules all objects of a scope as one input")
}

func (f *shared) addTargetFlags(command *cobra.Command) {
	f.addRuleFlags(command)
	flags, o := command.Flags(), &f.options
	flags.StringVar(&o.KubernetesVersion, "kubernetes-version", "",
		"Kubernetes `version`, 1.30 to 1.37 (default: the newest)")
	flags.StringVar(&o.GardenerVersion, "gardener-version", "", "Gardener `version`, 1.56 to 1.149 (default: the newest)")
	flags.StringVar(&o.Namespace, "namespace", "", "`namespace` of objects that name none")
	f.addSchemaFlag(command)
	flags.StringSliceVar(&o.Zones, "zones", nil, "the `zones` that workloads run in")
	choices(command, &o.FailureTolerance, "failure-tolerance",
		"`what` workloads must survive: none, node or zone", "none", "node", "zone")
	choices(command, &f.failOn, "fail-on",
		"least `severity` that fails the run: error, warning, note or never (default: error)", failLevels...)
}

func (f *shared) addRepositoryFlags(command *cobra.Command) {
	f.addTargetFlags(command)
	flags, o := command.Flags(), &f.options
	o.IgnoreBaseline = false
	f.addContextFlag(command)
	flags.StringVar(&o.Baseline, "baseline", "", "leave out the findings in this `file`")
}

func (f *shared) addSchemaFlag(command *cobra.Command) {
	command.Flags().StringArrayVar(&f.options.SchemaLocations, "schema-location", nil,
		"`folder`, or template of a path or URL, with the schemas of custom resources")
}

func (f *shared) addContextFlag(command *cobra.Command) {
	command.Flags().StringArrayVar(&f.options.Context, "context", nil,
		"`folder` whose objects are seen but not reported on")
}

var failLevels = []string{"error", "warning", "note", "never"}

// checker lays the flags over the nearest settings.
func (f *shared) checker(command *cobra.Command) (*check.Checker, error) {
	if err := settings.OneOf(f.failOn, failLevels...); err != nil {
		return nil, fmt.Errorf("--fail-on: %w", err)
	}
	options := f.options
	options.FindSettings = true
	options.Helm = "helm"
	options.Git = "git"
	options.Store = f.store()
	options.Pause = f.Pause
	if f.allNamespaces {
		options.PolicyNamespaces = append([]string{policy.AllNamespaces}, options.PolicyNamespaces...)
	}
	if command.Flags().Changed("combine") {
		options.Combine = &f.combine
	}
	return check.New(options)
}

// verdict returns errFindings if any finding is severe enough to fail the run.
func (f *shared) verdict(checker *check.Checker, result *check.Result) error {
	if result.Fails(check.Severity(cmp.Or(f.failOn, checker.Reporting().FailOn, "error"))) {
		return errFindings
	}
	return nil
}

func (f *shared) input(paths []string) check.Input {
	if len(paths) == 0 {
		paths = []string{"."}
	}
	return check.Input{Paths: paths, Stdin: f.Stdin}
}
