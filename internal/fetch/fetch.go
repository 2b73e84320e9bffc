// Package fetch downloads what a repository needs, and pins it. It is the only package that uses the network.
package fetch

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/trellis/trellis/internal/load/remote"
	"github.com/trellis/trellis/internal/load/workspace"
)

const (
	mostRounds  = 40
	mostSources = 5000
	atOnce      = 8
)

// Job is one fetch.
type Job struct {
	Files *workspace.Workspace
	// Survey goes through the repository, and asks for all that it needs. It reports whether it could read everything.
	// If only schemas are new since the last time, it need not ask for the other sources again.
	Survey func(files *workspace.Workspace, pinned remote.Pinned, onlySchemasAreNew bool) (isComplete bool, err error)
	// IsWhole says that the survey covers all that the lock is for, so that other pins can go.
	IsWhole bool
	// Lock reads the pins, and LockFile is the absolute path to write them to.
	Lock     func() (remote.Lock, error)
	LockFile string
	Store    remote.Store
	// Git and Helm are programs, or empty for none.
	Git, Helm string
	// Frozen downloads only what is pinned. Update takes no notice of the pins.
	Frozen, Update bool
	// IsPast marks a frozen job for an earlier state, whose lock can no longer be made to fit.
	IsPast bool
	// Progress is told of each download that has ended, one at a time. The total grows as more turns out to be needed.
	Progress func(done, total int, source remote.Key, err error)
}

// Outcome is what a fetch has done. Its lists are sorted.
type Outcome struct {
	// Before and After are the pins. With Frozen, After has not been written.
	Before, After remote.Lock
	Downloaded    int
	// Spared counts the pins that nothing has asked for, and that stay since not everything could be read.
	Spared int
	// IsComplete says that everything could be read, so that no source is hidden.
	IsComplete bool
	// Failures each name a source.
	Failures []error
}

// fetching is the state of a job.
type fetching struct {
	Job
	before, pins remote.Lock
	// tried has the error, or nil, of each download.
	tried      map[remote.Key]error
	downloaded int
	download   *downloader
}

// Run repeats the survey and the downloads until nothing is missing. After an error, the lock is as it was.
func Run(ctx context.Context, job Job) (*Outcome, error) {
	before, err := job.Lock()
	if err != nil {
		return nil, err
	}
	f := &fetching{Job: job, before: before, pins: remote.Lock{}, tried: map[remote.Key]error{}}
	if !job.Update {
		maps.Copy(f.pins, before)
	}
	f.download = newDownloader(job)
	defer f.download.client.CloseIdleConnections()
	asked := &recorder{needs: map[remote.Key]need{}}
	onlySchemasAreNew := false
	for range mostRounds {
		copies, files := remote.Open(job.Files, f.pins, job.Store)
		asked.Pinned = copies
		maps.DeleteFunc(asked.needs, func(_ remote.Key, n need) bool { return n.IsSchema || !onlySchemasAreNew })
		isComplete, err := job.Survey(files, asked, onlySchemasAreNew)
		if err != nil {
			return nil, err
		}
		next := f.nextSources(asked.needs)
		if len(asked.needs) > mostSources || len(f.tried)+len(next) > mostSources {
			return nil, fmt.Errorf("the repository needs over %d sources, which is the limit", mostSources)
		}
		if len(next) == 0 {
			return f.conclude(asked.needs, isComplete)
		}
		f.downloadAll(ctx, next)
		onlySchemasAreNew = next[0].IsSchema
		if err := context.Cause(ctx); err != nil {
			return nil, err
		}
	}
	return nil, fmt.Errorf("sources still call for more after %d rounds, which is the limit", mostRounds)
}

// nextSources returns the missing sources that may make the others needless. A chart or a base may bring the CRD that
// a schema would stand in for, and a pinned schema comes before those of later locations.
func (f *fetching) nextSources(needs map[remote.Key]need) []remote.Source {
	var turns [4][]remote.Source
	for _, key := range slices.SortedFunc(maps.Keys(needs), remote.Key.Compare) {
		wanted := needs[key]
		isNew := errors.Is(wanted.lack, remote.ErrNotPinned)
		if _, isTried := f.tried[key]; wanted.lack == nil || isTried || isNew && f.Frozen {
			continue
		}
		turn := 0
		if wanted.IsSchema {
			turn = 2
		}
		if isNew {
			turn++
		}
		turns[turn] = append(turns[turn], wanted.Source)
	}
	for _, sources := range turns {
		if len(sources) > 0 {
			return sources
		}
	}
	return nil
}

func (f *fetching) downloadAll(ctx context.Context, sources []remote.Source) {
	var (
		mutex sync.Mutex
		group errgroup.Group
	)
	group.SetLimit(atOnce)
	pins := maps.Clone(f.pins)
	total := len(f.tried) + len(sources)
	for _, source := range sources {
		group.Go(func() error {
			key := source.Key()
			pin, err := f.download.intoStore(ctx, source, pins[key])
			if ctx.Err() != nil {
				return nil
			}
			mutex.Lock()
			defer mutex.Unlock()
			f.record(key, pin, err)
			if err == nil && pin.Absent {
				err = remote.ErrAbsent
			}
			f.Progress(len(f.tried), total, key, err)
			return nil
		})
	}
	_ = group.Wait() // Each error has been recorded.
}

func (f *fetching) record(key remote.Key, pin remote.Pin, err error) {
	f.tried[key] = err
	if err == nil {
		f.pins[key] = pin
		if !pin.Absent {
			f.downloaded++
		}
	} else if old, wasPinned := f.before[key]; wasPinned {
		f.pins[key] = old
	}
}

// conclude works out the new lock from what the last survey has asked for, and saves it.
func (f *fetching) conclude(needs map[remote.Key]need, isComplete bool) (*Outcome, error) {
	outcome := &Outcome{Before: f.before, After: maps.Clone(f.before), Downloaded: f.downloaded, IsComplete: isComplete}
	for _, key := range slices.SortedFunc(maps.Keys(needs), remote.Key.Compare) {
		if pin, isPinned := f.pins[key]; isPinned {
			outcome.After[key] = pin
		}
		if err := f.tried[key]; err != nil {
			outcome.Failures = append(outcome.Failures, fmt.Errorf("%s: %w", key, err))
		} else if lack := needs[key].lack; lack != nil && !f.IsPast {
			outcome.Failures = append(outcome.Failures, fmt.Errorf("%s: %w%s", key, lack, f.frozenAdvice()))
		}
	}
	// What has failed, or could not be read, may be what needs the other pins.
	mayPrune := f.IsWhole && len(outcome.Failures) == 0
	for _, key := range f.before.Keys() {
		switch _, isNeeded := needs[key]; {
		case isNeeded || !mayPrune:
		case !isComplete && !f.Update:
			outcome.Spared++
		case f.Frozen:
			outcome.Failures = append(outcome.Failures,
				fmt.Errorf("%s: it is pinned, but nothing needs it%s", key, f.frozenAdvice()))
		default:
			delete(outcome.After, key)
		}
	}
	if f.Frozen || maps.Equal(outcome.Before, outcome.After) {
		return outcome, nil
	}
	return outcome, f.saveLock(outcome.After)
}

func (f *fetching) frozenAdvice() string {
	if !f.Frozen {
		return ""
	}
	return "; run trellis fetch without --frozen, and commit the lock"
}
