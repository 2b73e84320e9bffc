package report

import (
	"cmp"
	"iter"
	"slices"

	"github.com/trellis/trellis/check/result"
)

// byPlace yields the findings that share a place, the most severe of them first. Places come in the order of that
// severity, with errors last, and then as the findings are sorted.
func byPlace(findings []result.Finding) iter.Seq[[]*result.Finding] {
	// Pointers, since a copy of the findings would double the memory of a large run.
	ordered := make([]*result.Finding, len(findings))
	for i := range findings {
		ordered[i] = &findings[i]
	}
	for neighbours := range runs(ordered, samePosition) {
		slices.SortStableFunc(neighbours, func(a, b *result.Finding) int {
			return cmp.Or(compareSubjects(a, b), b.Severity.Rank()-a.Severity.Rank())
		})
	}
	return func(yield func([]*result.Finding) bool) {
		for rank := range result.Error.Rank() + 1 {
			for place := range runs(ordered, samePlace) {
				if place[0].Severity.Rank() == rank && !yield(place) {
					return
				}
			}
		}
	}
}

func samePosition(a, b *result.Finding) bool {
	return a.Line == b.Line && a.Column == b.Column && a.File == b.File
}

// samePlace keeps errors apart, so that the end of a report has nothing else.
func samePlace(a, b *result.Finding) bool {
	return samePosition(a, b) && compareSubjects(a, b) == 0 && (a.Severity == result.Error) == (b.Severity == result.Error)
}

func compareSubjects(a, b *result.Finding) int {
	return cmp.Or(
		cmp.Compare(a.Object.Kind, b.Object.Kind),
		cmp.Compare(a.Object.Namespace, b.Object.Namespace),
		cmp.Compare(a.Object.Name, b.Object.Name),
		cmp.Compare(a.Object.APIVersion, b.Object.APIVersion),
		slices.Compare(a.Via, b.Via),
		cmp.Compare(a.Remote, b.Remote),
	)
}

// runs yields the stretches of findings that belong with their first.
func runs(findings []*result.Finding, together func(a, b *result.Finding) bool) iter.Seq[[]*result.Finding] {
	return func(yield func([]*result.Finding) bool) {
		for rest := findings; len(rest) > 0; {
			end := 1
			for end < len(rest) && together(rest[0], rest[end]) {
				end++
			}
			if !yield(rest[:end]) {
				return
			}
			rest = rest[end:]
		}
	}
}
