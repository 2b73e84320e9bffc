package pipeline

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/trellis/trellis/internal/load"
	"github.com/trellis/trellis/internal/load/remote"
	"github.com/trellis/trellis/internal/load/render"
)

// shared is what one side of a comparison has rendered and loaded. The earlier side takes from the later one whatever
// has read nothing that has changed, so a unit that both have is known to be the same. It is safe for concurrent use.
type shared struct {
	base      Base
	charts    *wantedCharts
	serials   *atomic.Int64
	isEarlier bool
	// later is set for the earlier side, if the settings are the same. Its step is over when laterIsDone is closed.
	later       *shared
	laterIsDone <-chan struct{}
	// renderings maps a job's key to a *rendering, and units the key of a source to a *unit.
	renderings, units sync.Map
}

type rendering struct {
	render.Unit
	job render.Job
	// differs says that the other side would have given it another answer, and isTaken that the other side has it too.
	differs, isTaken atomic.Bool
}

func (c *comparison) share() {
	c.now.shared = &shared{base: c.Base, charts: &c.reach.charts, serials: new(atomic.Int64)}
	c.then.shared = &shared{base: c.Base, charts: &c.reach.charts, serials: c.now.serials, isEarlier: true}
	if c.Base.Checker == nil {
		c.then.later = c.now.shared
	} else {
		c.reach.charts.want(everywhere)
	}
	for _, s := range []*side{c.then, c.now} {
		s.reuse, s.reuseInClusters, s.reuseUnit = s.render, s.render, s.unit
	}
}

// render puts off a chart of a cluster as long as the change is not known to reach it.
func (s *shared) render(ctx context.Context, job render.Job) render.Unit {
	return s.renderingOf(ctx, job, job.IsCostly && !s.charts.has(placeOfChart(job))).Unit
}

func (s *shared) renderWhole(ctx context.Context, job render.Job) render.Unit {
	return s.renderingOf(ctx, job, false).Unit
}

func (s *shared) renderingOf(ctx context.Context, job render.Job, mayPostpone bool) *rendering {
	key := job.Key()
	find := func(in *shared) *rendering {
		if known, isKnown := in.renderings.Load(key); isKnown && (mayPostpone || !known.(*rendering).Postponed) {
			return known.(*rendering)
		}
		return nil
	}
	if own := find(s); own != nil {
		return own
	}
	// An overlay or a chart that stands alone is rendered because it has changed, so there is nothing to wait for.
	if s.later != nil && (job.Landscape != "" || !s.base.Change.Touches(job.Source.Describe().Folder)) {
		<-s.laterIsDone
		if same := find(s.later); same != nil && !same.differs.Load() {
			same.isTaken.Store(true)
			return same
		}
	}
	made := &rendering{job: job}
	target := job.Target
	target.Files = s.base.Change.Watch(target.Files, &made.differs)
	if s.base.Repins != nil {
		target.Remote = watchedPins{target.Remote, s.base.Repins, &made.differs}
	}
	if mayPostpone {
		target.Postpones = func() bool { return !made.differs.Load() }
	}
	made.Unit = job.Source.Render(ctx, target)
	made.Serial = s.serials.Add(1)
	s.renderings.Store(key, made)
	return made
}

// watchedPins sets a flag when it is asked for a source on which the two locks differ.
type watchedPins struct {
	pins    remote.Pinned
	repins  func(remote.Source) bool
	differs *atomic.Bool
}

// Lookup implements [remote.Pinned].
func (w watchedPins) Lookup(source remote.Source) (string, error) {
	if w.repins(source) {
		w.differs.Store(true)
	}
	return render.Target{Remote: w.pins}.Fetched(source)
}

// wantOneSidedCharts asks for those that were put off although the other side has them otherwise, or not at all.
func (c *comparison) wantOneSidedCharts() {
	for _, s := range []*side{c.then, c.now} {
		for _, value := range s.renderings.Range {
			if made := value.(*rendering); made.Postponed && !made.isTaken.Load() {
				c.reach.charts.want(placeOfChart(made.job))
			}
		}
	}
}

// unit loads a source once, if its renderer is [render.Done].
func (s *shared) unit(source load.Source, loadAnew func() *unit) *unit {
	if source.Wanted != nil {
		return loadAnew()
	}
	key := keyOfUnit(source)
	if known, isKnown := s.units.Load(key); isKnown {
		return known.(*unit)
	}
	if s.later != nil && (source.Renderer != nil || !s.base.Change.Touches(source.Name)) {
		<-s.laterIsDone
		if same, isKnown := s.later.units.Load(key); isKnown {
			return same.(*unit)
		}
	}
	loaded := loadAnew()
	s.units.Store(key, loaded)
	return loaded
}

// keyOfUnit tells a rendering by its serial number, and by its problems: what a cluster's review adds to it may differ by side.
func keyOfUnit(source load.Source) string {
	var key strings.Builder
	fmt.Fprintln(&key, source.Name, source.Standing, source.Context)
	done, isRendered := source.Renderer.(render.Done)
	if !isRendered {
		return key.String()
	}
	fmt.Fprintln(&key, done.Describe(), done.Unit.Name, done.Unit.Serial, len(done.Unit.Objects))
	for _, problem := range done.Unit.Problems {
		fmt.Fprintf(&key, "%s %s %s %s:%d", problem.Rule, problem.Severity, problem.Message, problem.File, problem.Line)
	}
	return key.String()
}
