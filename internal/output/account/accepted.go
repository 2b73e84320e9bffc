package account

import (
	"slices"

	"github.com/trellis/trellis/internal/output/place"
)

// Accepted holds what a baseline accepts by where it stands. A fingerprint names the rendering and the object's
// namespace, and both change when an overlay is reached through Flux or Argo CD.
type Accepted map[written]bool

type written struct {
	rule, file, container, key string
	line, column               int32
}

func writtenOf(f *place.Placed) written {
	return written{rule: f.Rule.ID, file: f.File, container: f.Container, key: lastKey(f), line: f.Line, column: f.Column}
}

func (a Accepted) has(f *place.Placed) bool {
	return len(a) > 0 && f.IsDeployed && !isCoverage(f) && a[writtenOf(f)]
}

// HasUnacceptedDeployed reports whether Flux or Argo CD deploys something with a finding that the baseline lacks.
func (run Run) HasUnacceptedDeployed() bool {
	return slices.ContainsFunc(run.Entries, func(entry Entry) bool {
		return slices.ContainsFunc(entry.Findings, func(f place.Placed) bool {
			return f.IsDeployed && !f.Ignored && !isCoverage(&f) && !isOutOfReach(&f) && !run.Baseline[f.Fingerprint]
		})
	})
}

// Accepted returns the places at which the baseline takes every finding of the run.
func (run Run) Accepted() Accepted {
	var all []*place.Placed
	for _, entry := range run.Entries {
		for i := range entry.Findings {
			if !entry.Findings[i].Ignored {
				all = append(all, &entry.Findings[i])
			}
		}
	}
	slices.SortStableFunc(all, place.Compare)
	accepted := Accepted{}
	for _, f := range distinguished(all) {
		earlier, isSeen := accepted[writtenOf(f)]
		accepted[writtenOf(f)] = run.Baseline[f.Fingerprint] && (earlier || !isSeen)
	}
	return accepted
}
