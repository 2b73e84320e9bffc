package change

import (
	"slices"
	"strings"

	"github.com/trellis/trellis/apis/component"
	"github.com/trellis/trellis/check/result"
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/rules"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/output/account"
	"github.com/trellis/trellis/internal/output/filter"
	"github.com/trellis/trellis/internal/output/place"
	"github.com/trellis/trellis/internal/settings"
)

// Findings lists those of a run's documents, before any is left out.
func Findings(run account.Run) (all []*place.Placed) {
	for _, entry := range run.Entries {
		for i := range entry.Findings {
			all = append(all, &entry.Findings[i])
		}
	}
	return all
}

// OfUpgrade makes one run of those before and after an upgrade. It has the findings that the upgrade brings, each
// with its release, and those that say what was not checked on either side.
func OfUpgrade(upgrade settings.Upgrade, before, after account.Run, releaseOf map[*place.Placed]int) account.Run {
	joint := after
	joint.Partial = true
	joint.Unchecked = slices.Concat(after.Unchecked, before.Unchecked)
	joint.Entries = slices.Clone(after.Entries)
	// A baseline may have been written for any release, so it takes only what the upgrade leaves as it is.
	joint.Baseline = filter.Baseline{}
	leavesUnchecked := uncheckedTest(joint.Unchecked)
	for i, entry := range after.Entries {
		var kept []place.Placed
		for j := range entry.Findings {
			switch f := &entry.Findings[j]; {
			case releaseOf[f] > 0:
				kept = append(kept, broughtBy(*f, upgrade.Product, releaseOf[f]))
			case leavesUnchecked(f):
				kept = append(kept, *f)
				joint.Baseline[f.Fingerprint] = after.Baseline[f.Fingerprint]
			}
		}
		joint.Entries[i].Findings = kept
	}
	for f := range releaseOf {
		delete(joint.Baseline, f.Fingerprint)
	}
	// A fault that the upgrade mends is none of its errors, but what the fault has hidden could not be compared.
	var earlier account.Entry
	for _, f := range Added(Findings(after), Findings(before)) {
		if rules.IsCoverage(f.Rule.ID) && leavesUnchecked(f) {
			gap := *f
			gap.Message = "with " + upgrade.Product.Release(upgrade.From) + ": " + f.Message
			earlier.Findings = append(earlier.Findings, gap)
		}
	}
	joint.Entries = append(joint.Entries, earlier)
	return joint
}

// uncheckedTest returns the test for a finding that says that something was not checked.
func uncheckedTest(unchecked []result.Unchecked) func(*place.Placed) bool {
	hasGap := map[string]bool{}
	for _, part := range unchecked {
		hasGap[part.File] = true
	}
	return func(f *place.Placed) bool {
		switch id := f.Rule.ID; id {
		case finding.UnusedFile:
			return hasGap[f.File]
		case finding.UnknownKind:
			return true
		case finding.DuplicateKey:
			// At the top, it is how a missing --- shows, which loses an object.
			return f.Severity == result.Error && len(tree.ParsePath(f.Path)) <= 1
		default:
			return rules.IsCoverage(id) || strings.HasPrefix(id, "input/") || f.OfMalformed
		}
	}
}

// broughtBy gives a finding its release, and has the message say it, since that is what every format shows.
func broughtBy(f place.Placed, product component.Product, release int) place.Placed {
	var extra place.Extra
	if f.Extra != nil {
		extra = *f.Extra
	}
	extra.Release = component.ReleaseName(release)
	f.Extra = &extra
	f.Message = "from " + product.Release(release) + ": " + f.Message
	return f
}
