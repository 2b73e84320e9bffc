package pipeline

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/trellis/trellis/internal/load"
	"github.com/trellis/trellis/internal/load/remote"
	"github.com/trellis/trellis/internal/load/workspace"
	"github.com/trellis/trellis/internal/output/account"
)

// Base is the earlier state with which a request is compared.
type Base struct {
	Change *workspace.Change
	// Checker has its own settings. It is nil if nothing that they consist of has changed.
	Checker *Checker
	// Files are those of the change, with what was fetched.
	Files  *workspace.Workspace
	Remote remote.Pinned
	// Repins, if set, reports whether the two locks differ on a source.
	Repins func(remote.Source) bool
}

// comparison is the two runs of one.
type comparison struct {
	Base
	then, now *side
	reach     reach
	// members has what is known of the objects that the two sides do not share.
	members
}

// side is one of the runs.
type side struct {
	*run
	*shared
	selection load.Selection
	// found are all its sources, and followed those with the clusters.
	found, followed load.Inputs
	inputs          *loaded
	links           linked
}

func (c *Checker) compare(ctx context.Context, request Request, base Base) (*comparison, error) {
	if slices.Contains(request.Paths, load.Stdin) {
		return nil, errors.New("standard input has no earlier state; name the files instead")
	}
	earlier, earlierChecker := request, *c
	if base.Checker != nil {
		earlierChecker = *base.Checker
	}
	earlier.Files, earlier.Remote, earlier.Progress = base.Files, base.Remote, nil
	cmp := &comparison{Base: base, now: &side{run: c.start(ctx, request)}}
	cmp.then = &side{run: earlierChecker.start(ctx, earlier)}
	cmp.then.parsed, cmp.then.auditor = cmp.now.parsed, cmp.now.auditor
	if base.Checker == nil {
		cmp.then.profiles, cmp.then.schemas = cmp.now.profiles, cmp.now.schemas
	}
	if base.Repins != nil {
		cmp.then.schemas = earlierChecker.start(cmp.then.ctx, earlier).schemas
	}
	cmp.reach = reach{all: base.Checker != nil, wanted: wantedPlaces{deployments: map[inCluster]bool{}}}
	cmp.share()
	return cmp, nil
}

func (c *comparison) end() {
	c.then.fail(nil)
	c.now.fail(nil)
}

func (c *comparison) err() error {
	return errors.Join(context.Cause(c.now.ctx), c.earlierErr())
}

func (c *comparison) earlierErr() error {
	if context.Cause(c.now.ctx) != nil {
		return nil
	}
	return errors.Join(c.Change.Err(), context.Cause(c.then.ctx))
}

// both does a step of each side. What the earlier one could share, it waits for.
func (c *comparison) both(step func(*side)) {
	done := make(chan struct{})
	c.then.laterIsDone = done
	var earlier sync.WaitGroup
	earlier.Go(func() { step(c.then) })
	step(c.now)
	close(done)
	earlier.Wait()
}

// load starts with what the changed files are part of, and goes on while the changed objects turn out to reach further.
func (c *comparison) load() error {
	if c.reach.followedWith == 0 {
		c.both((*side).findAll)
	}
	for isSettled := false; !isSettled && c.err() == nil; {
		if c.followAgain() {
			continue
		}
		c.both(func(s *side) { s.inputs = s.loadChecked(c.narrowed(s)) })
		c.pair()
		if c.widenByObjects() {
			continue
		}
		c.both(func(s *side) {
			s.inputs.scopes = s.complete(s.inputs)
			s.links = s.link(s.inputs)
		})
		c.pair()
		isSettled = !c.widenByDefinitions()
	}
	return c.err()
}

func (s *side) findAll() {
	s.selection = s.selectInputs()
	if s.isEarlier {
		s.selection.Paths, s.selection.Context = s.Files.Present(s.selection.Paths), s.Files.Present(s.selection.Context)
	}
	var err error
	if s.found, err = load.Find(s.Files, s.selection); err != nil {
		s.fail(err)
	}
}

// followAgain works out the clusters if more of them is wanted than before, and reports whether still more are.
func (c *comparison) followAgain() bool {
	if c.reach.followedWith == c.reach.wanted.count()+1 {
		return false
	}
	c.reach.followedWith = c.reach.wanted.count() + 1
	c.both(func(s *side) { s.followed = s.follow(s.selection, s.found.Clone()) })
	c.wantWhatIsMissed()
	return c.reach.followedWith != c.reach.wanted.count()+1
}

// Since reports what a check finds and did not find in the earlier state, and what is wrong with the change itself.
func (c *Checker) Since(ctx context.Context, request Request, base Base) (*account.Report, error) {
	cmp, err := c.compare(ctx, request, base)
	if err != nil {
		return nil, err
	}
	defer cmp.end()
	if err := cmp.load(); err != nil {
		return nil, err
	}
	return cmp.report()
}

// Commit is for a hook. It checks some files, and returns besides what is new since the base in the request's paths.
func (c *Checker) Commit(
	ctx context.Context, request Request, base Base, files []string,
) (ofFiles, since *account.Report, err error) {
	cmp, err := c.compare(ctx, request, base)
	if err != nil {
		return nil, nil, err
	}
	defer cmp.end()
	// The comparison comes first, since it renders both sides at once.
	if err = cmp.load(); err == nil {
		since, err = cmp.report()
	}
	if err != nil {
		return nil, nil, err
	}
	request.Paths = files
	r := c.start(ctx, request)
	defer r.fail(nil)
	r.reuse, r.reuseInClusters = cmp.now.renderWhole, cmp.now.renderWhole
	r.memo, r.parsed, r.auditor, r.schemas = cmp.now.memo, cmp.now.parsed, cmp.now.auditor, cmp.now.schemas
	inputs, err := r.load()
	if err == nil {
		ofFiles, err = r.report(inputs)
	}
	return ofFiles, since, err
}
