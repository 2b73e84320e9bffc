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

	"github.com/trellis/trellis/check"
	"github.com/trellis/trellis/internal/load/remote"
	"github.com/trellis/trellis/internal/settings"
)

const nothingChecked = "coverage/nothing-checked"

// hookPaths returns what a hook has to check: the whole repository if the change can affect files that it does not
// name, and otherwise the files passed.
func (f *checkFlags) hookPaths(ctx context.Context, passed []string) ([]string, error) {
	changes, err := f.gitChanges(ctx)
	if err != nil {
		return nil, err
	}
	if !f.reachesOtherFiles(changes) {
		return passed, nil
	}
	root, err := git(ctx, "rev-parse", "--show-cdup")
	return []string{filepath.Clean(strings.TrimSpace(root))}, err
}

// gitChanges returns a status and a name for each file, each ended by a zero byte. It compares what pre-commit does.
func (f *checkFlags) gitChanges(ctx context.Context) (string, error) {
	diff := func(what ...string) (string, error) {
		// Without detection, a rename is a deletion and an addition.
		options := []string{"diff", "--name-status", "--no-renames", "--no-relative", "--no-ext-diff", "-z"}
		return git(ctx, slices.Concat(options, what, []string{"--"})...)
	}
	// Outside a repository, git diff would answer with its usage.
	if _, err := git(ctx, "rev-parse", "--git-dir"); err != nil {
		return "", err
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
	// A partial clone would otherwise fetch what it lacks.
	command := exec.CommandContext(ctx, "git", append([]string{"-c", "protocol.allow=never"}, args...)...)
	output, err := command.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		err = errors.New(strings.TrimSpace(string(exit.Stderr)))
	}
	if err != nil {
		return "", fmt.Errorf("--hook: git %s: %w", args[0], err)
	}
	return string(output), nil
}
