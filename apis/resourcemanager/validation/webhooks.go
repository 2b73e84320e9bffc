package validation

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/validate/content"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/trellis/trellis/apis/component"
	shared "github.com/trellis/trellis/apis/component/validation"
	"github.com/trellis/trellis/apis/resourcemanager"
)

const shortestTokenSeconds = 600

func webhooks(r *component.Report, path *field.Path, c *resourcemanager.ResourceManagerWebhookConfiguration) {
	scheduler, schedulerPath := c.PodSchedulerName, path.Child("podSchedulerName")
	if runs(r, schedulerPath, scheduler.Switch, scheduler.SchedulerName) && *scheduler.SchedulerName == "" {
		r.Refuse(schedulerPath.Child("schedulerName"), "", "must not be empty")
	}
	token, tokenPath := c.ProjectedTokenMount, path.Child("projectedTokenMount")
	if runs(r, tokenPath, token.Switch, token.ExpirationSeconds) {
		shared.AtLeast(r, tokenPath.Child("expirationSeconds"), *token.ExpirationSeconds, shortestTokenSeconds)
	}
	availability, availabilityPath := c.HighAvailabilityConfig, path.Child("highAvailabilityConfig")
	runs(r, availabilityPath, availability.Switch, availability.NodeToleration)
	shared.NodeToleration(r, availabilityPath, &availability.NodeToleration)

	systemComponents(r, path.Child("systemComponentsConfig"), c.SystemComponentsConfig)
	nodeAgentAuthorizer(r, path.Child("nodeAgentAuthorizer"), c.NodeAgentAuthorizer)
	serviceHost(r, path.Child("kubernetesServiceHost"), c.KubernetesServiceHost)
}

func nodeAgentAuthorizer(r *component.Report, path *field.Path, c resourcemanager.NodeAgentAuthorizerWebhookConfig) {
	if !runs(r, path, c.Switch, c.MachineNamespace, c.AuthorizeWithSelectors) {
		return
	}
	machineNamespace(r, path, c.MachineNamespace)
	if r.Release < optionalNamespaceRelease && ptr.Deref(c.MachineNamespace, "") == "" {
		r.Refuse(path.Child("machineNamespace"), "", "must be set before %s", r.Product.Release(optionalNamespaceRelease))
	}
}

func serviceHost(r *component.Report, path *field.Path, c resourcemanager.KubernetesServiceHostWebhookConfig) {
	const lost = "so the containers that get it as KUBERNETES_SERVICE_HOST cannot find the API server"
	switch {
	case !runs(r, path, c.Switch, c.Host):
	case c.Host == "":
		r.Add(component.Harmful, path.Child("host"), c.Host, "is missing or empty, %s", lost)
	case strings.Contains(c.Host, "/") || strings.Count(c.Host, ":") == 1:
		r.Add(component.Harmful, path.Child("host"), c.Host, "has a scheme, a port or a path, %s", lost)
	}
}

func systemComponents(r *component.Report, path *field.Path, c resourcemanager.SystemComponentsConfigWebhookConfig) {
	for i := range c.PodTolerations {
		toleration(r, path.Child("podTolerations").Index(i), &c.PodTolerations[i])
	}
	if runs(r, path, c.Switch, c.NodeSelector, c.PodNodeSelector, c.PodTolerations) {
		labels(r, component.Suspicious, path.Child("nodeSelector"), c.NodeSelector, "it selects no node")
		labels(r, component.Harmful, path.Child("podNodeSelector"), c.PodNodeSelector,
			"the API server refuses every pod that gets it")
	}
}

func labels(r *component.Report, class component.Class, path *field.Path, set map[string]string, consequence string) {
	for _, key := range slices.Sorted(maps.Keys(set)) {
		if len(content.IsLabelKey(key)) > 0 {
			r.Add(class, path.Key(key), set[key], "is not a valid label key, so %s", consequence)
		} else if len(content.IsLabelValue(set[key])) > 0 {
			r.Add(class, path.Key(key), set[key], "is not a valid label value, so %s", consequence)
		}
	}
}

func toleration(r *component.Report, path *field.Path, t *corev1.Toleration) {
	operator, effect := path.Child("operator"), path.Child("effect")
	if t.Key != "" && len(content.IsLabelKey(t.Key)) > 0 {
		r.Refuse(path.Child("key"), t.Key, "must be a valid label key")
	}
	if t.Key == "" && t.Operator != corev1.TolerationOpExists {
		r.Refuse(operator, t.Operator, "must be Exists in a toleration without a key")
	}
	if t.TolerationSeconds != nil && t.Effect != corev1.TaintEffectNoExecute {
		r.Refuse(effect, t.Effect, "must be NoExecute in a toleration with tolerationSeconds")
	}
	switch t.Operator {
	case corev1.TolerationOpEqual, "":
		// Gardener reports this at operator.
		if len(content.IsLabelValue(t.Value)) > 0 {
			r.Refuse(path.Child("value"), t.Value, "must be a valid label value")
		}
	case corev1.TolerationOpExists:
		if t.Value != "" {
			r.Refuse(operator, t.Operator, "must be Equal in a toleration with a value")
		}
	default:
		shared.OneOf(r, operator, t.Operator, string(corev1.TolerationOpEqual), string(corev1.TolerationOpExists))
	}
	if t.Effect != "" {
		shared.OneOf(r, effect, t.Effect, string(corev1.TaintEffectNoSchedule),
			string(corev1.TaintEffectPreferNoSchedule), string(corev1.TaintEffectNoExecute))
	}
}
