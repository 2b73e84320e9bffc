package kinds

import (
	"slices"
	"strings"
	"sync"

	"github.com/agnivade/levenshtein"

	"github.com/trellis/trellis/apis"
	"github.com/trellis/trellis/apis/component"
)

// Configurations describes the kinds of Gardener component configuration.
var Configurations = sync.OnceValue(func() (all []component.Description) {
	for _, config := range apis.Configurations() {
		all = append(all, config.Describe())
	}
	return all
})

// IsConfiguration reports whether a document is meant as one, even if its version, kind or group has a slip.
func IsConfiguration(apiVersion, name string) bool {
	return ConfigurationIndex(apiVersion, name) >= 0
}

// ConfigurationIndex returns which of the Configurations a document is meant as, or -1.
func ConfigurationIndex(apiVersion, name string) int {
	// Other projects use the same kinds in groups of their own, so only a small slip in the group counts.
	const slip = 3
	group, _, _ := strings.Cut(apiVersion, "/")
	at := slices.IndexFunc(Configurations(), func(known component.Description) bool { return known.Group == group })
	for i, known := range Configurations() {
		if known.Kind != name {
			continue
		}
		isSlip := len(group) <= len(known.Group)+slip &&
			levenshtein.ComputeDistance(strings.ToLower(group), known.Group) <= slip
		if at >= 0 || group == "" || group == known.Version || isSlip {
			at = i
		}
	}
	return at
}
