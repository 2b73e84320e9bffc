package manifest

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	nodev1 "k8s.io/api/node/v1"
	policyv1 "k8s.io/api/policy/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation"
	apiregistrationv1 "k8s.io/kube-aggregator/pkg/apis/apiregistration/v1"
)

func (v *validator) namespaced(object metav1.Object, name format) {
	v.textIfSet(top("metadata").child("namespace"), object.GetNamespace(), dnsLabel)
	v.clusterScoped(object, name)
}

// clusterScoped leaves the namespace alone, since the API server drops it.
func (v *validator) clusterScoped(object metav1.Object, name format) {
	p := top("metadata")
	if object.GetName() == "" && object.GetGenerateName() == "" {
		v.missing(p.child("name"), "or generateName is required").restsOn("generateName")
	}
	v.textIfSet(p.child("name"), object.GetName(), name)
	if prefix := object.GetGenerateName(); prefix != "" {
		complaint := cmp.Or(name(generatedName(prefix)), longerThan(prefix, validation.DNS1123SubdomainMaxLength+1))
		if complaint != "" {
			v.invalid(p.child("generateName"), prefix, complaint)
		}
	}
	v.metadataBesideNames(p, object)
}

func (v *validator) metadataBesideNames(p *place, object metav1.Object) {
	v.labelsAndAnnotations(p, object)
	v.ownerReferences(p.child("ownerReferences"), object.GetOwnerReferences())
	finalizers := object.GetFinalizers()
	v.texts(p.child("finalizers"), finalizers, finalizerFormat(object))
	if slices.Contains(finalizers, metav1.FinalizerOrphanDependents) &&
		slices.Contains(finalizers, metav1.FinalizerDeleteDependents) {
		v.invalid(p.child("finalizers"), nil, "may not have both orphan and foregroundDeletion")
	}
}

// generatedName returns a name like the one that the API server makes from a prefix.
func generatedName(prefix string) string {
	const longestPrefix = 58
	return prefix[:min(len(prefix), longestPrefix)] + "xxxxx"
}

func (v *validator) labelsAndAnnotations(p *place, object metav1.Object) {
	v.labels(p.child("labels"), object.GetLabels())
	v.annotations(p.child("annotations"), object.GetAnnotations())
}

func (v *validator) labels(p *place, labels map[string]string) {
	for key, value := range labels {
		if complaint := qualifiedName(key); complaint != "" {
			v.invalidEntry(p, key, "has a key that "+complaint)
		}
		if complaint := labelValue(value); complaint != "" {
			v.invalidEntry(p, key, "has a value that "+complaint)
		}
	}
}

func (v *validator) annotations(p *place, annotations map[string]string) {
	size := 0
	for key, value := range annotations {
		size += len(key) + len(value)
		if complaint := caselessQualifiedName(key); complaint != "" {
			v.invalidEntry(p, key, "has a key that "+complaint)
		}
	}
	if size > apivalidation.TotalAnnotationSizeLimitB {
		v.invalid(p, nil, "may hold at most 256 KiB")
	}
}

func (v *validator) ownerReferences(list *place, owners []metav1.OwnerReference) {
	controller := ""
	for i, owner := range owners {
		p := list.item(i)
		if version, _ := schema.ParseGroupVersion(owner.APIVersion); version.Version == "" {
			v.invalid(p.child("apiVersion"), owner.APIVersion, "must be a version, or a group and a version")
		}
		v.require(p.child("kind"), owner.Kind != "")
		v.require(p.child("name"), owner.Name != "")
		v.require(p.child("uid"), owner.UID != "")
		if isTrue(owner.Controller) {
			// The API server drops a repeated reference before it looks.
			v.forbid(p.child("controller"), controller != "" && controller != string(owner.UID), "on more than one owner")
			controller = string(owner.UID)
		}
	}
}

func (v *validator) namespace(namespace *corev1.Namespace) {
	for i, finalizer := range namespace.Spec.Finalizers {
		v.text(top("spec").child("finalizers").item(i), string(finalizer), finalizerName)
	}
}

// finalizerFormat allows for the kinds on which a finalizer without a domain only earns a warning.
func finalizerFormat(object metav1.Object) format {
	switch object.(type) {
	case *policyv1.PodDisruptionBudget, *coordinationv1.Lease, *nodev1.RuntimeClass, *CustomResource,
		*apiextensionsv1.CustomResourceDefinition, *apiregistrationv1.APIService,
		*admissionv1.ValidatingWebhookConfiguration, *admissionv1.MutatingWebhookConfiguration,
		*admissionv1.ValidatingAdmissionPolicy, *admissionv1.ValidatingAdmissionPolicyBinding:
		return qualifiedName
	}
	return finalizerName
}

func finalizerName(value string) string {
	standard := value == string(corev1.FinalizerKubernetes) || value == metav1.FinalizerOrphanDependents ||
		value == metav1.FinalizerDeleteDependents
	if !standard && !strings.Contains(value, "/") {
		return "must have a domain, as in example.com/cleanup"
	}
	return qualifiedName(value)
}

// labelSelector reports whether the selector, which may be nil, is valid.
func (v *validator) labelSelector(p *place, selector *metav1.LabelSelector) bool {
	if selector == nil {
		return true
	}
	before := len(v.problems)
	v.labels(p.child("matchLabels"), selector.MatchLabels)
	for i, requirement := range selector.MatchExpressions {
		p := p.child("matchExpressions").item(i)
		v.text(p.child("key"), requirement.Key, qualifiedName)
		if oneOf(v, p.child("operator"), requirement.Operator, "In", "NotIn", "Exists", "DoesNotExist") {
			v.operands(p.child("values"), string(requirement.Operator), len(requirement.Values))
		}
		v.labelValues(p.child("values"), requirement.Values)
	}
	return len(v.problems) == before
}

func (v *validator) labelValues(p *place, values []string) {
	for i, value := range values {
		v.textIfSet(p.item(i), value, labelValue)
	}
}

// operands checks how many values a selector's operator has.
func (v *validator) operands(p *place, operator string, count int) {
	switch operator {
	case "In", "NotIn":
		if count == 0 {
			v.missing(p, "is required when operator is "+operator).restsOn("operator")
		}
	case "Gt", "Lt":
		if count != 1 {
			v.missing(p, "must have exactly one item when operator is "+operator).restsOn("operator")
		}
	default:
		v.forbid(p, count > 0, "when operator is "+operator).restsOn("operator")
	}
}

func isEmpty(selector *metav1.LabelSelector) bool {
	return selector == nil || len(selector.MatchLabels)+len(selector.MatchExpressions) == 0
}

// unmatchedKey returns a key on which a valid selector and the labels disagree, or "".
// Converting the selector with apimachinery would validate it a second time.
func unmatchedKey(selector *metav1.LabelSelector, labels map[string]string) string {
	unmatched := set[string]{}
	for key, want := range selector.MatchLabels {
		if value, found := labels[key]; !found || value != want {
			unmatched.add(key)
		}
	}
	for _, requirement := range selector.MatchExpressions {
		value, found := labels[requirement.Key]
		if len(requirement.Values) > 0 {
			found = found && slices.Contains(requirement.Values, value)
		}
		if found != (requirement.Operator == metav1.LabelSelectorOpIn ||
			requirement.Operator == metav1.LabelSelectorOpExists) {
			unmatched.add(requirement.Key)
		}
	}
	if len(unmatched) == 0 {
		return ""
	}
	return slices.Min(slices.Collect(maps.Keys(unmatched)))
}
