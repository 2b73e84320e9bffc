package pipeline

import (
	"bytes"
	"context"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/trellis/trellis/internal/core/parallel"
	"github.com/trellis/trellis/internal/load"
	"github.com/trellis/trellis/internal/load/gitops"
	"github.com/trellis/trellis/internal/load/remote"
	"github.com/trellis/trellis/internal/load/render"
	"github.com/trellis/trellis/internal/relate/definitions"
)

// shared is what one side of a comparison has rendered and loaded. The earlier side takes from the later one whatever
// has read nothing that has changed, so a unit that both have is known to be the same. It is safe for concurrent use.
type shared struct {
	base   Base
	wanted *wantedPlaces
	// serial numbers its renderings: upwards on the later side, and downwards on the earlier one.
	serial    atomic.Int64
	isEarlier bool
	// later is set for the earlier side, if the settings are the same. Its step is over when laterIsDone is closed.
	later       *shared
	laterIsDone <-chan struct{}
	// renderings maps a job's key to a *rendering, and units the key of a source to a *unit.
	renderings, units sync.Map
	decisions         parallel.Once[attempt, decision]
}

// attempt is a job, by its key, and whether it may be put off.
type attempt struct {
	key         string
	mayPostpone bool
}

// decision tells the earlier side that the later one has finished an attempt, or has found it to be of no use there.
type decision struct {
	isMade   chan struct{}
	announce func()
}

func (s *shared) decisionOn(a attempt) decision {
	return s.decisions.Do(a, func() decision {
		isMade := make(chan struct{})
		return decision{isMade, sync.OnceFunc(func() { close(isMade) })}
	})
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
	return slices.ContainsFunc(r.texts, func(text []byte) bool { return hasAny(text, words...) })
}

func hasAny(text []byte, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return bytes.Contains(text, []byte(word)) })
}

var variableName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`name["']?:.*\$\{`) })

// mayTakeChartFrom reports whether it may hold a release that names one of Flux's sources.
func (r *rendering) mayTakeChartFrom(names []string) bool {
	return !r.job.Source.Describe().IsChart && slices.ContainsFunc(r.texts, func(text []byte) bool {
		isNamed := func(name string) bool { return hasName(text, name) }
		return hasAny(text, "chartRef", "sourceRef") && (slices.ContainsFunc(names, isNamed) || variableName().Match(text))
	})
}

// hasName passes over a name that is only the start of a longer one, or of a key's prefix.
func hasName(text []byte, name string) bool {
	for _, rest := range bytes.Split(text, []byte(name))[1:] {
		if len(rest) == 0 || bytes.IndexByte([]byte(" \t\r\n\"',}"), rest[0]) >= 0 {
			return true
		}
	}
	return false
}

// mayBringAnything holds for a chart, since its CRDs are not among its texts, and for the release of a fetched one,
// which shows only once that has been built.
func (r *rendering) mayBringAnything() bool {
	return r.job.Source.Describe().IsChart || r.job.Target.Remote != nil && r.mentions("HelmRelease")
}

func (r *rendering) mayBring(kinds ...string) bool {
	return r.mayBringAnything() || r.mentions(kinds...)
}

// mayDefine reports whether it may bring one of the CRDs.
func (r *rendering) mayDefine(wish definitions.Wish) bool {
	return r.mayBringAnything() || slices.ContainsFunc(r.texts, wish.Wants)
}

// mayLeadFurther reports whether its objects may have other files of the repository deployed.
func (r *rendering) mayLeadFurther() bool {
	return r.mentions("kustomize.toolkit.fluxcd.io/v", "argoproj.io/v", "fluxcd.controlplane.io/v",
		"GitRepository", "ExternalArtifact", "ArtifactGenerator", "HelmChart")
}

func (c *comparison) share() {
	c.now.shared = &shared{base: c.Base, wanted: &c.reach.wanted}
	c.then.shared = &shared{base: c.Base, wanted: &c.reach.wanted, isEarlier: true}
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
	announce := s.decisionOn(attempt{key, mayPostpone}).announce
	defer announce()
	if own := find(s); own != nil {
		return own
	}
	if s.later != nil {
		select {
		case <-s.later.decisionOn(attempt{key, mayPostpone}).isMade:
		case <-s.laterIsDone:
		}
		if same := find(s.later); same != nil && !same.differs.Load() {
			same.isTaken.Store(true)
			return same
		}
	}
	made := &rendering{job: job}
	noteDifference := func() {
		made.differs.Store(true)
		announce()
	}
	target := job.Target
	target.Files = s.base.Change.Watch(target.Files, noteDifference)
	if s.base.Repins != nil {
		target.Remote = watchedPins{target.Remote, s.base.Repins, noteDifference}
	}
	if mayPostpone {
		target.Postpones = func(texts [][]byte) bool {
			made.texts = texts
			return !made.differs.Load() && !made.mayLeadFurther()
		}
	}
	made.Unit = job.Source.Render(ctx, target)
	if made.Serial = s.serial.Add(1); s.isEarlier {
		made.Serial = -made.Serial
	}
	s.renderings.Store(key, made)
	return made
}

// watchedPins takes note when it is asked for a source on which the two locks differ.
type watchedPins struct {
	pins           remote.Pinned
	repins         func(remote.Source) bool
	noteDifference func()
}

// Lookup implements [remote.Pinned].
func (w watchedPins) Lookup(source remote.Source) (string, error) {
	if w.repins(source) {
		w.noteDifference()
	}
	return render.Target{Remote: w.pins}.Fetched(source)
}

// wantWhatIsMissed asks for the deployments that were put off although the other side has them otherwise or not at all,
// and for those that may have what another has looked for in vain.
func (c *comparison) wantWhatIsMissed() {
	type missed struct {
		at   inCluster
		kind string
	}
	asked := map[missed]bool{}
	for _, s := range []*side{c.then, c.now} {
		for made := range s.all() {
			if made.Postponed && !made.isTaken.Load() {
				c.reach.wanted.want(placeOf(made.job))
			}
			for _, miss := range made.job.Misses {
				at := inCluster{landscape: made.job.Landscape, namespace: miss.Namespace}
				// A generator has the kind's name with a small letter.
				mayMake := func(other *rendering) bool { return other.mentions(miss.Kind[1:]) }
				if !made.Postponed && !asked[missed{at, miss.Kind}] {
					asked[missed{at, miss.Kind}] = true
					c.wantThose(at, mayMake)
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
	done, isRendered := source.Renderer.(render.Done)
	if s.later != nil && (isRendered && done.Unit.Serial >= 0 || !isRendered && !s.base.Change.Touches(source.Name)) {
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
