package validation

import (
	"time"

	"k8s.io/apimachinery/pkg/api/validate/content"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/trellis/trellis/apis/component"
	shared "github.com/trellis/trellis/apis/component/validation"
	"github.com/trellis/trellis/apis/resourcemanager"
)

const (
	shortestPeriod = 15 * time.Second
	// allClassesRelease is the first release in which the class * stands for all.
	allClassesRelease = 118
	// finalizerPrefix and a class make the finalizer of that class's ManagedResources.
	finalizerPrefix = "resources.gardener.cloud/gardener-resource-manager-"
)

func controllers(r *component.Report, path *field.Path, c *resourcemanager.ResourceManagerControllerConfiguration) {
	if *c.ClusterID == "<cluster>" {
		r.Add(component.Noteworthy, path.Child("clusterID"), *c.ClusterID,
			"makes the process exit unless kube-system has the ConfigMap cluster-identity; <default> goes on without it")
	}
	resourceClass(r, path.Child("resourceClass"), *c.ResourceClass)
	shared.CacheSyncTimeout(r, path, c.CacheSyncTimeout)
	csrApprover(r, path.Child("csrApprover"), c.CSRApprover)
	if at := path.Child("garbageCollector"); runs(r, at, c.GarbageCollector.Switch, c.GarbageCollector.SyncPeriod) {
		syncPeriod(r, at, c.GarbageCollector.SyncPeriod)
	}
	requiredWorkers(r, path.Child("health"), c.Health.ConcurrentSyncs)
	syncPeriod(r, path.Child("health"), c.Health.SyncPeriod)
	// Gardener reports this at managedResources, which it does not read.
	managedResource(r, path.Child("managedResource"), c.ManagedResource)
	if at := path.Child("tokenRequestor"); runs(r, at, c.TokenRequestor.Switch, c.TokenRequestor.ConcurrentSyncs) {
		requiredWorkers(r, at, c.TokenRequestor.ConcurrentSyncs)
	}
	reconciliationDelay(r, path.Child("nodeAgentReconciliationDelay"), c.NodeAgentReconciliationDelay)
	networkPolicy(r, path.Child("networkPolicy"), c.NetworkPolicy)
	criticalComponents(r, path.Child("nodeCriticalComponents"), c.NodeCriticalComponents)
	istio, istioPath := c.IstioClusterConfiguration, path.Child("istioClusterConfiguration")
	if runs(r, istioPath, istio.Switch, istio.ConcurrentSyncs) {
		shared.Workers(r, istioPath, istio.ConcurrentSyncs)
	}
}

func requiredWorkers(r *component.Report, section *field.Path, count *int) {
	shared.AtLeast(r, section.Child("concurrentSyncs"), *count, 1)
}

func syncPeriod(r *component.Report, section *field.Path, period *metav1.Duration) {
	shared.AtLeast(r, section.Child("syncPeriod"), period.Duration, shortestPeriod)
}

func resourceClass(r *component.Report, path *field.Path, class string) {
	switch {
	case class == "":
		r.Refuse(path, class, "must not be empty")
	case class == "*" && r.Release < allClassesRelease:
		r.Add(component.Harmful, path, class, "stands for all classes only from %s, so nothing is applied",
			r.Product.Release(allClassesRelease))
	case class == "*":
		r.Add(component.Noteworthy, path, class,
			"shares its finalizer with the default class, so going back to that deletes the objects of all other classes")
	case len(content.IsLabelKey(finalizerPrefix+class)) > 0:
		r.Add(component.Harmful, path, class, "cannot end the name of a finalizer, so nothing is applied; "+
			"use at most 37 letters, digits, dots, dashes and underscores, and end with a letter or digit")
	}
}

func csrApprover(r *component.Report, path *field.Path, c resourcemanager.CSRApproverControllerConfig) {
	if !runs(r, path, c.Switch, c.ConcurrentSyncs, c.MachineNamespace) {
		return
	}
	requiredWorkers(r, path, c.ConcurrentSyncs)
	machineNamespace(r, path, c.MachineNamespace)
}

func machineNamespace(r *component.Report, section *field.Path, namespace *string) {
	if r.Release >= optionalNamespaceRelease && namespace != nil && *namespace == "" {
		r.Refuse(section.Child("machineNamespace"), "", "must be left out or name a namespace")
	}
}

func managedResource(r *component.Report, path *field.Path, c resourcemanager.ManagedResourceControllerConfig) {
	requiredWorkers(r, path, c.ConcurrentSyncs)
	syncPeriod(r, path, c.SyncPeriod)
	switch label := *c.ManagedByLabelValue; {
	case label == "":
		r.Refuse(path.Child("managedByLabelValue"), label, "must not be empty")
	case len(content.IsLabelValue(label)) > 0:
		r.Add(component.Harmful, path.Child("managedByLabelValue"), label,
			"is not a valid label value, so the API server refuses every object that is applied")
	}
}

func reconciliationDelay(
	r *component.Report, path *field.Path, c resourcemanager.NodeAgentReconciliationDelayControllerConfig,
) {
	if !runs(r, path, c.Switch, c.MinDelay, c.MaxDelay) {
		return
	}
	least := shared.Setting[time.Duration]{Path: path.Child("minDelay"), Value: c.MinDelay.Duration}
	most := shared.Setting[time.Duration]{
		Path: path.Child("maxDelay"), Value: c.MaxDelay.Duration, Default: resourcemanager.DefaultMaxDelay,
	}
	shared.NotNegative(r, component.Invalid, least.Path, least.Value)
	shared.NotNegative(r, component.Invalid, most.Path, most.Value)
	// Gardener reports this at minDelay, whichever of the two was written.
	if least.Value > most.Value {
		r.AddConflict(component.Invalid, least.Path, most.Path, least.Value,
			"(%v) must not be above %s (%v), or %s refuses to start", least, most.Path, most, r.Product)
	}
}

func criticalComponents(
	r *component.Report, path *field.Path, c resourcemanager.NodeCriticalComponentsControllerConfig,
) {
	if !runs(r, path, c.Switch, c.ConcurrentSyncs, c.Backoff) {
		return
	}
	shared.Workers(r, path, c.ConcurrentSyncs)
	// No error, since the kubelet's next report of its status gets the node looked at again.
	if backoff := c.Backoff.Duration; backoff <= 0 {
		r.Add(component.Suspicious, path.Child("backoff"), backoff,
			"is %v, so a node that is not ready at the first look keeps its taint until its Node object changes", backoff)
	}
}
