// Package manifest says what the Kubernetes API server would reject when an object is created.
//
// It judges as a server with default feature gates does, and stays silent on what depends on the cluster:
// admission plugins, quotas, address ranges and other objects.
package manifest

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"

	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	networkingv1 "k8s.io/api/networking/v1"
	nodev1 "k8s.io/api/node/v1"
	policyv1 "k8s.io/api/policy/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	storagev1 "k8s.io/api/storage/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
	apiregistrationv1 "k8s.io/kube-aggregator/pkg/apis/apiregistration/v1"
)

// OriginEntry is the Origin of an error whose Field is a map and whose BadValue is the key of the entry at fault.
const OriginEntry = "entry"

// The Kubernetes releases that [Validate] knows, as minor versions: 34 stands for 1.34.
const (
	OldestMinor = 30
	NewestMinor = 37
)

// Validate returns what Kubernetes 1.kubernetesMinor would reject in a new object, ordered by field.
// The object is taken as written: API defaults are allowed for, and it is not changed. A missing namespace is fine.
// Of a type that it does not know, Validate checks the labels and annotations.
//
// Of a list it checks the items, under paths such as items[0].spec. Unstructured and raw objects are first read
// strictly into their kind's type; if that fails, the errors are those of the reading. A nil object or an unknown
// release is an error of type [field.ErrorTypeInternal].
//
// An error's Detail reads on from the field's name. [Inspect] also says which other fields it rests on.
// No error holds Secret data or the value of an environment variable.
func Validate(obj runtime.Object, kubernetesMinor int) field.ErrorList {
	var errs field.ErrorList
	for _, problem := range Inspect(obj, kubernetesMinor) {
		errs = append(errs, problem.Err)
	}
	return errs
}

// Inspect returns the errors of [Validate], each with the other fields that it rests on.
func Inspect(obj runtime.Object, kubernetesMinor int) []Problem {
	if kubernetesMinor < OldestMinor || kubernetesMinor > NewestMinor {
		return failure(fmt.Errorf("unknown Kubernetes release 1.%d: choose one from 1.%d to 1.%d",
			kubernetesMinor, OldestMinor, NewestMinor))
	}
	if isNil(obj) {
		return failure(errors.New("the object is nil"))
	}
	v := validator{minor: kubernetesMinor}
	v.object(obj)
	// Maps were walked in no order.
	slices.SortStableFunc(v.problems, func(a, b Problem) int {
		if a.Err.Field != b.Err.Field {
			return cmp.Compare(a.Err.Field, b.Err.Field)
		}
		return cmp.Compare(a.Err.Error(), b.Err.Error())
	})
	return v.problems
}

func failure(err error) []Problem {
	return []Problem{{Err: field.InternalError(nil, err)}}
}

func isNil(obj runtime.Object) bool {
	value := reflect.ValueOf(obj)
	return !value.IsValid() || value.Kind() == reflect.Pointer && value.IsNil()
}

