package check

import (
	"context"
	"errors"
	"path/filepath"
	"slices"

	"github.com/trellis/trellis/internal/fetch"
	"github.com/trellis/trellis/internal/load/remote"
	"github.com/trellis/trellis/internal/load/workspace"
	"github.com/trellis/trellis/internal/pipeline"
)

// FetchOptions say how [Checker.Fetch] treats the lock.
type FetchOptions struct {
	// Frozen downloads only what is pinned, writes no lock, and fails for each source that would change it.
	Frozen bool
	// Update downloads all that is needed again, and moves the pins.
	Update bool
	// Since, if set, is a revision as [Checker.Since] takes it. What the lock pinned then is downloaded too.
	Since string
	// Progress, if set, is told of each download that has ended, one at a time.
	Progress func(Download)
}

// Download is one that has ended.
type Download struct {
	// Source names it, without credentials.
	Source string
	// Absent says that a catalogue lacks the schema, which is no failure.
	Absent, Failed bool
	// Done counts this one too. Total grows as more turns out to be needed.
	Done, Total int
}

// Fetched is what a fetch has done.
type Fetched struct {
	// Pinned counts the sources in the lock, and Absent those of them that their server does not have.
	Pinned, Absent int
	Downloaded     int
	// Added, Moved and Dropped count the changes of the lock.
	Added, Moved, Dropped int
	// Spared counts the pins that nothing has asked for, and that stay since not everything could be read or rendered.
	Spared int
	// Incomplete says that not everything could be read or rendered, so that more sources may be needed.
	Incomplete bool
}

// Fetch downloads what an input needs into Options.Store, and pins it in .trellis.lock. It is the only method that uses
// the network. If some sources fail, the others are still pinned, and both a result and an error are returned; the
// error has a line for each. Without a result, the lock is as it was.
func (c *Checker) Fetch(ctx context.Context, input Input, options FetchOptions) (*Fetched, error) {
	switch {
	case c.options.Store == "":
		return nil, errors.New("a fetch needs Options.Store")
	case options.Frozen && options.Update:
		return nil, errors.New("a fetch cannot be frozen and update the lock")
	case !options.Frozen && (c.options.FS != nil || input.Revision != ""):
		return nil, errors.New("the lock of an FS or a revision cannot be written, so the fetch must be frozen")
	}
	request, release, err := c.localRequest(ctx, input)
	if err != nil {
		return nil, err
	}
	defer release()
	job := fetch.Job{Frozen: options.Frozen, Update: options.Update, Progress: options.tell}
	job.IsWhole = slices.ContainsFunc(input.Paths, func(path string) bool {
		return workspace.Contains(c.files.RealPath(path), filepath.Dir(c.lockFile()))
	})
	outcome, err := c.runFetch(ctx, request, job)
	if err != nil {
		return nil, err
	}
	fetched := fetchedOf(outcome)
	if options.Since != "" {
		past, err := c.fetchPast(ctx, input, options)
		if err != nil {
			return fetched, errors.Join(append(outcome.Failures, err)...)
		}
		fetched.Downloaded += past.Downloaded
		outcome.Failures = append(outcome.Failures, past.Failures...)
	}
	return fetched, errors.Join(outcome.Failures...)
}

// runFetch completes a job, and does it.
func (c *Checker) runFetch(ctx context.Context, request pipeline.Request, job fetch.Job) (_ *fetch.Outcome, err error) {
	job.LockFile, job.Git, job.Helm = c.lockFile(), c.options.Git, c.options.Helm
	job.Lock = c.lockReader(request.Files)
	if job.Store, err = c.store(); err != nil {
		return nil, err
	}
	if job.Survey, err = c.stages.Survey(ctx, &request); err != nil {
		return nil, err
	}
	job.Files = request.Files
	return fetch.Run(ctx, job)
}

// fetchPast downloads what the earlier side of a comparison has pinned.
func (c *Checker) fetchPast(ctx context.Context, input Input, options FetchOptions) (*fetch.Outcome, error) {
	request, base, release, err := c.comparison(ctx, input, workspace.Span{Since: options.Since})
	if err != nil {
		return nil, err
	}
	defer release()
	if base.Repins == nil {
		return &fetch.Outcome{}, nil
	}
	request.Files = base.Change.Before
	request.Paths = request.Files.Present(request.Paths)
	return c.earlier(base.Change).runFetch(ctx, request, fetch.Job{Frozen: true, IsPast: true, Progress: options.tell})
}

func (o FetchOptions) tell(done, total int, source remote.Key, err error) {
	if o.Progress != nil {
		absent := errors.Is(err, remote.ErrAbsent)
		o.Progress(Download{Source: source.String(), Absent: absent, Failed: err != nil && !absent, Done: done, Total: total})
	}
}

func fetchedOf(outcome *fetch.Outcome) *Fetched {
	fetched := &Fetched{Pinned: len(outcome.After), Downloaded: outcome.Downloaded, Spared: outcome.Spared}
	fetched.Incomplete = !outcome.IsComplete
	for key, pin := range outcome.After {
		if old, wasPinned := outcome.Before[key]; !wasPinned {
			fetched.Added++
		} else if old != pin {
			fetched.Moved++
		}
		if pin.Absent {
			fetched.Absent++
		}
	}
	fetched.Dropped = len(outcome.Before) + fetched.Added - len(outcome.After)
	return fetched
}
