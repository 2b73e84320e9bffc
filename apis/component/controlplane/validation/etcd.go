package validation

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/trellis/trellis/apis/component"
	"github.com/trellis/trellis/apis/component/controlplane"
)

// The Gardener releases in which their etcd-druid changed.
const (
	// noWrapperGateRelease is the first without the gate UseEtcdWrapper, which comes back with the file.
	noWrapperGateRelease = 116
	// lastGateFlagRelease is the last that reads the flag by which Gardener passes the gates.
	lastGateFlagRelease = 123
	// scrapeWaitRelease is the first that refuses a negative metricsScrapeWaitDuration.
	scrapeWaitRelease = 124
	// druidFileRelease is the first that is configured by a file.
	druidFileRelease = 137
	// upgradeGateRelease is the first with the gate UpgradeEtcdVersion.
	upgradeGateRelease = 139
)

const druidExits = "so etcd-druid exits and no etcd is created or updated"

// ETCD checks what Gardener passes on to etcd-druid without looking at it.
func ETCD(r *component.Report, path *field.Path, config *controlplane.ETCDConfig) {
	if workers := *config.ETCDController.Workers; workers <= 0 {
		r.Add(component.Harmful, path.Child("etcdController", "workers"), workers, "is %d, %s", workers, druidExits)
	}
	if workers := *config.CustodianController.Workers; workers != controlplane.DefaultCustodianWorkers {
		r.Add(component.Suspicious, path.Child("custodianController", "workers"), workers,
			"has no effect, since it is not passed on to etcd-druid")
	}
	if c := config.BackupCompactionController; *c.EnableBackupCompaction {
		compaction(r, path.Child("backupCompactionController"), c)
	}
	druidGates(r, path.Child("featureGates"), config.FeatureGates)
}

func compaction(r *component.Report, path *field.Path, c *controlplane.BackupCompactionController) {
	const negative = "is negative while compaction is on, " + druidExits
	if *c.Workers <= 0 {
		r.Add(component.Harmful, path.Child("workers"), *c.Workers, "is %d while compaction is on, %s",
			*c.Workers, druidExits)
	}
	if *c.EventsThreshold < 0 {
		r.Add(component.Harmful, path.Child("eventsThreshold"), *c.EventsThreshold, negative)
	}
	if deadline := c.ActiveDeadlineDuration; deadline != nil && deadline.Duration < 0 {
		r.Add(component.Harmful, path.Child("activeDeadlineDuration"), deadline.Duration, negative)
	}
	if wait := c.MetricsScrapeWaitDuration.Duration; wait < 0 && r.Release >= scrapeWaitRelease {
		r.Add(component.Harmful, path.Child("metricsScrapeWaitDuration"), wait, negative)
	}
}

func druidGates(r *component.Report, path *field.Path, gates map[string]bool) {
	const wrapper = "UseEtcdWrapper"
	var known []string
	if r.Release < noWrapperGateRelease || r.Release >= druidFileRelease {
		known = append(known, wrapper)
	}
	if r.Release <= lastGateFlagRelease {
		known = append(known, "AllAlpha", "AllBeta")
	}
	if r.Release >= upgradeGateRelease {
		known = append(known, "UpgradeEtcdVersion")
	}
	for _, name := range slices.Sorted(maps.Keys(gates)) {
		switch {
		case lastGateFlagRelease < r.Release && r.Release < druidFileRelease:
			r.Add(component.Suspicious, path.Key(name), gates[name],
				"has no effect: it is passed on in a flag that the etcd-druid of %s ignores", r.Product.Release(r.Release))
		case !slices.Contains(known, name):
			r.Add(component.Harmful, path.Key(name), gates[name],
				"is not a feature gate of the etcd-druid of %s, %s; there are only %s",
				r.Product.Release(r.Release), druidExits, strings.Join(known, ", "))
		case name == wrapper && !gates[name]:
			r.Add(component.Harmful, path.Key(name), false, "is locked to true, %s", druidExits)
		}
	}
}
