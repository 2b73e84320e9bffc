package pipeline

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/trellis/trellis/internal/core/apply"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/render"
	"github.com/trellis/trellis/internal/relate/revision"
)

// losses returns the findings about data that goes with an object.
func (c *comparison) losses(lookup revision.Lookup) []revision.Loss {
	mayLose := func(p revision.Pair) bool {
		return p.After == nil || p.IsDropped || p.Before != nil && p.Before.Kind == "HelmRelease" ||
			revision.ChangesHands(p.Before, p.After)
	}
	if !slices.ContainsFunc(c.changedPairs(), mayLose) {
		return nil
	}
	aftermath := revision.Aftermath{
		Pairs: c.pairs, Lifecycles: map[revision.Deployment]apply.Lifecycle{}, IsHidden: c.hiddenTest(), Lookup: lookup,
	}
	aftermath.Unchanged = c.objectsOf(c.then, func(s *scope, doc *document, o *object) bool {
		group, kind, _ := o.summary.Identity()
		mayDeploy := group == "argoproj.io" || strings.Contains(group, "fluxcd")
		return s.cluster != "" && c.isShared(doc.unit) && (mayDeploy || revision.MayHoldData(group, kind))
	})
	for _, s := range c.now.inputs.scopes {
		for _, u := range s.rendered() {
			if owner := u.Rendering.Owner; owner != "" {
				aftermath.Lifecycles[revision.Deployment{Landscape: s.landscape, Owner: owner}] = u.Rendering.Lifecycle
			}
		}
	}
	return aftermath.Losses()
}

// gapPlace is a deployment, an overlay or a chart, or with no parts set all plain files.
type gapPlace struct {
	scope, owner string
}

// gap is one cause for which objects may be missing there.
type gap struct {
	gapPlace
	cause string
}

func (s *side) gaps() map[gap]bool {
	gaps := map[gap]bool{}
	for _, in := range s.inputs.scopes {
		for doc := range in.documents() {
			switch rendering := doc.unit.Rendering; {
			case !doc.hidesObjects && !doc.fragment:
			case rendering != nil:
				cause := cmp.Or(doc.problem, &render.Problem{})
				gaps[gap{gapPlace{in.name(), rendering.Owner}, cause.File + cause.Message}] = true
			case !doc.unit.Context:
				gaps[gap{cause: doc.unit.Name}] = true
			}
		}
	}
	return gaps
}

// hiddenTest takes an object to be hidden if something new is left out of its unit, or if the settings now pass over
// its file. Where its whole scope has gone, any new gap may be why.
func (c *comparison) hiddenTest() func(*revision.Object) bool {
	hasNewGap := map[gapPlace]bool{}
	earlier := c.then.gaps()
	for found := range c.now.gaps() {
		if !earlier[found] {
			hasNewGap[found.gapPlace] = true
		}
	}
	return func(o *revision.Object) bool {
		at := gapPlace{}
		if o.IsRendered {
			at = gapPlace{o.Scope, o.Owner}
		}
		isPassedOver := c.Checker != nil && o.Owner == "" && c.now.followed.Excludes(o.File)
		return hasNewGap[at] || isPassedOver || len(hasNewGap) > 0 && !c.persists(o.Scope)
	}
}

// storageLookup finds volumes and storage classes on the earlier side.
func (c *comparison) storageLookup() revision.Lookup {
	type name struct{ scope, kind, name string }
	index := sync.OnceValue(func() map[name]*tree.Node {
		found := map[name]*tree.Node{}
		for _, s := range c.then.inputs.scopes {
			for doc := range s.documents() {
				for i, o := range doc.objects {
					if o.summary == nil || !doc.shelf.canOpen() {
						continue
					}
					if _, kind, own := o.summary.Identity(); kind == "PersistentVolume" || kind == "StorageClass" {
						found[name{s.name(), kind, own}] = doc.shelf.open().Objects[i].Root
					}
				}
			}
		}
		return found
	})
	return func(from *revision.Object, kind, wanted string) *tree.Node {
		return index()[name{from.Scope, kind, wanted}]
	}
}
