// Package relate works out how the objects of a scope bear on each other, and states it as facts for policies.
// It keeps a summary of each object, not its tree.
package relate

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/trellis/trellis/defaulting/ha"
	"github.com/trellis/trellis/defaulting/workload"
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/kinds"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/core/unknown"
	"github.com/trellis/trellis/internal/validate/decode"
)

// Settings are what the user has said about where an object goes.
type Settings struct {
	KubernetesMinor int
	GardenerMinor   int
	Profile         string
	// Namespace is for objects that name none. Empty means that it may be any.
	Namespace string
	// Webhook says that the HA webhook runs, whatever the Namespace says.
	Webhook bool
	// HA stands in for the annotations that the Namespace lacks.
	HA ha.Namespace
}

// Place is where an object was read.
type Place struct {
	file, key string
	// Unit names the file, rendering or bundle within which an object should not repeat.
	Unit string
}

// PlaceOf returns the place of a file's objects. The nearest of several copies is found by this absolute path.
func PlaceOf(path string) Place {
	return Place{file: path, key: sortKey(path), Unit: path}
}

// Object is the summary of one object. What it has besides an identity depends on its kind.
type Object struct {
	id       finding.Object
	place    Place
	settings *Settings
	// namespace is the effective one, and empty when it is left open.
	namespace     string
	clusterScoped bool
	// labels and annotations are all of a Namespace's, and of other objects those for the HA webhook.
	labels      map[string]string
	annotations map[string]string

	pod        *pod
	scale      *scale
	autoscaler *autoscaler
	selection  *selection
	budget     *policyv1.PodDisruptionBudgetSpec
	service    *service
	// automount is a ServiceAccount's setting.
	automount *bool
	// singleWriter marks a claim that only one node or pod can mount.
	singleWriter bool
	collectable  bool
	// openEgress marks a NetworkPolicy that lets its pods connect to anything.
	openEgress bool
	// defaultRequests are the resources that a LimitRange fills in.
	defaultRequests []string
	// secretRefs are a ManagedResource's.
	secretRefs []string

	doubts doubts

	scope    *Scope
	repeated bool
	// denial says why the HA webhook keeps the object from being created.
	denial string
}

type service struct {
	ports []corev1.ServicePort
	// ignoresReadiness says that pods get traffic whether they are ready or not.
	ignoresReadiness bool
}

// Identify reads what names an object.
func Identify(root *tree.Node) finding.Object {
	return finding.Object{
		APIVersion: root.Get("apiVersion").Str(),
		Kind:       root.Get("kind").Str(),
		Namespace:  root.Get("metadata", "namespace").Str(),
		Name:       root.Get("metadata", "name").Str(),
	}
}

// Summarise keeps what other objects need to know of this one. The typed value is nil for a custom resource.
func Summarise(root *tree.Node, typed runtime.Object, fields unknown.Fields, place Place, settings *Settings) *Object {
	o := &Object{id: Identify(root), place: place, settings: settings}
	group := kinds.GroupOf(o.id.APIVersion)
	if o.clusterScoped = kinds.ClusterScoped(group, o.id.Kind); !o.clusterScoped {
		o.namespace = cmp.Or(o.id.Namespace, settings.Namespace)
	}
	o.readAutoscaler(root, group)
	o.readPod(root, typed, group)
	if o.scale != nil || o.autoscaler != nil || o.id.Kind == "Namespace" {
		prefix := ha.KeyPrefix
		if o.id.Kind == "Namespace" {
			prefix = ""
		}
		o.labels, o.annotations = stringMap(root.Get("metadata", "labels"), prefix), stringMap(root.Get("metadata", "annotations"), prefix)
	}

	switch typed := typed.(type) {
	case *policyv1.PodDisruptionBudget:
		o.budget, o.selection = new(typed.Spec), newSelection(typed.Spec.Selector)
	case *networkingv1.NetworkPolicy:
		o.selection = newSelection(&typed.Spec.PodSelector)
		o.openEgress = slices.ContainsFunc(typed.Spec.Egress, func(rule networkingv1.NetworkPolicyEgressRule) bool {
			return len(rule.To) == 0 && len(rule.Ports) == 0
		})
	case *corev1.Service:
		if len(typed.Spec.Selector) > 0 && typed.Spec.Type != corev1.ServiceTypeExternalName {
			o.service, o.selection = &service{typed.Spec.Ports, typed.Spec.PublishNotReadyAddresses}, selectionOf(typed.Spec.Selector)
		}
	case *corev1.ServiceAccount:
		o.automount = typed.AutomountServiceAccountToken
	case *corev1.PersistentVolumeClaim:
		modes := typed.Spec.AccessModes
		o.singleWriter = len(modes) > 0 && !slices.Contains(modes, corev1.ReadWriteMany) && !slices.Contains(modes, corev1.ReadOnlyMany)
	case *corev1.ConfigMap, *corev1.Secret:
		o.collectable = root.Get("metadata", "labels", workload.LabelGarbageCollectable).Str() == "true"
	case *corev1.LimitRange:
		o.defaultRequests = suppliedRequests(typed)
	case nil:
		if group == "resources.gardener.cloud" && o.id.Kind == "ManagedResource" {
			for _, ref := range root.Get("spec", "secretRefs").Items() {
				o.secretRefs = append(o.secretRefs, ref.Get("name").Str())
			}
		}
	}
	o.readDoubts(root, fields)
	return o
}

// UnknownFields returns what cannot be read in a custom resource of which a summary needs more than its identity.
func UnknownFields(root *tree.Node) []tree.Path {
	var paths []tree.Path
	for _, key := range []string{"replicas", "minReplicaCount", "maxReplicaCount"} {
		if value := root.Get("spec", key); value.IsSet() && count(value) == nil {
			paths = append(paths, tree.Keys("spec", key))
		}
	}
	id := Identify(root)
	if path := customTemplatePath(kinds.GroupOf(id.APIVersion), id.Kind); path != nil && root.At(path) != nil {
		for _, inner := range decode.ForRelease(root.At(path), &corev1.PodTemplateSpec{}, 0).Unknown() {
			paths = append(paths, slices.Concat(path, inner))
		}
	}
	return paths
}

// HasPod reports whether the object has a pod template.
func (o *Object) HasPod() bool {
	return o.pod != nil && !o.pod.operated
}

// StandsAlone reports whether the object's facts need no Scope, apart from its being a duplicate.
func (o *Object) StandsAlone() bool {
	return !o.HasPod() && o.autoscaler == nil && o.budget == nil && o.service == nil && o.secretRefs == nil
}

// suppliedRequests follows the API's defaults: a maximum becomes the default limit, and that or a minimum the request.
func suppliedRequests(limits *corev1.LimitRange) []string {
	var names []string
	for _, item := range limits.Spec.Limits {
		if item.Type != corev1.LimitTypeContainer {
			continue
		}
		for _, list := range []corev1.ResourceList{item.DefaultRequest, item.Default, item.Max, item.Min} {
			for _, name := range slices.Sorted(maps.Keys(list)) {
				names = append(names, string(name))
			}
		}
	}
	return names
}

// stringMap returns the entries whose keys have the prefix.
func stringMap(node *tree.Node, prefix string) (values map[string]string) {
	for _, entry := range node.Entries() {
		if !strings.HasPrefix(entry.Key, prefix) {
			continue
		}
		if values == nil {
			values = map[string]string{}
		}
		values[entry.Key] = entry.Text
	}
	return values
}

func count(node *tree.Node) *int32 {
	if value, ok := node.Int(); ok && value == int64(int32(value)) {
		return new(int32(value))
	}
	return nil
}
