package validation

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/trellis/trellis/apis/component"
)

// FeatureGates checks feature gates against the component's own and the generic ones.
func FeatureGates(r *component.Report, path *field.Path, gates map[string]bool, own []component.Gate) {
	known := []string{"AllAlpha", "AllBeta"}
	for _, gate := range own {
		if gate.IsKnown(r.Release) {
			known = append(known, gate.Name)
		}
	}
	const exits = "so the process exits, even if it is false"
	for _, name := range slices.Sorted(maps.Keys(gates)) {
		var gate component.Gate
		if at := slices.IndexFunc(own, func(gate component.Gate) bool { return gate.Name == name }); at >= 0 {
			gate = own[at]
		}
		switch {
		case slices.Contains(known, name):
			if gate.IsLocked(r.Release) && !gates[name] {
				r.Add(component.Harmful, path.Key(name), false, "is locked to true since %s, so the process exits",
					r.Product.Release(gate.LockedFrom))
			}
		case gate.Name != "" && gate.Last < r.Release:
			r.Add(component.Harmful, path.Key(name), gates[name], "was removed in %s, %s",
				r.Product.Release(gate.Last+1), exits)
		case gate.Name != "":
			r.Add(component.Harmful, path.Key(name), gates[name], "is new in %s and unknown to %s, %s",
				r.Product.Release(gate.First), component.ReleaseName(r.Release), exits)
		default:
			r.Add(component.Harmful, path.Key(name), gates[name],
				"is not a feature gate of this component in %s, %s; there are only %s",
				r.Product.Release(r.Release), exits, strings.Join(known, ", "))
		}
	}
}
