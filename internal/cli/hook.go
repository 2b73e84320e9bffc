package cli

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/trellis/trellis/check"
	"github.com/trellis/trellis/internal/load/remote"
	"github.com/trellis/trellis/internal/output/report"
	"github.com/trellis/trellis/internal/settings"
)

const nothingChecked = "coverage/nothing-checked"

// runHook checks the whole repository if the change can affect files that it does not name, and otherwise the files
// passed. To that it adds the new errors that the change causes anywhere.
func (f *checkFlags) runHook(command *cobra.Command, paths []string) error {
	// Outside a repository, git diff would answer with its usage.
	up, err := git(command.Context(), "rev-parse", "--show-cdup")
	if err != nil {
		return err
	}
	commit := check.Commit{Root: filepath.Clean(strings.TrimSpace(up)), Since: "HEAD"}
	if from := f.Getenv("PRE_COMMIT_FROM_REF"); from != "" && f.Getenv("PRE_COMMIT_TO_REF") != "" {
		commit.Since = from
	}
	changes, err := f.gitChanges(command.Context())
	if f.reachesOtherFiles(changes) {
		paths = []string{commit.Root}
	}
	if err != nil || len(paths) == 0 {
		return err
	}
	if err := f.allowNoObjects(); err != nil {
		return err
	}
	return f.check(command, paths, func(c *check.Checker, ctx context.Context, in check.Input) (*check.Result, error) {
		result, err := c.CheckCommit(ctx, in, commit)
		if lacking, lacksHistory := errors.AsType[*check.HistoryError](err); lacksHistory {
			if !lacking.IsFirstCommit() {
				printLines(f.Stderr, "trellis: the change itself is not judged: "+report.Printable(lacking.Error()))
			}
			return c.Check(ctx, in)
		}
		if err == nil && commit.Since == "HEAD" {
			result = sparingUnmerged(ctx, result)
		}
		return result, err
	})
}

// sparingUnmerged makes warnings of the errors about a change to a file that the branch has changed before, since that
// earlier state may never have been deployed.
func sparingUnmerged(ctx context.Context, result *check.Result) *check.Result {
	for i := range result.Findings {
		if found := &result.Findings[i]; strings.HasPrefix(found.Rule, "change/") {
			// Without a default branch to go by, the last commit counts as deployed.
			earlier, _ := git(ctx, "--literal-pathspecs", "rev-list", "-1", "origin/HEAD..HEAD", "--", found.File)
			if earlier != "" {
				found.Severity = check.Warning
			}
		}
	}
	result.Summary = result.Summary.Counting(result.Findings)
	return result
}

// gitChanges returns a status and a name for each file, each ended by a zero byte. It compares what pre-commit does.
func (f *checkFlags) gitChanges(ctx context.Context) (string, error) {
	diff := func(what ...string) (string, error) {
		// Without detection, a rename is a deletion and an addition.
		options := []string{"diff", "--name-status", "--no-renames", "--no-relative", "--no-ext-diff", "-z"}
		return git(ctx, slices.Concat(options, what, []string{"--"})...)
	}
	from, to := f.Getenv("PRE_COMMIT_FROM_REF"), f.Getenv("PRE_COMMIT_TO_REF")
	if from == "" || to == "" {
		return diff("--staged")
	}
	if changes, err := diff("--end-of-options", from+"..."+to); err == nil {
		return changes, nil
	}
	// There is no merge base, as in a shallow clone.
	return diff("--end-of-options", from+".."+to)
}

func (f *checkFlags) reachesOtherFiles(changes string) bool {
	namedSettings := filepath.ToSlash(filepath.Clean(f.options.SettingsFile))
	fields := strings.Split(changes, "\x00")
	for i := 0; i+1 < len(fields); i += 2 {
		status, name := fields[i], fields[i+1]
		isSettings := path.Base(name) == settings.FileName || name == namedSettings
		if status == "D" || isSettings || path.Base(name) == remote.LockName {
			return true
		}
	}
	return false
}

// allowNoObjects lets a commit through in a repository that has no manifests yet, or none any more.
func (f *checkFlags) allowNoObjects() error {
	builtIn, err := check.New(check.Options{})
	if err == nil && slices.Contains(builtIn.Names(), nothingChecked) {
		f.options.Disable = append(f.options.Disable, nothingChecked)
	}
	return err
}

// git passes the environment on, since `git commit --all` names its own index there.
func git(ctx context.Context, args ...string) (string, error) {
	command := exec.CommandContext(ctx, "git", args...)
	// A partial clone would otherwise fetch what it lacks. Unlike protocol.allow, this outweighs the user's settings.
	command.Env = append(command.Environ(), "GIT_ALLOW_PROTOCOL=")
	output, err := command.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		err = errors.New(strings.TrimSpace(string(exit.Stderr)))
	}
	if err != nil {
		return "", fmt.Errorf("--hook: git %s: %w", args[0], err)
	}
	return string(output), nil
}
