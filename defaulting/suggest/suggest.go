// Package suggest finds the name that a user meant.
package suggest

import (
	"strings"

	"github.com/agnivade/levenshtein"
)

// Closest returns the name that is nearest to the typed one, or "" when none is near.
// It is certain when the slip is small and no other name is as near. Ties go to the first in the alphabet.
func Closest(typed string, names []string) (closest string, certain bool) {
	folded := fold(typed)
	limit := min(1+len(folded)/4, 4)
	best := limit + 1
	ties := 0
	for _, name := range names {
		candidate := fold(name)
		if max(len(candidate)-len(folded), len(folded)-len(candidate)) > limit {
			continue
		}
		distance := levenshtein.ComputeDistance(folded, candidate)
		if distance == 2 && SwapsNeighbours(folded, candidate) {
			distance = 1
		}
		switch {
		case distance < best:
			closest = name
			best = distance
			ties = 0
		case distance == best:
			closest = min(closest, name)
			ties++
		}
	}
	small := best == 0 || best == 1 && len(folded) > 3 || best == 2 && len(folded) > 9
	return closest, closest != "" && ties == 0 && small
}

// fold drops what people most often get wrong about a name: its case and how its words are joined.
func fold(name string) string {
	return strings.ToLower(strings.ReplaceAll(strings.ReplaceAll(name, "_", ""), "-", ""))
}

// SwapsNeighbours reports whether two texts differ only in the order of two characters that stand side by side.
func SwapsNeighbours(a, b string) bool {
	if len(a) != len(b) {
		return false
	}
	for i := range len(a) - 1 {
		if a[i] != b[i] {
			return a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:]
		}
	}
	return false
}
