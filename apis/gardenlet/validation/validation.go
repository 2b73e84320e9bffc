// Package validation checks the configuration of the gardenlet.
package validation

import (
	"encoding/base64"
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/trellis/trellis/apis/component"
	common "github.com/trellis/trellis/apis/component/controlplane/validation"
	shared "github.com/trellis/trellis/apis/component/validation"
	"github.com/trellis/trellis/apis/gardenlet"
)

// leastValidity is the shortest lifetime of a client certificate.
const leastValidity = 10 * time.Minute

// Configuration reports the problems of a defaulted configuration file, in Gardener's order.
func Configuration(r *component.Report, config *gardenlet.GardenletConfiguration) {
	sections(r, config, Host{})
	demandsOfFile(r, config)
}

// sections checks what holds wherever the configuration is written.
func sections(r *component.Report, config *gardenlet.GardenletConfiguration, host Host) {
	rates := component.DefaultRates()
	gardenConnection(r, field.NewPath("gardenClientConnection"), config.GardenClientConnection)
	shared.ClientConnection(r, field.NewPath("seedClientConnection"), *config.SeedClientConnection, rates)
	shared.ClientConnection(r, field.NewPath("shootClientConnection"), *config.ShootClientConnection, rates)
	shared.LeaderElection(r, field.NewPath("leaderElection"), config.LeaderElection)
	controllers(r, field.NewPath("controllers"), config.Controllers, host)
	shared.Logging(r, config.LogLevel, config.LogFormat)
	seedConfig(r, field.NewPath("seedConfig"), config.SeedConfig, host)
	resources(r, field.NewPath("resources"), config.Resources)
	externalIP(r, field.NewPath("sni", "ingress"), config.SNI.Ingress)
	handlers(r, field.NewPath("exposureClassHandlers"), config.ExposureClassHandlers)
	shared.NodeToleration(r, field.NewPath("nodeToleration"), config.NodeToleration)

	shared.Server(r, field.NewPath("server"), config.Server, gardenlet.DefaultPorts())
	shared.Debugging(r, field.NewPath("debugging"), config.Debugging)
	shared.FeatureGates(r, field.NewPath("featureGates"), config.FeatureGates, gardenlet.Gates())
	common.LoggingGates(r, field.NewPath("featureGates"), config.FeatureGates)
	common.ETCD(r, field.NewPath("etcdConfig"), config.ETCDConfig)
	logging(r, field.NewPath("logging"), config.Logging, config.FeatureGates)
	monitoring(r, field.NewPath("monitoring"), config.Monitoring)
}

const (
	// seedNameRelease is the first release that validates that the Seed has a name.
	seedNameRelease = 123
	// selfHostedRelease is the first release that starts without a Seed.
	selfHostedRelease = 129
	// shootStatusRelease is the first release with that controller.
	shootStatusRelease = 118
)

// demandsOfFile reports the lack of what Gardener itself supplies to an embedded configuration.
func demandsOfFile(r *component.Report, config *gardenlet.GardenletConfiguration) {
	seed := field.NewPath("seedConfig")
	switch name := seed.Child("metadata", "name"); {
	case config.SeedConfig == nil && r.Release < selfHostedRelease:
		r.Refuse(seed, nil, "must be set")
	case config.SeedConfig == nil:
		r.Add(component.Suspicious, seed, nil,
			"is not set, so the process panics at start unless it serves a self-hosted shoot")
	case config.SeedConfig.Metadata.Name == "":
		r.Add(r.InvalidSince(seedNameRelease), name, "", "must be set, or the gardenlet exits")
	case len(validation.IsDNS1123Label(config.SeedConfig.Metadata.Name)) > 0:
		r.Add(component.Harmful, name, config.SeedConfig.Metadata.Name, "is not a DNS label, %s", seedRefused)
	}

	status := config.Controllers.ShootStatus
	if r.Release >= shootStatusRelease && (status == nil || status.ConcurrentSyncs == nil) {
		r.Add(component.Harmful, field.NewPath("controllers", "shootStatus", "concurrentSyncs"), nil,
			"has no default and is not set, so the process panics at start; the chart writes 5")
	}

	if garden := config.GardenClientConnection; garden.Kubeconfig == "" && garden.KubeconfigSecret == nil {
		r.Add(component.Suspicious, field.NewPath("gardenClientConnection"), nil,
			"has neither kubeconfig nor kubeconfigSecret, so the process exits unless GARDEN_KUBECONFIG is in its environment")
	}
}

func gardenConnection(r *component.Report, path *field.Path, c *gardenlet.GardenClientConnection) {
	shared.ClientConnection(r, path, c.ClientConnectionConfiguration, component.DefaultRates())
	if _, err := base64.StdEncoding.DecodeString(c.GardenClusterCACert); err != nil {
		r.Refuse(path.Child("gardenClusterCACert"), field.OmitValueType{}, "must be base64")
	}
	kubeconfigValidity(r, path.Child("kubeconfigValidity"), c.KubeconfigValidity)
}

func kubeconfigValidity(r *component.Report, path *field.Path, c *gardenlet.KubeconfigValidity) {
	if c.Validity != nil {
		shared.AtLeast(r, path.Child("validity"), c.Validity.Duration, leastValidity)
	}
	least := shared.Setting[int32]{
		Path:  path.Child("autoRotationJitterPercentageMin"),
		Value: *c.AutoRotationJitterPercentageMin, Default: gardenlet.DefaultRotationJitterMin,
	}
	most := shared.Setting[int32]{
		Path:  path.Child("autoRotationJitterPercentageMax"),
		Value: *c.AutoRotationJitterPercentageMax, Default: gardenlet.DefaultRotationJitterMax,
	}
	shared.AtLeast(r, least.Path, least.Value, 1)
	if most.Value > 100 {
		r.Refuse(most.Path, most.Value, "must be at most 100")
	}
	// Gardener reports this at the minimum, whichever of the two was written.
	if least.Value >= most.Value {
		r.AddConflict(component.Invalid, least.Path, most.Path, least.Value,
			"(%v) must be below %s (%v), or %s refuses to start", least, most.Path, most, r.Product)
	}
}

func resources(r *component.Report, path *field.Path, c *gardenlet.Resources) {
	if c == nil {
		return
	}
	for _, name := range slices.Sorted(maps.Keys(c.Reserved)) {
		reserved := c.Reserved[name]
		if capacity, found := c.Capacity[name]; !found || reserved.Value() > capacity.Value() {
			refuseAgainst(r, path.Child("reserved").Key(string(name)), path.Child("capacity").Key(string(name)),
				reserved.String(), "needs an entry in resources.capacity that is at least as large")
		}
	}
}

// refuseAgainst is [component.Report.Refuse] for a value that depends on another field.
func refuseAgainst(r *component.Report, path, against *field.Path, value any, detail string) {
	r.AddConflict(component.Invalid, path, against, value, "%s, or %s refuses to start", detail, r.Product)
}
