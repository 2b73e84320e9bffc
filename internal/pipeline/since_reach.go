package pipeline

import (
	"iter"
	"reflect"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load"
	"github.com/trellis/trellis/internal/load/render"
	"github.com/trellis/trellis/internal/relate"
	"github.com/trellis/trellis/internal/relate/definitions"
	"github.com/trellis/trellis/internal/relate/revision"
)

// reach is how far a change is known to go beyond the sources that have a changed file. It only grows.
type reach struct {
	// all is for new settings or another CRD, and plain for a plain object that others may see differently.
	all, plain bool
	wanted     wantedPlaces
	// followedWith is one more than the number of those with which the clusters were last worked out.
	followedWith int
}

// inCluster is a deployment, by its owner, in a namespace of a landscape. An empty part stands for any.
type inCluster struct {
	landscape, namespace, owner string
}

var everywhere inCluster

func placeOf(job render.Job) inCluster {
	description := job.Source.Describe()
	return inCluster{job.Landscape, description.Namespace, description.Owner}
}

func (a inCluster) overlaps(b inCluster) bool {
	meet := func(a, b string) bool { return a == b || a == "" || b == "" }
	return meet(a.landscape, b.landscape) && meet(a.namespace, b.namespace) && meet(a.owner, b.owner)
}

// wantedPlaces say where the unchanged deployments of clusters must be rendered. They change only between steps.
type wantedPlaces struct {
	// deployments may be as many as a cluster has, and the wider places are few.
	deployments map[inCluster]bool
	wider       []inCluster
}

func (w *wantedPlaces) count() int {
	return len(w.deployments) + len(w.wider)
}

func (w *wantedPlaces) has(deployment inCluster) bool {
	return w.deployments[deployment] || slices.ContainsFunc(w.wider, deployment.overlaps)
}

func (w *wantedPlaces) want(place inCluster) {
	switch {
	case place.owner != "":
		w.deployments[place] = true
	case !slices.Contains(w.wider, place):
		w.wider = append(w.wider, place)
	}
}

// postponed yields the later side's deployments that are still put off.
func (c *comparison) postponed() iter.Seq[*rendering] {
	return func(yield func(*rendering) bool) {
		for made := range c.now.all() {
			if made.Postponed && !c.reach.wanted.has(placeOf(made.job)) && !yield(made) {
				return
			}
		}
	}
}

// wantIfPostponed reports whether anything there has been put off.
func (c *comparison) wantIfPostponed(at inCluster) bool {
	for made := range c.postponed() {
		if at.overlaps(placeOf(made.job)) {
			c.reach.wanted.want(at)
			return true
		}
	}
	return false
}

// wantThose reports whether a deployment there that has been put off passes the test.
func (c *comparison) wantThose(at inCluster, test func(*rendering) bool) bool {
	before := c.reach.wanted.count()
	for made := range c.postponed() {
		if place := placeOf(made.job); at.overlaps(place) && test(made) {
			c.reach.wanted.want(place)
		}
	}
	return c.reach.wanted.count() > before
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
	wanted := c.reach.wanted.count()
	places, weighed := map[inCluster]bool{}, map[inCluster]bool{}
	weighers := c.weighers()
	var sources []string
	for _, pair := range c.changedPairs() {
		looksAlike := pair.Before != nil && pair.After != nil &&
			reflect.DeepEqual(c.of[pair.Before].summary, c.of[pair.After].summary)
		bearing := c.bearingOf(pair, weighers)
		for _, o := range sidesOf(pair) {
			needsEverything = needsEverything || c.of[o].verdict().Definition != nil
			needsPlain = needsPlain || o.Scope == "" && !looksAlike
			if o.Group == "source.toolkit.fluxcd.io" {
				sources = append(sources, o.Name)
			}
			switch {
			case o.Landscape == "":
			case bearing == relate.OnWeighers:
				weighed[inCluster{landscape: o.Landscape, namespace: o.Namespace}] = true
			case bearing == relate.OnNamespace:
				places[inCluster{landscape: o.Landscape, namespace: o.Namespace}] = true
			case bearing == relate.OnCluster:
				places[inCluster{landscape: o.Landscape}] = true
			}
		}
	}
	if len(sources) > 0 {
		c.wantThose(everywhere, func(made *rendering) bool { return made.mayTakeChartFrom(sources) })
	}
	if needsEverything {
		c.wantIfPostponed(everywhere)
	}
	for place := range places {
		c.wantIfPostponed(place)
	}
	for place := range weighed {
		c.wantThose(place, func(made *rendering) bool { return made.mayBring("ResourceQuota", "LimitRange") })
	}
	isWider = needsEverything && !c.reach.all || needsPlain && !c.reach.plain && !c.reach.all
	c.reach.all = c.reach.all || needsEverything
	c.reach.plain = c.reach.plain || needsPlain
	return isWider || c.reach.wanted.count() > wanted
}

