// Package validation checks the sections that the gardenlet and the operator share. Its functions expect defaulted
// values.
package validation

import (
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/trellis/trellis/apis/component"
	"github.com/trellis/trellis/apis/component/controlplane"
	shared "github.com/trellis/trellis/apis/component/validation"
)

// shortCarePeriod leaves the checks one second.
const shortCarePeriod = 2 * time.Second

// CarePeriod checks the syncPeriod of a controller that runs health checks, where Gardener accepts the value.
func CarePeriod(r *component.Report, section *field.Path, period time.Duration) {
	switch path := section.Child("syncPeriod"); {
	case period <= 0:
		r.Add(component.Harmful, path, period,
			"is %v, so the health checks, which get half of it, time out at once and are not repeated", period)
	case period <= shortCarePeriod:
		r.Add(component.Suspicious, path, period,
			"is %v, so the health checks, which get half of it, have only %v to finish", period, period/2)
	}
}

// Thresholds checks the types in a section's conditionThresholds against the conditions of its controller.
func Thresholds(
	r *component.Report, section *field.Path, thresholds []controlplane.ConditionThreshold, conditions ...string,
) {
	seen := map[string]bool{}
	for i, threshold := range thresholds {
		switch path := section.Child("conditionThresholds").Index(i).Child("type"); {
		case !slices.Contains(conditions, threshold.Type):
			r.Add(component.Suspicious, path, threshold.Type,
				"is not a condition of this controller, so the entry is ignored and damps nothing; there are only %s",
				strings.Join(conditions, ", "))
		case seen[threshold.Type]:
			r.Add(component.Suspicious, path, threshold.Type, "repeats an earlier entry, and only the last counts")
		}
		seen[threshold.Type] = true
	}
}

// NamespaceSelectors checks the selectors of the NetworkPolicy controller.
func NamespaceSelectors(r *component.Report, section *field.Path, c *controlplane.NetworkPolicyController) {
	for i, selector := range c.AdditionalNamespaceSelectors {
		for _, fault := range shared.SelectorFaults(section.Child("additionalNamespaceSelectors").Index(i), &selector) {
			shared.AddSelectorFault(r, component.Invalid, fault, r.Product.String()+" refuses to start")
		}
	}
}

// LoggingGates checks the gates that replace Vali by VictoriaLogs.
func LoggingGates(r *component.Report, path *field.Path, gates map[string]bool) {
	remove, backend := controlplane.RemoveVali(), controlplane.VictoriaLogsBackend()
	switch {
	case !remove.IsOn(r.Release, gates):
	case backend.IsOn(r.Release, gates):
		r.Add(component.Noteworthy, path.Key(remove.Name), true, "is true, so Vali is deleted, and its logs with it")
	default:
		r.AddConflict(component.Suspicious, path.Key(remove.Name), path.Key(backend.Name), true,
			"does nothing unless the gate %s is true too", backend.Name)
	}
}
