package pipeline

import (
	"context"
	"maps"
	"slices"

	"github.com/trellis/trellis/internal/core/kinds"
	"github.com/trellis/trellis/internal/core/rules"
	"github.com/trellis/trellis/internal/load"
	"github.com/trellis/trellis/internal/output/change"
	"github.com/trellis/trellis/internal/output/place"
	"github.com/trellis/trellis/internal/validate"
)

// bisect finds the release that brings each of the findings, which one release is without and a later one with.
func (u *upgrading) bisect(ctx context.Context, findings []*place.Placed, without, with int) error {
	if len(findings) == 0 || with == without+1 {
		for _, f := range findings {
			u.releaseOf[f] = with
		}
		return nil
	}
	middle := (without + with) / 2
	isLater, err := u.absentAt(ctx, middle, findings)
	if err != nil {
		return err
	}
	var earlier, later []*place.Placed
	for _, f := range findings {
		if isLater[f] {
			later = append(later, f)
		} else {
			earlier = append(earlier, f)
		}
	}
	if err := u.bisect(ctx, earlier, without, middle); err != nil {
		return err
	}
	return u.bisect(ctx, later, middle, with)
}

// absentAt tells which of the findings a release does not have. It loads only what they come from.
func (u *upgrading) absentAt(
	ctx context.Context, release int, findings []*place.Placed,
) (map[*place.Placed]bool, error) {
	byScope := map[int][]*place.Placed{}
	for _, f := range findings {
		byScope[u.scopeOf[f]] = append(byScope[u.scopeOf[f]], f)
	}
	_, ledger, err := u.judge(ctx, release, func(r *run) (*loaded, error) {
		return u.loadAgain(r, byScope), context.Cause(r.ctx)
	})
	var candidates []*place.Placed
	for _, number := range slices.Sorted(maps.Keys(byScope)) {
		candidates = append(candidates, u.findings[number]...)
	}
	absent := map[*place.Placed]bool{}
	for _, f := range change.Added(change.Findings(ledger), candidates) {
		absent[f] = true
	}
	return absent, err
}

// loadAgain leaves empty the scopes that the findings do not need, and takes their CRDs from the target.
func (u *upgrading) loadAgain(r *run, byScope map[int][]*place.Placed) *loaded {
	isDefiner := map[string]bool{}
	for _, findings := range byScope {
		for _, f := range findings {
			kind := validate.GroupKind{Group: kinds.GroupOf(f.Object.APIVersion), Kind: f.Object.Kind}
			for _, name := range u.definers[kind] {
				isDefiner[name] = true
			}
		}
	}
	var sources []load.Source
	counts := make([]int, len(u.target.scopes))
	for number, s := range u.target.scopes {
		needed := s.sourcesOf(byScope[number])
		if slices.ContainsFunc(s.rendered(), func(u *unit) bool { return isDefiner[u.Name] }) {
			needed = s.sources()
		}
		for _, source := range needed {
			if source.Stream != nil {
				source.Stream = r.Stdin
			}
			sources = append(sources, source)
			counts[number]++
		}
	}
	units := r.loadAll(sources, func(int, int) {})
	again := &loaded{definers: slices.Clone(u.target.scopes)}
	for number, count := range counts {
		s := r.withBundles(units[:count])
		units = units[count:]
		s.unreadWorkloads = u.target.scopes[number].unreadWorkloads
		again.scopes = append(again.scopes, s)
		if len(s.rendered()) > 0 {
			again.definers[number] = s
		}
	}
	return again
}

// sourcesOf returns those that it takes to get the findings again. For the validity of a plain file, that is the file.
func (s *scope) sourcesOf(findings []*place.Placed) (sources []load.Source) {
	if len(findings) == 0 {
		return nil
	}
	// Another file may be what makes a Secret a bundle.
	hasBundle := map[string]bool{}
	for doc := range s.documents() {
		if doc.unit.IsBundle() {
			hasBundle[doc.unit.Name] = true
		}
	}
	needsAll := len(s.units) == 1 || s.cluster != ""
	isNeeded := map[string]bool{}
	for _, f := range findings {
		isNeeded[f.File] = true
		needsAll = needsAll || !rules.IsNative(f.Rule.ID) || hasBundle[f.File]
	}
	if needsAll {
		return s.sources()
	}
	for _, u := range s.units {
		if isNeeded[u.Name] {
			sources = append(sources, u.source)
		}
	}
	return sources
}

func (s *scope) sources() (sources []load.Source) {
	for _, u := range s.units {
		sources = append(sources, u.source)
	}
	return sources
}
