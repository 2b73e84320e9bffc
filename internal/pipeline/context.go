package pipeline

import (
	"slices"

	"github.com/trellis/trellis/internal/load"
	"github.com/trellis/trellis/internal/relate/neighbours"
)

// withContext returns the scope of the plain files with those documents of the context that can bear on it.
func (r *run) withContext(scopes []*scope, files []load.Source) *scope {
	checked := scopes[0]
	if len(files) == 0 {
		return checked
	}
	// A ManagedResource of the context can make a bundle of a checked Secret, whose objects then have neighbours too.
	whole := checked
	for known := -1; r.ctx.Err() == nil; {
		seen := &scope{units: checked.units, bundles: whole.bundles}
		summaries := seen.summaries()
		if len(summaries) == known {
			break
		}
		known = len(summaries)
		sieve := neighbours.NewSieve(summaries, wishOf(append([]*scope{seen}, scopes[1:]...), false))
		wanted := sieve.Wants
		if r.own != nil && r.own.Combines() {
			// Nothing tells which objects such a policy will look at.
			wanted = nil
		} else if sieve.WantsNothing() {
			break
		}
		sources := slices.Clone(files)
		for i := range sources {
			sources[i].Wanted = wanted
			if wanted != nil && sources[i].Standing.Kustomization != "" {
				sources[i].Wanted = sieve.WantsOrIsWorkload
			}
		}
		whole = r.withBundles(slices.Concat(checked.units, r.loadAll(sources, func(int, int) {})))
		whole.unreadWorkloads = sieve.PassedOverWorkloads()
	}
	return whole
}
