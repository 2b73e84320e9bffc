package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/trellis/trellis/check"
)

func upgradeCommand(process *Process) *cobra.Command {
	f := checkFlags{shared: shared{Process: process}}
	command := &cobra.Command{
		Use:               "upgrade gardener|kubernetes FROM TO [PATH...]",
		Short:             "Say what an upgrade breaks, ignores or defaults differently",
		Example:           "  trellis upgrade gardener 1.120 1.149\n  trellis upgrade kubernetes 1.31 1.36 deploy",
		ValidArgsFunction: completeUpgrade,
		RunE:              f.upgrade,
	}
	f.addRepositoryFlags(command)
	f.addReportFlags(command)
	return command
}

func (f *checkFlags) upgrade(command *cobra.Command, args []string) error {
	if len(args) < 3 {
		return errors.New("usage: " + command.UseLine())
	}
	if flag := args[0] + "-version"; command.Flags().Changed(flag) {
		return fmt.Errorf("--%s: FROM and TO are the versions here, so leave it out", flag)
	}
	upgrade := check.Upgrade{Product: check.Product(args[0]), From: args[1], To: args[2]}
	return f.check(command, args[3:], func(c *check.Checker, ctx context.Context, in check.Input) (*check.Result, error) {
		return c.Upgrade(ctx, in, upgrade)
	})
}

func completeUpgrade(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	switch len(args) {
	case 0:
		return []string{string(check.Gardener), string(check.Kubernetes)}, cobra.ShellCompDirectiveNoFileComp
	case 1, 2:
		return nil, cobra.ShellCompDirectiveNoFileComp
	default:
		return nil, cobra.ShellCompDirectiveDefault
	}
}
