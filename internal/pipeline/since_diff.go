package pipeline

import (
	"cmp"
	"context"
	"slices"

	"github.com/trellis/trellis/check/result"
	"github.com/trellis/trellis/internal/core/parallel"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/output/account"
	"github.com/trellis/trellis/internal/output/diff"
	"github.com/trellis/trellis/internal/relate/revision"
)

// Difference is what changes in the deployed objects.
type Difference struct {
	// Report is that of [Checker.Since].
	Report  *account.Report
	Changes []result.Change
	Counts  result.ChangeCounts
	// Gaps is what could not be rendered or read on either side.
	Gaps []result.Unchecked
}

// Diff is Since for a caller that also needs the changes themselves.
func (c *Checker) Diff(ctx context.Context, request Request, base Base) (*Difference, error) {
	both, err := c.compare(ctx, request, base)
	if err != nil {
		return nil, err
	}
	defer both.end()
	// A file that has not changed may be the only one to show that a value is a credential.
	both.reach.plain = true
	if err := both.load(); err != nil {
		return nil, err
	}
	// Only the report knows all the fragments.
	report, err := both.report()
	if err != nil {
		return nil, err
	}
	pairs, uncompared := both.deployedPairs()
	d := &Difference{Report: report, Changes: both.changes(pairs), Gaps: both.gaps(report)}
	d.Counts = diff.Count(d.Changes)
	d.Counts.Uncompared = uncompared
	return d, both.err()
}

// deployedPairs leaves out what is not deployed by itself, and counts what only seems to be removed.
func (c *comparison) deployedPairs() (pairs []revision.Pair, uncompared int) {
	sides := map[string]int{}
	for bit, from := range []*side{c.then, c.now} {
		for _, s := range from.inputs.scopes {
			sides[s.name()] |= 1 << bit
		}
	}
	persists := func(o *revision.Object) bool { return o.Scope != "" && sides[o.Scope] == 1|2 }
	isReported := func(o *revision.Object) bool { return !c.of[o].doc.unit.Context }
	isHidden := c.hiddenTest()
	keep := func(p revision.Pair) {
		switch {
		case !slices.ContainsFunc(sidesOf(p), isReported):
		case p.After == nil && isHidden(p.Before) && (p.Before.IsRendered || c.stillExists(p.Before.File)):
			uncompared++
		default:
			pairs = append(pairs, p)
		}
	}
	for _, p := range c.pairs {
		before, after := c.ifDeployed(p.Before), c.ifDeployed(p.After)
		// A cluster, an overlay or a release that stays does lose or gain the object. One that is renamed does not.
		if before != nil && after != nil && before.Scope != after.Scope && (persists(before) || persists(after)) {
			keep(revision.Pair{Before: before})
			before = nil
		}
		keep(revision.Pair{Before: before, After: after})
	}
	return pairs, uncompared
}

func (c *comparison) stillExists(file string) bool {
	_, err := c.now.Files.Stat(file)
	return err == nil
}

func (c *comparison) ifDeployed(o *revision.Object) *revision.Object {
	if o == nil || c.of[o].doc.fragment || !c.of[o].doc.unit.deploys() {
		return nil
	}
	return o
}

func (c *comparison) changes(pairs []revision.Pair) []result.Change {
	differing := slices.Concat(parallel.Map(c.now.ctx, pairs, func(p revision.Pair, _ parallel.Share) []diff.Pair {
		before, after := c.comparable(p)
		if tree.Equal(before, after) {
			return nil
		}
		o := cmp.Or(p.After, p.Before)
		pair := diff.Pair{Before: before, After: after, Group: c.groupOf(o), Namespace: o.Namespace}
		pair.File, pair.Line = c.of[o].start()
		return []diff.Pair{pair}
	})...)
	if len(differing) == 0 {
		return nil
	}
	comparer := diff.NewComparer(c.objectsAndSecrets())
	changes := slices.Concat(parallel.Map(c.now.ctx, differing, func(p diff.Pair, _ parallel.Share) []result.Change {
		if change, differs := comparer.Describe(p); differs {
			return []result.Change{change}
		}
		return nil
	})...)
	diff.Sort(changes)
	return changes
}

func (c *comparison) groupOf(o *revision.Object) result.Group {
	group := result.Group{Owner: o.Owner}
	switch rendering := c.of[o].doc.unit.Rendering; {
	case o.Landscape != "":
		group.Cluster = o.Scope
	case rendering != nil && rendering.IsChart:
		group.Release = o.Scope
	default:
		group.Overlay = o.Scope
	}
	return group
}

// objectsAndSecrets returns all that either side knows, changed or not. A CRD is large and holds no credential.
func (c *comparison) objectsAndSecrets() (objects []*tree.Node, secrets []string) {
	for _, from := range []*side{c.then, c.now} {
		for _, s := range from.inputs.scopes {
			for _, u := range s.rendered() {
				secrets = append(secrets, u.Rendering.Secrets...)
			}
			for doc := range s.documents() {
				isCRD := len(doc.objects) == 1 && doc.objects[0].verdict().Definition != nil
				if len(doc.objects) == 0 || isCRD || !doc.shelf.canOpen() || from.isEarlier && c.isShared(doc.unit) {
					continue
				}
				for _, written := range doc.shelf.open().Objects {
					objects = append(objects, written.Root)
				}
			}
		}
	}
	slices.Sort(secrets)
	return objects, slices.Compact(secrets)
}

// gaps adds the documents that only the earlier side could not read, which a report of findings has no use for.
func (c *comparison) gaps(report *account.Report) []result.Unchecked {
	gaps := slices.DeleteFunc(slices.Clone(report.Unchecked), func(part result.Unchecked) bool {
		return part.Kind == result.Resource
	})
	hasGap := map[string]bool{}
	for _, part := range gaps {
		hasGap[part.File] = true
	}
	for _, s := range c.then.inputs.scopes {
		for doc := range s.documents() {
			if !doc.hidesObjects || doc.unit.Context || c.isShared(doc.unit) {
				continue
			}
			for _, part := range s.uncheckedIn(doc) {
				if !hasGap[part.File] {
					hasGap[part.File] = true
					part.Cause = "as of " + c.Change.Commit[:12] + ": " + part.Cause
					gaps = append(gaps, part)
				}
			}
		}
	}
	return gaps
}
