package pipeline

import (
	"iter"
	"reflect"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load"
	"github.com/trellis/trellis/internal/load/render"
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

// inCluster is a namespace of a landscape. An empty part stands for any.
type inCluster struct {
	landscape, namespace string
}

var everywhere inCluster

func placeOf(job render.Job) inCluster {
	return inCluster{job.Landscape, job.Source.Describe().Namespace}
}

func (a inCluster) overlaps(b inCluster) bool {
	return a == everywhere || b == everywhere ||
		a.landscape == b.landscape && (a.namespace == b.namespace || a.namespace == "" || b.namespace == "")
}

// wantedPlaces say where the unchanged deployments of clusters must be rendered. They change only between steps.
type wantedPlaces []inCluster

func (w wantedPlaces) has(place inCluster) bool {
	return slices.ContainsFunc(w, place.overlaps)
}

func (w *wantedPlaces) want(place inCluster) {
	if !slices.Contains(*w, place) {
		*w = append(*w, place)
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
	wanted := len(c.reach.wanted)
	places := map[inCluster]bool{}
	var sources []string
	for _, pair := range c.changedPairs() {
		looksAlike := pair.Before != nil && pair.After != nil &&
			reflect.DeepEqual(c.of[pair.Before].summary, c.of[pair.After].summary)
		// Users' own policies may join any field with what is known of the neighbours.
		staysAlone := looksAlike && c.now.own == nil && differsOnlyInVersions(pair.Before.Root(), pair.After.Root())
		for _, o := range sidesOf(pair) {
			needsEverything = needsEverything || c.of[o].verdict().Definition != nil
			needsPlain = needsPlain || o.Scope == "" && !looksAlike
			if o.Group == "source.toolkit.fluxcd.io" {
				sources = append(sources, o.Name)
			}
			switch {
			case staysAlone && o.Kind != "ConfigMap" && o.Kind != "Secret":
			case o.Landscape != "" && looksAlike:
				places[inCluster{o.Landscape, o.Namespace}] = true
			case o.Landscape != "":
				places[inCluster{landscape: o.Landscape}] = true
			}
		}
	}
	for made := range c.postponed() {
		// A release may take its chart from any namespace.
		if len(sources) > 0 && !made.job.Source.Describe().IsChart && made.mentions(sources...) {
			places[placeOf(made.job)] = true
		}
	}
	if needsEverything {
		c.wantIfPostponed(everywhere)
	}
	for place := range places {
		c.wantIfPostponed(place)
	}
	isWider = needsEverything && !c.reach.all || needsPlain && !c.reach.plain && !c.reach.all
	c.reach.all = c.reach.all || needsEverything
	c.reach.plain = c.reach.plain || needsPlain
	return isWider || len(c.reach.wanted) > wanted
}

// differsOnlyInVersions recognises most commits of a GitOps repository. No other object bears on an image or a tag.
func differsOnlyInVersions(before, after *tree.Node) bool {
	if before.Is(tree.String) && after.Is(tree.String) && slices.Contains([]string{"image", "tag", "digest"}, after.Key) {
		return true
	}
	if before.Kind != after.Kind || before.Text != after.Text {
		return false
	}
	return slices.EqualFunc(before.Children, after.Children, func(was, is tree.Node) bool {
		return was.Key == is.Key && differsOnlyInVersions(&was, &is)
	})
}

// widenByDefinitions reports whether something that was put off may have the CRD that a changed object lacks.
func (c *comparison) widenByDefinitions() bool {
	for _, pair := range c.changedPairs() {
		if pair.After == nil {
			continue
		}
		m := c.of[pair.After]
		// Flux's own CRDs are there before it can deploy anything.
		isFluxes := strings.HasSuffix(pair.After.Group, ".toolkit.fluxcd.io")
		if kind := m.verdict().kind; m.verdict().Custom && !isFluxes &&
			len(c.now.links.definitions.Nearest(kind, m.scope, m.doc.unit.place)) == 0 {
			return c.wantIfPostponed(everywhere)
		}
	}
	return false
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
			p.Before.Scope == p.After.Scope && tree.Equal(p.Before.Root(), p.After.Root())
	})
}

func sidesOf(p revision.Pair) []*revision.Object {
	return slices.DeleteFunc([]*revision.Object{p.Before, p.After}, func(o *revision.Object) bool { return o == nil })
}
