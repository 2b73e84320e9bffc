package pipeline

import (
	"slices"
	"strings"
	"sync"

	"github.com/trellis/trellis/internal/core/apply"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/relate/revision"
)

// losses returns the findings about data that goes with an object.
func (c *comparison) losses(lookup revision.Lookup) []revision.Loss {
	mayLose := func(p revision.Pair) bool {
		return p.After == nil || p.IsDropped || p.Before != nil && p.Before.Kind == "HelmRelease"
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

// hiddenTest takes an object to be hidden if more is left out of its unit than before, or if the settings now pass
// over its file.
func (c *comparison) hiddenTest() func(*revision.Object) bool {
	more := map[gapPlace]int{}
	for sign, from := range map[int]*side{-1: c.then, 1: c.now} {
		for _, s := range from.inputs.scopes {
			for doc := range s.documents() {
				switch rendering := doc.unit.Rendering; {
				case !doc.hidesObjects && !doc.fragment:
				case rendering != nil:
					more[gapPlace{s.name(), rendering.Owner}] += sign
				case !doc.unit.Context:
					more[gapPlace{}] += sign
				}
			}
		}
	}
	return func(o *revision.Object) bool {
		at := gapPlace{}
		if o.IsRendered {
			at = gapPlace{o.Scope, o.Owner}
		}
		isPassedOver := c.Base.Checker != nil && o.Owner == "" && c.now.followed.Excludes(o.File)
		return more[at] > 0 || isPassedOver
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
