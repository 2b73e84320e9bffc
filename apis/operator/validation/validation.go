// Package validation checks the configuration of gardener-operator.
package validation

import (
	"time"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/trellis/trellis/apis/component"
	"github.com/trellis/trellis/apis/component/controlplane"
	common "github.com/trellis/trellis/apis/component/controlplane/validation"
	shared "github.com/trellis/trellis/apis/component/validation"
	"github.com/trellis/trellis/apis/operator"
)

// leastPeriod is the shortest syncPeriod of the controllers whose period Gardener validates.
const leastPeriod = 15 * time.Second

// Configuration reports the problems of a defaulted configuration, in Gardener's order.
func Configuration(r *component.Report, config *operator.OperatorConfiguration) {
	shared.ClientConnection(r, field.NewPath("runtimeClientConnection"), config.RuntimeClientConnection,
		component.HighRates())
	virtual := field.NewPath("virtualClientConnection")
	shared.ClientConnection(r, virtual, config.VirtualClientConnection, component.HighRates())
	if kubeconfig := config.VirtualClientConnection.Kubeconfig; kubeconfig != "" {
		r.Add(component.Suspicious, virtual.Child("kubeconfig"), kubeconfig,
			"is ignored, since the operator makes its own credentials for the virtual garden")
	}
	shared.LeaderElection(r, field.NewPath("leaderElection"), config.LeaderElection)
	shared.Logging(r, config.LogLevel, config.LogFormat)
	controllers(r, field.NewPath("controllers"), &config.Controllers)
	shared.NodeToleration(r, field.NewPath("nodeToleration"), config.NodeToleration)

	ports := operator.DefaultPorts()
	shared.Listeners(r, field.NewPath("server"), shared.Webhooks(&config.Server.Webhooks, ports),
		shared.Probes(config.Server.HealthProbes, ports), shared.Metrics(config.Server.Metrics, ports))
	shared.Debugging(r, field.NewPath("debugging"), config.Debugging)
	shared.FeatureGates(r, field.NewPath("featureGates"), config.FeatureGates, operator.Gates())
	common.LoggingGates(r, field.NewPath("featureGates"), config.FeatureGates)
}

func controllers(r *component.Report, path *field.Path, c *operator.ControllerConfiguration) {
	garden(r, path.Child("garden"), c.Garden)
	shared.AtLeast(r, path.Child("gardenCare", "syncPeriod"), c.GardenCare.SyncPeriod.Duration, leastPeriod)
	common.Thresholds(r, path.Child("gardenCare"), c.GardenCare.ConditionThresholds, "RuntimeComponentsHealthy",
		"VirtualComponentsHealthy", "VirtualGardenAPIServerAvailable", "ObservabilityComponentsHealthy")
	shared.AtLeast(r, path.Child("gardenletDeployer", "concurrentSyncs"), *c.GardenletDeployer.ConcurrentSyncs, 1)
	networkPolicy(r, path.Child("networkPolicy"), c.NetworkPolicy)
	extensionCare(r, path.Child("extensionCare"), c.ExtensionCare)

	plain := func(name string, section *component.Controller) {
		// A section is missing when the release does not have it.
		if section != nil {
			shared.Workers(r, path.Child(name), section.ConcurrentSyncs)
		}
	}
	plain("vpaEvictionRequirements", &c.VPAEvictionRequirements)
	plain("extension", &c.Extension)
	plain("extensionReference", c.ExtensionReference)
	plain("extensionRequired", c.ExtensionRequired)
	plain("extensionRequiredRuntime", c.ExtensionRequiredRuntime)
	plain("extensionRequiredVirtual", c.ExtensionRequiredVirtual)
}

func garden(r *component.Report, path *field.Path, c operator.GardenController) {
	shared.AtLeast(r, path.Child("concurrentSyncs"), *c.ConcurrentSyncs, 1)
	shared.AtLeast(r, path.Child("syncPeriod"), c.SyncPeriod.Duration, leastPeriod)
	common.ETCD(r, path.Child("etcdConfig"), c.ETCDConfig)
	if retention := c.ETCDConfig.DeltaSnapshotRetentionPeriod; retention != nil {
		r.Add(component.Suspicious, path.Child("etcdConfig", "deltaSnapshotRetentionPeriod"), retention.Duration,
			"has no effect on the garden's backups, since only the gardenlet reads this field")
	}
}

func networkPolicy(r *component.Report, path *field.Path, c *controlplane.NetworkPolicyController) {
	if workers := path.Child("concurrentSyncs"); c.ConcurrentSyncs == nil {
		r.Refuse(workers, nil, "has no default and must be set")
	} else {
		shared.AtLeast(r, workers, *c.ConcurrentSyncs, 1)
	}
	common.NamespaceSelectors(r, path, c)
}

func extensionCare(r *component.Report, path *field.Path, c *operator.ExtensionCareController) {
	if c == nil {
		return
	}
	shared.Workers(r, path, c.ConcurrentSyncs)
	common.CarePeriod(r, path, c.SyncPeriod.Duration)
	common.Thresholds(r, path, c.ConditionThresholds, "ControllerInstallationsHealthy", "RuntimeHealthy",
		"AdmissionHealthy")
}
