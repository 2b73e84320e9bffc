package pipeline

import (
	"slices"

	"github.com/trellis/trellis/internal/load"
	"github.com/trellis/trellis/internal/relate/neighbours"
)

// withContext returns the scope of the plain files with those documents of the context that can bear on it.
func (r *run) withContext(scopes []*scope, files []string) *scope {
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
		sieve := neighbours.NewSieve(summaries, customKinds(append([]*scope{seen}, scopes[1:]...)))
		wanted := sieve.Wants
		if r.own != nil && r.own.Combines() {
			// Nothing tells which objects such a policy will look at.
			wanted = nil
		} else if sieve.WantsNothing() {
			break
		}
		sources := make([]load.Source, len(files))
		for i, file := range files {
			sources[i] = load.Source{Name: file, Context: true, Wanted: wanted}
		}
		whole = r.withBundles(slices.Concat(checked.units, r.loadAll(sources, func(int, int) {})))
		whole.unreadWorkloads = sieve.PassedOverWorkloads()
	}
	return whole
}

// customKinds lists the kinds of the custom resources.
func customKinds(scopes []*scope) []string {
	var kinds []string
	for _, s := range scopes {
		for _, o := range s.objects() {
			if o.verdict().Custom {
				kinds = append(kinds, o.details.kind.Kind)
			}
		}
	}
	slices.Sort(kinds)
	return slices.Compact(kinds)
}