func (v *validator) object(obj runtime.Object) {
	spec := top("spec")
	switch o := obj.(type) {
	case *corev1.Pod:
		v.namespaced(o, dnsSubdomain)
		v.pod(o)
	case *corev1.PodTemplate:
		v.namespaced(o, dnsSubdomain)
		v.podTemplate(top("template"), &o.Template)
	case *corev1.ReplicationController:
		v.namespaced(o, dnsSubdomain)
		v.replicationController(spec, &o.Spec)
	case *appsv1.Deployment:
		v.namespaced(o, dnsSubdomain)
		v.deployment(spec, &o.Spec)
	case *appsv1.StatefulSet:
		v.namespaced(o, dnsLabel)
		v.statefulSet(spec, &o.Spec)
	case *appsv1.DaemonSet:
		v.namespaced(o, dnsSubdomain)
		v.daemonSet(spec, &o.Spec)
	case *appsv1.ReplicaSet:
		v.namespaced(o, dnsSubdomain)
		v.replicaSet(spec, &o.Spec)
	case *batchv1.Job:
		v.namespaced(o, dnsSubdomain)
		v.job(o)
	case *batchv1.CronJob:
		v.namespaced(o, cronJobName)
		v.cronJob(spec, &o.Spec)
	case *corev1.Service:
		v.namespaced(o, v.serviceName())
		v.service(o)
	case *corev1.Endpoints: //nolint:staticcheck // Deprecated, and still served.
		v.namespaced(o, dnsSubdomain)
		v.endpoints(o)
	case *discoveryv1.EndpointSlice:
		v.namespaced(o, dnsSubdomain)
		v.endpointSlice(o)
	case *networkingv1.Ingress:
		v.namespaced(o, dnsSubdomain)
		v.ingress(o)
	case *networkingv1.IngressClass:
		v.clusterScoped(o, dnsSubdomain)
		v.ingressClass(spec, &o.Spec)
	case *networkingv1.NetworkPolicy:
		v.namespaced(o, dnsSubdomain)
		v.networkPolicy(spec, &o.Spec)
	case *policyv1.PodDisruptionBudget:
		v.disruptionBudget(o)
	case *autoscalingv1.HorizontalPodAutoscaler:
		v.namespaced(o, dnsSubdomain)
		v.autoscalerV1(o)
	case *autoscalingv2.HorizontalPodAutoscaler:
		v.namespaced(o, dnsSubdomain)
		v.autoscaler(spec, &o.Spec)
	case *rbacv1.Role:
		v.namespaced(o, pathSegment)
		v.policyRules(o.Rules, true)
	case *rbacv1.ClusterRole:
		v.clusterScoped(o, pathSegment)
		v.policyRules(o.Rules, false)
		v.aggregationRule(o.AggregationRule)
	case *rbacv1.RoleBinding:
		v.namespaced(o, pathSegment)
		v.binding(o.RoleRef, o.Subjects, true)
	case *rbacv1.ClusterRoleBinding:
		v.clusterScoped(o, pathSegment)
		v.binding(o.RoleRef, o.Subjects, false)
	case *corev1.ConfigMap:
		v.namespaced(o, dnsSubdomain)
		v.configMap(o)
	case *corev1.Secret:
		v.namespaced(o, dnsSubdomain)
		v.secret(o)
	case *corev1.ServiceAccount:
		v.namespaced(o, dnsSubdomain)
	case *corev1.Namespace:
		v.clusterScoped(o, dnsLabel)
		v.namespace(o)
	case *corev1.Node:
		v.clusterScoped(o, dnsSubdomain)
	case *corev1.ResourceQuota:
		v.namespaced(o, dnsSubdomain)
		v.resourceQuota(spec, &o.Spec)
	case *corev1.LimitRange:
		named := o.ObjectMeta
		// The API server makes up a name for a LimitRange that has none.
		named.Name = cmp.Or(named.Name, "unnamed")
		v.namespaced(&named, dnsSubdomain)
		v.limitRange(spec.child("limits"), o.Spec.Limits)
	case *corev1.PersistentVolumeClaim:
		v.namespaced(o, dnsSubdomain)
		v.claimSpec(spec, &o.Spec)
	case *corev1.PersistentVolume:
		v.clusterScoped(o, dnsSubdomain)
		v.persistentVolume(spec, &o.Spec)
	case *storagev1.StorageClass:
		v.clusterScoped(o, dnsSubdomain)
		v.storageClass(o)
	case *storagev1.CSIDriver:
		v.clusterScoped(o, dnsSubdomain)
		v.csiDriver(spec, &o.Spec)
	case *schedulingv1.PriorityClass:
		v.clusterScoped(o, dnsSubdomain)
		v.priorityClass(o)
	case *nodev1.RuntimeClass:
		v.clusterScoped(o, dnsSubdomain)
		v.runtimeClass(o)
	case *coordinationv1.Lease:
		v.namespaced(o, dnsSubdomain)
		atLeastIfSet(v, spec.child("leaseDurationSeconds"), o.Spec.LeaseDurationSeconds, 1)
		atLeastIfSet(v, spec.child("leaseTransitions"), o.Spec.LeaseTransitions, 0)
	case *admissionregistrationv1.ValidatingWebhookConfiguration:
		v.clusterScoped(o, dnsSubdomain)
		v.validatingWebhooks(o.Webhooks)
	case *admissionregistrationv1.MutatingWebhookConfiguration:
		v.clusterScoped(o, dnsSubdomain)
		v.mutatingWebhooks(o.Webhooks)
	case *admissionregistrationv1.ValidatingAdmissionPolicy:
		v.clusterScoped(o, dnsSubdomain)
		v.admissionPolicy(spec, &o.Spec)
	case *admissionregistrationv1.ValidatingAdmissionPolicyBinding:
		v.clusterScoped(o, dnsSubdomain)
		v.admissionPolicyBinding(spec, &o.Spec)
	case *apiextensionsv1.CustomResourceDefinition:
		v.clusterScoped(o, dnsSubdomain)
		v.customResourceDefinition(o)
	case *apiregistrationv1.APIService:
		v.clusterScoped(o, pathSegment)
		v.apiService(o)
	case *CustomResource:
		v.customResource(o)
	case *unstructured.Unstructured:
		v.unstructured(o)
	case *runtime.Unknown:
		v.raw(o.Raw)
	case metav1.Object:
		v.labelsAndAnnotations(top("metadata"), o)
	default:
		v.list(obj)
	}
}
