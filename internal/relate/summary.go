package relate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/trellis/trellis/defaulting/workload"
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/kinds"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/core/unknown"
)

// Summary is what other objects need to know of one object, as it is written. It never changes, so it can be part of
// several graphs at once. Which of its parts are set depends on the kind.
type Summary struct {
	// hook says when Helm or Argo CD applies it, if not with the other objects.
	hook string
	identity
	group    string
	place    Place
	settings *Settings
	traits   *kinds.Traits

	pod        *podSummary
	scale      *scaleSummary
	autoscaler *autoscalerSummary
	selector   *podSelector
	budget     *budgetSummary
	service    *serviceSummary
	resources  *resourceSummary
	// haMetadata is nil when the object has no label or annotation for the HA webhook.
	haMetadata *haMetadata
	// forPods is what a Namespace, a LimitRange or a ServiceAccount lays down, if anything.
	forPods *podEnvironment
	// secretRefs are the names of a ManagedResource's Secrets.
	secretRefs []string
	target     *targetSummary
	// links is never nil, and is shared by all that have none.
	*links

	unknown unknownParts
	// namesNamespace says that the namespace is written in the object, and does not come from the settings.
	namesNamespace bool
	clusterScoped  bool
	// singleWriter marks a claim that only one node or pod can mount.
	singleWriter bool
	// singlePod marks one that only one pod can mount, and local one whose class keeps its pods on one node.
	singlePod, local bool
	// collectable marks a ConfigMap or a Secret that Gardener deletes when nothing refers to it.
	collectable bool
	// isNetworkPolicy marks one, and openEgress one that lets its pods connect to anything.
	isNetworkPolicy, openEgress bool
}

// identity is what the definitions of one object have in common.
type identity struct {
	kind, name string
	// namespace is empty when it may be any, and for a cluster-scoped object.
	namespace string
}

type budgetSummary struct {
	minAvailable, maxUnavailable *intstr.IntOrString
}

type serviceSummary struct {
	targetPorts []intstr.IntOrString
	// ignoresReadiness says that pods get traffic whether they are ready or not.
	ignoresReadiness bool
}

// localClasses are words in the usual names of storage classes whose volumes lie on one node.
var localClasses = []string{"local", "hostpath", "host-path", "topolvm", "lvm", "zfs"}

func isLocalClass(class string) bool {
	return slices.ContainsFunc(localClasses, func(word string) bool { return strings.Contains(class, word) })
}

// Summarise keeps what other objects need to know of this one. The typed value is nil for a custom resource.
func Summarise(
	root *tree.Node,
	typed runtime.Object,
	fields unknown.Fields,
	place Place,
	settings *Settings,
) *Summary {
	id := finding.Identify(root)
	group := kinds.GroupOf(id.APIVersion)
	s := &Summary{
		identity:       identity{kind: id.Kind, name: id.Name},
		group:          group,
		place:          place,
		settings:       settings,
		traits:         kinds.TraitsOf(group, id.Kind),
		namesNamespace: id.Namespace != "",
		clusterScoped:  kinds.ClusterScoped(group, id.Kind),
	}
	s.clusterScoped = s.clusterScoped || orZero(s.traits.Target).ClusterWide
	if !s.clusterScoped {
		s.namespace = cmp.Or(id.Namespace, settings.Namespace)
	}
	s.autoscaler = readAutoscaler(root, s.traits.Scales)
	s.readPods(root, typed)
	s.selector = readSelector(typed, s.traits.Selects)
	if s.scale != nil || s.autoscaler != nil {
		s.haMetadata = readHAMetadata(root)
	}
	if s.kind == "Namespace" {
		s.forPods = readNamespace(root)
	}
	if field := s.traits.SecretRefs; field != "" {
		for _, ref := range root.Get("spec", field).Items() {
			s.secretRefs = append(s.secretRefs, ref.Get("name").Str())
		}
	}
	if annotations := root.Get("metadata", "annotations"); annotations != nil {
		s.hook = annotations.Get("helm.sh/hook").Str() + annotations.Get("argocd.argoproj.io/hook").Str()
	}
	s.readDetails(root, typed)
	s.readLinks(root, fields)
	s.readUnknownParts(root, fields)
	s.resources = s.readResources(root, typed, fields)
	return s
}

// readDetails keeps the values that only one kind has, and that some fact needs.
func (s *Summary) readDetails(root *tree.Node, typed runtime.Object) {
	switch typed := typed.(type) {
	case *policyv1.PodDisruptionBudget:
		s.budget = &budgetSummary{copyOf(typed.Spec.MinAvailable), copyOf(typed.Spec.MaxUnavailable)}
	case *networkingv1.NetworkPolicy:
		s.isNetworkPolicy = true
		s.openEgress = slices.ContainsFunc(typed.Spec.Egress, func(rule networkingv1.NetworkPolicyEgressRule) bool {
			return len(rule.To) == 0 && len(rule.Ports) == 0
		})
	case *corev1.Service:
		if s.selector != nil {
			s.service = readService(&typed.Spec)
		}
	case *corev1.ServiceAccount:
		if automount := typed.AutomountServiceAccountToken; automount != nil {
			s.forPods = &podEnvironment{automount: copyOf(automount)}
		}
	case *corev1.LimitRange:
		s.forPods = &podEnvironment{defaultRequests: suppliedRequests(typed)}
	case *corev1.PersistentVolumeClaim:
		modes := typed.Spec.AccessModes
		shared := slices.Contains(modes, corev1.ReadWriteMany) || slices.Contains(modes, corev1.ReadOnlyMany)
		s.singleWriter = len(modes) > 0 && !shared
		s.singlePod = slices.Contains(modes, corev1.ReadWriteOncePod)
		s.local = isLocalClass(orZero(typed.Spec.StorageClassName))
	case *corev1.ConfigMap, *corev1.Secret:
		s.collectable = root.Get("metadata", "labels", workload.LabelGarbageCollectable).Str() == "true"
	}
}

func readService(spec *corev1.ServiceSpec) *serviceSummary {
	service := &serviceSummary{ignoresReadiness: spec.PublishNotReadyAddresses}
	for _, port := range spec.Ports {
		target := port.TargetPort
		if target.StrVal == "" && target.IntVal == 0 {
			target = intstr.FromInt32(port.Port)
		}
		service.targetPorts = append(service.targetPorts, target)
	}
	return service
}

// Identity returns the object's API group, kind and name.
func (s *Summary) Identity() (group, kind, name string) {
	return s.group, s.kind, s.name
}

// String names the object for a message.
func (s *Summary) String() string {
	return fmt.Sprintf("%s %q", s.kind, s.name)
}

func (s *Summary) mayShareNamespace(other *Summary) bool {
	return s.namespace == other.namespace || s.namespace == "" || other.namespace == ""
}

// int32At returns the value if it is an integer of 32 bits, and else nil.
func int32At(node *tree.Node) *int32 {
	if value, ok := node.Int(); ok && value == int64(int32(value)) {
		return new(int32(value))
	}
	return nil
}

func copyOf[T any](value *T) *T {
	if value == nil {
		return nil
	}
	return new(*value)
}

// orZero returns what an optional part holds, or the zero value.
func orZero[T any](part *T) (value T) {
	if part == nil {
		return value
	}
	return *part
}
