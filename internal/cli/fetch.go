package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/trellis/trellis/check"
	"github.com/trellis/trellis/internal/load/remote"
	"github.com/trellis/trellis/internal/output/report"
)

type fetchFlags struct {
	shared
	fetch check.FetchOptions
}

func fetchCommand(process *Process) *cobra.Command {
	f := fetchFlags{shared: shared{Process: process}}
	command := &cobra.Command{
		Use:   "fetch [PATH...]",
		Short: "Download the bases, charts and schemas that the repository needs, and pin them in " + remote.LockName,
		RunE:  f.run,
	}
	f.addRepositoryFlags(command)
	command.Flags().BoolVar(&f.fetch.Frozen, "frozen", false, "download what is pinned, and fail if the lock would change")
	command.Flags().BoolVar(&f.fetch.Update, "update", false, "download everything again, and move the pins")
	command.Flags().StringVar(&f.fetch.Since, "since", "",
		"also download what the lock pinned at the merge base with this git `revision`")
	command.MarkFlagsMutuallyExclusive("frozen", "update")
	return command
}

func (f *fetchFlags) run(command *cobra.Command, paths []string) error {
	if f.store() == "" {
		return errors.New("there is no cache folder for the store; set TRELLIS_CACHE")
	}
	f.options.IgnoreBaseline = true
	checker, err := f.checker(command)
	if err != nil {
		return err
	}
	ctx, stop := f.CatchInterrupts(command.Context())
	defer stop()
	f.fetch.Progress = f.showDownload
	fetched, err := checker.Fetch(ctx, f.input(paths), f.fetch)
	switch {
	case fetched != nil:
		printLines(f.Stdout, summaryOf(fetched))
	case ctx.Err() != nil:
		return errors.New("interrupted; " + remote.LockName + " is as it was")
	}
	return eachOnItsLine(err)
}

func (f *fetchFlags) showDownload(download check.Download) {
	verb := "fetched"
	if download.Failed {
		verb = "failed"
	} else if download.Absent {
		verb = "absent"
	}
	line := fmt.Sprintf("[%d/%d] %s %s", download.Done, download.Total, verb, download.Source)
	printLines(f.Stderr, report.Printable(line))
}

// eachOnItsLine keeps a line break in a source's name from starting a line of its own.
func eachOnItsLine(err error) error {
	failures, isList := err.(interface{ Unwrap() []error })
	if !isList {
		return err
	}
	var lines []string
	for _, failure := range failures.Unwrap() {
		lines = append(lines, report.Printable(failure.Error()))
	}
	return errors.New(strings.Join(lines, "\ntrellis: "))
}

func summaryOf(fetched *check.Fetched) string {
	summary := plural(fetched.Pinned, "source") + " pinned"
	if fetched.Absent > 0 {
		summary += fmt.Sprintf(" (%d as absent)", fetched.Absent)
	}
	summary += fmt.Sprintf(", %d downloaded. ", fetched.Downloaded)
	if fetched.Added+fetched.Moved+fetched.Dropped == 0 {
		summary += "The lock is unchanged."
	} else {
		summary += fmt.Sprintf("Wrote %s: %d added, %d moved, %d dropped.",
			remote.LockName, fetched.Added, fetched.Moved, fetched.Dropped)
	}
	if fetched.Spared > 0 {
		summary += fmt.Sprintf("\nKept %s that nothing asks for, since not everything could be read or rendered; "+
			"--update keeps none.", plural(fetched.Spared, "pin"))
	} else if fetched.Incomplete {
		summary += "\nNot everything could be read or rendered, so more may be needed; trellis check says why."
	}
	return summary
}
