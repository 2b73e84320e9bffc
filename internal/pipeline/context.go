package pipeline

import (
	"slices"

	"github.com/trellis/trellis/internal/load"
	"github.com/trellis/trellis/internal/relate/neighbours"
)

// inContext adds to the checked scopes what of the context can bear on them.
func (r *run) inContext(checked []*scope, inputs load.Inputs) []*scope {
	if len(inputs.Context)+len(inputs.Around) == 0 {
		return checked
	}
	var definers []*scope
	for {
		scopes := slices.Concat(checked, definers)
		asked := wishOf(scopes, true).Groups
		scopes[0] = r.withContext(scopes, inputs.Context)
		definers = r.definersAround(scopes, inputs.Around)
		scopes = slices.Concat(scopes[:len(checked)], definers)
		// A chart of the context may itself ask for CRDs.
		if len(definers) == 0 || len(wishOf(scopes, true).Groups) <= len(asked) {
			return scopes
		}
	}
}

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
		sieve.Widen(summaries)
		for again := true; again; again = wanted != nil && sieve.Widen(whole.summaries()) {
			whole = r.withBundles(slices.Concat(checked.units, r.loadAll(sources, func(int, int) {})))
		}
		whole.unreadWorkloads = sieve.PassedOverWorkloads()
	}
	return whole
}
