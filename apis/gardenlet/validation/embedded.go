package validation

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/trellis/trellis/apis/component"
	"github.com/trellis/trellis/apis/gardenlet"
)

// The kinds that hold a gardenlet's configuration.
const (
	Gardenlet      = "Gardenlet"
	ManagedSeed    = "ManagedSeed"
	ManagedSeedSet = "ManagedSeedSet"
)

// Host is the object that holds a configuration. The zero value stands for a file.
type Host struct {
	// Kind is Gardenlet, ManagedSeed or ManagedSeedSet.
	Kind string
	// Bootstraps says that Gardener obtains the gardenlet's credentials for the garden.
	Bootstraps bool
	// MergeWithParent says that the configuration is laid over that of the gardenlet that deploys it.
	MergeWithParent bool
}

// runsInShoot reports whether the seed is a Shoot, from which the Seed gets whatever its template lacks.
func (h Host) runsInShoot() bool {
	return h.Kind == ManagedSeed || h.Kind == ManagedSeedSet
}

// fillsFromShoot reports whether that happens before the template is validated. A set has no Shoots yet.
func (h Host) fillsFromShoot() bool {
	return h.Kind == ManagedSeed
}

// mayHaveParent holds for every set, since its ManagedSeeds merge by default although its template does not.
func (h Host) mayHaveParent() bool {
	return h.MergeWithParent || h.Kind == ManagedSeedSet
}

// Embedded reports the problems of a defaulted configuration inside a host. isWritten says whether the field at a
// path was there before defaulting.
func Embedded(
	r *component.Report, config *gardenlet.GardenletConfiguration, host Host, isWritten func(path string) bool,
) {
	all := &component.Report{Product: r.Product, Release: r.Release}
	if seed := config.SeedConfig; seed != nil && seed.Metadata.Name != "" {
		all.Refuse(field.NewPath("seedConfig", "metadata", "name"), seed.Metadata.Name,
			"must be left out, since the Seed is named after the %s", host.Kind)
	}
	sections(all, config, host)
	wholeElection(all, config, isWritten)
	if !host.mayHaveParent() {
		wholeExtensionCare(all, isWritten)
	}
	if isWritten("gardenClientConnection") {
		bootstrap(all, field.NewPath("gardenClientConnection"), config.GardenClientConnection, host)
	}
	for _, problem := range all.Problems {
		if !isCertain(problem, host, isWritten) {
			continue
		}
		if problem.Class == component.Invalid {
			problem.Err.Detail = strings.Replace(problem.Err.Detail, r.Product.String()+" refuses to start",
				"Gardener's API server refuses the "+host.Kind, 1)
		}
		r.Problems = append(r.Problems, problem)
	}
}

// isCertain reports whether a problem remains whatever the chart or a parent adds.
func isCertain(problem component.Problem, host Host, isWritten func(string) bool) bool {
	// The API server compares the fields of these sections with each other, even if they are missing.
	for _, section := range []string{"seedConfig.", "resources.", "controllers.backupEntry."} {
		if strings.HasPrefix(problem.Against, section) {
			return true
		}
	}
	if problem.Against == "" || isWritten(problem.Err.Field) && isWritten(problem.Against) {
		return true
	}
	// The warnings are about switches and gates, which the chart leaves off.
	return problem.Class == component.Suspicious && !host.mayHaveParent()
}

// electionValidationRelease is the first release whose API server validates leaderElection.
const electionValidationRelease = 112

// wholeElection demands every field of a section that asks for election, as the API server applies no defaults.
func wholeElection(r *component.Report, config *gardenlet.GardenletConfiguration, isWritten func(string) bool) {
	path := field.NewPath("leaderElection")
	elect := path.Child("leaderElect")
	if r.Release < electionValidationRelease || !config.LeaderElection.LeaderElect || !isWritten(elect.String()) {
		return
	}
	keys := []string{"leaseDuration", "renewDeadline", "retryPeriod", "resourceLock", "resourceName", "resourceNamespace"}
	missing := slices.DeleteFunc(keys, func(key string) bool { return isWritten(path.Child(key).String()) })
	if len(missing) > 0 {
		r.Refuse(elect, true, "gets no defaults here, so it must be left out unless the section also has %s",
			strings.Join(missing, ", "))
	}
}

// wholeExtensionCare demands both fields or neither, as the chart does. It has no values of its own for the section.
func wholeExtensionCare(r *component.Report, isWritten func(string) bool) {
	path := field.NewPath("controllers", "controllerInstallationCare")
	if isWritten(path.Child("concurrentSyncs").String()) != isWritten(path.Child("syncPeriod").String()) {
		r.Add(component.Harmful, path, nil,
			"has only one of concurrentSyncs and syncPeriod, so the chart cannot be rendered and the gardenlet is not deployed")
	}
}

func bootstrap(r *component.Report, path *field.Path, c *gardenlet.GardenClientConnection, host Host) {
	if host.Bootstraps {
		if c.Kubeconfig != "" {
			r.Refuse(path.Child("kubeconfig"), c.Kubeconfig, "must be left out where the gardenlet is bootstrapped")
		}
		return
	}
	if c.Kubeconfig == "" && !host.MergeWithParent {
		r.Refuse(path.Child("kubeconfig"), "", "must be set unless bootstrap or mergeWithParent supplies credentials")
	}
	const needsBootstrap = "must be left out unless bootstrap is BootstrapToken or ServiceAccount"
	if c.BootstrapKubeconfig != nil {
		r.Refuse(path.Child("bootstrapKubeconfig"), c.BootstrapKubeconfig, needsBootstrap)
	}
	if c.KubeconfigSecret != nil {
		r.Refuse(path.Child("kubeconfigSecret"), c.KubeconfigSecret, needsBootstrap)
	}
}
