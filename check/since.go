package check

import (
	"context"
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/load/remote"
	"github.com/trellis/trellis/internal/load/workspace"
	"github.com/trellis/trellis/internal/pipeline"
	"github.com/trellis/trellis/internal/settings"
	"github.com/trellis/trellis/internal/validate/location"
)

// HistoryError says that git cannot give the earlier state, and what to do about it.
type HistoryError struct {
	cause error
}

func (e *HistoryError) Error() string { return e.cause.Error() }

// IsFirstCommit reports whether the repository has no commit yet.
func (e *HistoryError) IsFirstCommit() bool { return errors.Is(e.cause, workspace.ErrNoCommit) }

// Since returns the findings that an input has and did not have where it branched off a git revision, wherever they
// stand, and those of the change rules. The earlier state is judged by its own settings and lock. It runs git, and
// fails as [Checker.Check] does, or with a [*HistoryError].
func (c *Checker) Since(ctx context.Context, input Input, revision string) (*Result, error) {
	request, base, release, err := c.comparison(ctx, input, workspace.Span{Since: revision})
	if err != nil {
		return nil, err
	}
	defer release()
	report, err := c.stages.Since(ctx, request, base)
	if err != nil {
		return nil, err
	}
	result := c.resultOf(report)
	result.since = revision
	return result, nil
}

// Commit is what a hook is asked about.
type Commit struct {
	// Root is the repository's folder. Since is the revision with which its staged files are compared.
	Root, Since string
}

// CheckCommit is [Checker.Check], with the new errors that the staged files cause anywhere in the repository.
func (c *Checker) CheckCommit(ctx context.Context, input Input, commit Commit) (*Result, error) {
	files := input.Paths
	input.Paths = []string{commit.Root}
	request, base, release, err := c.comparison(ctx, input, workspace.Span{Since: commit.Since, OnlyStaged: true})
	if err != nil {
		return nil, err
	}
	defer release()
	ofFiles, since, err := c.stages.Commit(ctx, request, base, files)
	if err != nil {
		return nil, err
	}
	// A staged file that the hook is not given is one that the user has left out.
	isLeftOut := func(file string) bool {
		holds := func(path string) bool { return workspace.Contains(c.files.RealPath(path), c.files.RealPath(file)) }
		return base.Change.Touches(file) && !slices.ContainsFunc(files, holds)
	}
	return c.resultOf(ofFiles.With(slices.DeleteFunc(since.Findings, func(f Finding) bool {
		return f.Severity != Error || isLeftOut(f.File)
	}))), nil
}

func (c *Checker) comparison(
	ctx context.Context, input Input, span workspace.Span,
) (request pipeline.Request, base pipeline.Base, release func(), err error) {
	switch {
	case span.Since == "":
		return request, base, nil, errors.New("the revision to compare with is empty; name one, such as origin/main")
	case c.options.FS != nil || len(input.Paths) == 0 || len(input.Objects) > 0 || slices.Contains(input.Paths, Stdin):
		return request, base, nil, errors.New("only files and folders of a git repository have an earlier state; name those")
	}
	texts := input.Files
	input.Files = nil
	request, releaseRequest, err := c.localRequest(ctx, input)
	if err != nil {
		return request, base, nil, err
	}
	span.Paths, span.Until = input.Paths, input.Revision
	if base.Change, err = workspace.Compare(ctx, request.Files, span); err != nil {
		releaseRequest()
		return request, base, nil, &HistoryError{err}
	}
	release = func() {
		base.Change.Close()
		releaseRequest()
	}
	base.Change.Add(slices.Collect(maps.Keys(texts))...)
	request.Files = request.Files.With(texts)
	if err := c.completeBase(&request, &base); err != nil {
		release()
		return request, base, nil, err
	}
	return request, base, release, nil
}

// earlier returns the checker of the state before a change.
func (c *Checker) earlier(change *workspace.Change) *Checker {
	if c.settingsHaveChanged(change) {
		options := c.options
		options.IgnoreBaseline = true
		// Settings that were broken or missing then say nothing of what was accepted, so today's stand in.
		if own, err := newChecker(change.Before, options); err == nil {
			return own
		}
	}
	return &Checker{options: c.options, files: change.Before, stages: c.stages}
}

// completeBase gives each side what its own lock names, and the earlier one its own settings.
func (c *Checker) completeBase(request *pipeline.Request, base *pipeline.Base) error {
	earlier := c.earlier(base.Change)
	if c.settingsHaveChanged(base.Change) {
		base.Checker = earlier.stages
	}
	lock, err := c.lockOf(request.Files)
	if err != nil {
		return err
	}
	// A source that was not pinned then, or only in a lock that cannot be read, is taken to have been what it is now.
	earlierLock := remote.Lock{}
	pinned, _ := earlier.lockOf(earlier.files)
	maps.Copy(earlierLock, lock)
	maps.Copy(earlierLock, pinned)
	if !maps.Equal(lock, earlierLock) {
		base.Repins = func(source remote.Source) bool { return lock[source.Key()] != earlierLock[source.Key()] }
	}
	then := pipeline.Request{Files: earlier.files}
	err = errors.Join(c.addPinned(request, lock), c.addPinned(&then, earlierLock))
	base.Files, base.Remote = then.Files, then.Remote
	return err
}

func (c *Checker) settingsHaveChanged(change *workspace.Change) bool {
	s := c.stages.Settings
	paths := slices.Clone(s.Policies)
	if s.File != "" {
		paths = append(paths, s.File)
	}
	if c.options.FindSettings && c.options.SettingsFile == "" && settings.Nearest(change.Before) != s.File {
		return true
	}
	for _, data := range s.Data {
		_, rest, _ := strings.Cut(data, ":")
		paths = append(paths, data, rest)
	}
	for _, written := range s.SchemaLocations {
		if start, _, isTemplate := strings.Cut(written, "{{"); isTemplate && location.IsPath(written) {
			paths = append(paths, filepath.Dir(start))
		} else if location.IsPath(written) {
			paths = append(paths, written)
		}
	}
	return slices.ContainsFunc(paths, func(path string) bool { return path != "" && change.Touches(path) })
}