// weighers returns the later side's objects that judge what others ask for.
func (c *comparison) weighers() (all []*relate.Summary) {
	for _, s := range c.now.inputs.scopes {
		for _, summary := range s.summaries() {
			if s.landscape != "" && summary.WeighsResources() {
				all = append(all, summary)
			}
		}
	}
	return all
}

func (c *comparison) bearingOf(pair revision.Pair, weighers []*relate.Summary) relate.Bearing {
	if pair.Before == nil || pair.After == nil {
		return relate.OnCluster
	}
	version := func(o *revision.Object) relate.Version {
		return relate.Version{Summary: c.of[o].summary, Root: o.Root()}
	}
	bearing := relate.BearingOf(version(pair.Before), version(pair.After))
	mayWeigh := func(weigher *relate.Summary) bool { return weigher.MayWeigh(c.of[pair.After].summary) }
	if bearing != relate.OnItself && slices.ContainsFunc(weighers, mayWeigh) {
		return relate.OnCluster
	}
	// A deployment may take variables or values from these two.
	if c.now.own != nil || pair.After.Kind == "ConfigMap" || pair.After.Kind == "Secret" {
		return max(bearing, relate.OnNamespace)
	}
	return bearing
}

// widenByDefinitions reports whether something that was put off may have the CRD that a changed object lacks.
func (c *comparison) widenByDefinitions() bool {
	var wish definitions.Wish
	for _, pair := range c.changedPairs() {
		if pair.After == nil {
			continue
		}
		m := c.of[pair.After]
		// Flux's own CRDs are there before it can deploy anything.
		isFluxes := strings.HasSuffix(pair.After.Group, ".toolkit.fluxcd.io")
		if kind := m.verdict().kind; m.verdict().Custom && !isFluxes &&
			len(c.now.links.definitions.Nearest(kind, m.scope, m.doc.unit.place)) == 0 && !slices.Contains(wish.Kinds, kind) {
			wish.Kinds = append(wish.Kinds, kind)
		}
	}
	return !wish.IsEmpty() && c.wantThose(everywhere, func(made *rendering) bool { return made.mayDefine(wish) })
}

// widenForFindings reports whether an overlay was put off, whose objects may be what a finding misses.
func (c *comparison) widenForFindings() bool {
	for made := range c.postponed() {
		if !made.job.Source.Describe().IsChart {
			return c.wantIfPostponed(everywhere)
		}
	}
	return false
}

// changedPairs leaves out the objects that are written alike in the same place.
func (c *comparison) changedPairs() []revision.Pair {
	return slices.DeleteFunc(slices.Clone(c.pairs), func(p revision.Pair) bool {
		return p.Before != nil && p.After != nil && p.Before.ID == p.After.ID && p.Before.File == p.After.File &&
			p.Before.Scope == p.After.Scope && !revision.ChangesHands(p.Before, p.After) &&
			tree.Equal(p.Before.Root(), p.After.Root())
	})
}

func sidesOf(p revision.Pair) []*revision.Object {
	return slices.DeleteFunc([]*revision.Object{p.Before, p.After}, func(o *revision.Object) bool { return o == nil })
}
