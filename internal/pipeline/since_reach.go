package pipeline

import (
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load"
	"github.com/trellis/trellis/internal/load/render"
	"github.com/trellis/trellis/internal/relate/revision"
)

// reach is how far a change is known to go beyond the sources that have a changed file. It only grows.
type reach struct {
	// all is for new settings or another CRD, and plain for a plain object that others may see differently.
	all, plain bool
	charts     wantedCharts
	// followedWith tells whether the clusters have been worked out with the charts that are wanted now.
	followedWith int
}

// chartPlace is a namespace of a landscape. An empty part stands for any.
type chartPlace struct {
	landscape, namespace string
}

var everywhere chartPlace

func placeOfChart(job render.Job) chartPlace {
	return chartPlace{job.Landscape, job.Target.Namespace}
}

// wantedCharts says where the unchanged charts of clusters must be rendered. It is safe for concurrent use.
type wantedCharts struct {
	mutex  sync.Mutex
	places []chartPlace
}

func (w *wantedCharts) has(place chartPlace) bool {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return slices.ContainsFunc(w.places, func(wanted chartPlace) bool {
		return wanted == everywhere || wanted == place || wanted == chartPlace{landscape: place.landscape}
	})
}

func (w *wantedCharts) want(place chartPlace) {
	if !w.has(place) {
		w.mutex.Lock()
		defer w.mutex.Unlock()
		w.places = append(w.places, place)
	}
}

func (w *wantedCharts) size() int {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return len(w.places)
}

// sourceName is the same for a source that both sides have in the same role.
func sourceName(source load.Source) string {
	if source.Renderer != nil {
		return render.Job{Source: source.Renderer}.Key()
	}
	return keyOfUnit(source)
}

// narrowed returns a side's inputs with all that the change does not reach as context.
func (c *comparison) narrowed(s *side) load.Inputs {
	if c.reach.all {
		return s.followed
	}
	untouched := map[string]int{}
	for _, either := range []*side{c.then, c.now} {
		for _, source := range slices.Concat(either.followed.Apart, either.followed.Plain) {
			mayBeRepinned := c.Repins != nil && either.followed.MayFetch(source)
			if !mayBeRepinned && !slices.ContainsFunc(either.followed.OriginsOf(either.Files, source), c.Change.Touches) {
				untouched[sourceName(source)]++
			}
		}
	}
	return s.followed.Only(s.Files, func(source load.Source) bool {
		return untouched[sourceName(source)] < 2 || source.Renderer == nil && c.reach.plain
	})
}

// widenByObjects reports whether the changed objects can bear on something that has not been loaded.
func (c *comparison) widenByObjects() (isWider bool) {
	needsEverything := c.Repins != nil && len(c.now.locations) > 0
	needsPlain := c.now.own != nil && c.now.own.Combines()
	charts := c.reach.charts.size()
	for _, pair := range c.changedPairs() {
		place := chartPlace{}
		looksAlike := pair.Before != nil && pair.After != nil &&
			reflect.DeepEqual(c.of[pair.Before].summary, c.of[pair.After].summary)
		for _, o := range sidesOf(pair) {
			needsEverything = needsEverything || c.of[o].verdict().Definition != nil
			needsPlain = needsPlain || o.Scope == "" && !looksAlike
			if place.landscape = o.Landscape; looksAlike {
				place.namespace = o.Namespace
			}
			if o.Landscape != "" && c.now.hasPostponed(place) {
				c.reach.charts.want(place)
			}
		}
	}
	if needsEverything && c.now.hasPostponed(everywhere) {
		c.reach.charts.want(everywhere)
	}
	isWider = needsEverything && !c.reach.all || needsPlain && !c.reach.plain && !c.reach.all
	c.reach.all = c.reach.all || needsEverything
	c.reach.plain = c.reach.plain || needsPlain
	return isWider || c.reach.charts.size() > charts
}

// widenByDefinitions reports whether a chart that was put off may have the CRD that a changed object lacks.
func (c *comparison) widenByDefinitions() bool {
	if !c.now.hasPostponed(everywhere) {
		return false
	}
	for _, pair := range c.changedPairs() {
		if pair.After == nil {
			continue
		}
		m := c.of[pair.After]
		// A tool's own CRDs are installed before it can install any chart.
		isTools := strings.HasSuffix(pair.After.Group, ".toolkit.fluxcd.io")
		if kind := m.verdict().kind; m.verdict().Custom && !isTools &&
			len(c.now.links.definitions.Nearest(kind, m.scope, m.doc.unit.place)) == 0 {
			c.reach.charts.want(everywhere)
			return true
		}
	}
	return false
}

func (s *side) hasPostponed(at chartPlace) bool {
	for _, value := range s.renderings.Range {
		made := value.(*rendering)
		if place := placeOfChart(made.job); made.Postponed && !s.charts.has(place) &&
			(at == everywhere || at == place || at == chartPlace{landscape: place.landscape}) {
			return true
		}
	}
	return false
}

// changedPairs leaves out the objects that are written alike in the same place.
func (c *comparison) changedPairs() []revision.Pair {
	return slices.DeleteFunc(slices.Clone(c.pairs), func(p revision.Pair) bool {
		return p.Before != nil && p.After != nil && p.Before.ID == p.After.ID && p.Before.File == p.After.File &&
			p.Before.Scope == p.After.Scope && tree.Equal(p.Before.Root(), p.After.Root())
	})
}

func sidesOf(p revision.Pair) []*revision.Object {
	return slices.DeleteFunc([]*revision.Object{p.Before, p.After}, func(o *revision.Object) bool { return o == nil })
}
