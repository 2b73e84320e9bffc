package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/trellis/trellis/schemas"
)

func explainCommand(process *Process) *cobra.Command {
	f := shared{Process: process}
	command := &cobra.Command{
		Use:   "explain NAME",
		Short: "Describe a rule, or a field of a configuration or a custom resource",
		Args:  oneArgument,
		ValidArgsFunction: func(command *cobra.Command, _ []string, _ string) ([]string, cobra.ShellCompDirective) {
			checker, err := f.checker(command)
			if err != nil {
				return nil, cobra.ShellCompDirectiveError
			}
			return checker.Names(), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(command *cobra.Command, args []string) error {
			checker, err := f.checker(command)
			if err != nil {
				return err
			}
			text, err := checker.ExplainInRepository(command.Context(), args[0])
			if err == nil {
				_, err = io.WriteString(command.OutOrStdout(), printableLines(text))
			}
			return err
		},
	}
	f.addRuleFlags(command)
	f.addContextFlag(command)
	f.addSchemaFlag(command)
	return command
}

func rulesCommand(process *Process) *cobra.Command {
	f := shared{Process: process}
	command := &cobra.Command{
		Use:   "rules",
		Short: "List the rules, with their severities under the settings and flags",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			checker, err := f.checker(command)
			if err != nil {
				return err
			}
			return checker.WriteRules(command.OutOrStdout())
		},
	}
	f.addRuleFlags(command)
	return command
}

func schemaCommand() *cobra.Command {
	return &cobra.Command{
		Use:       "schema KIND",
		Short:     "Print the JSON Schema of a configuration, or of the settings",
		Args:      oneArgument,
		ValidArgs: schemas.Kinds(),
		RunE: func(command *cobra.Command, args []string) error {
			for _, kind := range schemas.Kinds() {
				if text, _ := schemas.For(kind); strings.EqualFold(kind, args[0]) {
					_, err := command.OutOrStdout().Write(text)
					return err
				}
			}
			return fmt.Errorf("there is no schema for %q, only for %s", args[0], strings.Join(schemas.Kinds(), ", "))
		},
	}
}

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			_, err := fmt.Fprintln(command.OutOrStdout(), "trellis", currentVersion())
			return err
		},
	}
}
