package pipeline

import (
	"bytes"
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/trellis/trellis/internal/load"
	"github.com/trellis/trellis/internal/load/gitops"
	"github.com/trellis/trellis/internal/load/remote"
	"github.com/trellis/trellis/internal/load/render"
)

// shared is what one side of a comparison has rendered and loaded. The earlier side takes from the later one whatever
// has read nothing that has changed, so a unit that both have is known to be the same. It is safe for concurrent use.
type shared struct {
	base   Base
	wanted *wantedPlaces
	// isTouched reports whether an overlay or a chart has a changed file.
	isTouched func(render.Source) bool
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
	// texts are what one that may be put off consists of.
	texts [][]byte
	// differs says that the other side would have given it another answer, and isTaken that the other side has it too.
	differs, isTaken atomic.Bool
}

func (r *rendering) mentions(words ...string) bool {
	return slices.ContainsFunc(r.texts, func(text []byte) bool {
		return slices.ContainsFunc(words, func(word string) bool { return bytes.Contains(text, []byte(word)) })
	})
}

// mayLeadFurther reports whether its objects may have other files of the repository deployed.
func (r *rendering) mayLeadFurther() bool {
	return r.mentions("kustomize.toolkit.fluxcd.io/v", "argoproj.io/v", "fluxcd.controlplane.io/v",
		"GitRepository", "ExternalArtifact", "ArtifactGenerator", "HelmChart")
}

func (c *comparison) share() {
	c.now.shared = &shared{base: c.Base, wanted: &c.reach.wanted, serials: new(atomic.Int64)}
	c.then.shared = &shared{base: c.Base, wanted: &c.reach.wanted, serials: c.now.serials, isEarlier: true}
	c.then.isTouched = func(source render.Source) bool {
		return slices.ContainsFunc(c.then.found.OriginsOf(c.then.Files, load.Rendered(source)), c.Change.Touches)
	}
	if c.Checker == nil {
		c.then.later = c.now.shared
	} else {
		c.reach.wanted.want(everywhere)
	}
	c.then.memo, c.now.memo = gitops.NewMemos(c.Change.Touches)
	for _, s := range []*side{c.then, c.now} {
		s.reuse, s.reuseInClusters, s.reuseUnit = s.render, s.render, s.unit
	}
}

// render puts off a deployment of a cluster as long as the change is not known to reach it.
func (s *shared) render(ctx context.Context, job render.Job) render.Unit {
	// Another pin may be for a release that an overlay holds.
	mayPostpone := job.Landscape != "" && (s.base.Repins == nil || job.Source.Describe().IsChart)
	return s.renderingOf(ctx, job, mayPostpone && !s.wanted.has(placeOf(job))).Unit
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
	if s.later != nil && (job.Landscape != "" || !s.isTouched(job.Source)) {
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
		target.Postpones = func(texts [][]byte) bool {
			made.texts = texts
			return !made.differs.Load() && !made.mayLeadFurther()
		}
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

// wantWhatIsMissed asks for the deployments that were put off although the other side has them otherwise or not at all,
// and for those that may have what another has looked for in vain.
func (c *comparison) wantWhatIsMissed() {
	for _, s := range []*side{c.then, c.now} {
		for made := range s.all() {
			if made.Postponed && !made.isTaken.Load() {
				c.reach.wanted.want(placeOf(made.job))
			}
			for _, namespace := range made.job.Misses {
				if !made.Postponed {
					c.wantIfPostponed(inCluster{made.job.Landscape, namespace})
				}
			}
		}
	}
}

func (s *shared) all() iter.Seq[*rendering] {
	return func(yield func(*rendering) bool) {
		s.renderings.Range(func(_, value any) bool { return yield(value.(*rendering)) })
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

// keyOfUnit tells a rendering by its serial number, and by its problems: what a cluster's review adds to it may
// differ by side.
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
