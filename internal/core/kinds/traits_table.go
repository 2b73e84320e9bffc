package kinds

import (
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/trellis/trellis/internal/core/tree"
)

var (
	coreGroup    = []string{""}
	specTemplate = tree.Keys("spec", "template")
	quarter      = intstr.FromString("25%")
)

// traits has a row for each kind that bears on other objects.
// Where a message could name workloads of several kinds, it names the kind that comes first here.
var traits = []Traits{
	{
		Name: "Deployment", Groups: []string{"apps", "extensions"}, Matters: IfSelectedOrNamed, HAWebhook: true,
		Pods: &Pods{
			Template: specTemplate, Count: Scaled,
			Update: &Update{
				Strategy: "strategy", Rolling: "rollingUpdate", Unavailable: quarter, Surge: quarter,
				RevisionLabel: appsv1.DefaultDeploymentUniqueLabelKey,
			},
			Typed: workloadOf(func(o *appsv1.Deployment) Workload {
				return Workload{Template: &o.Spec.Template, Replicas: o.Spec.Replicas, Selector: o.Spec.Selector}
			}),
		},
	},
	{
		Name: "StatefulSet", Groups: []string{"apps"}, Matters: IfSelectedOrNamed, HAWebhook: true,
		Refers: []Reference{
			{At: "spec", Kind: "Service", NameKey: "serviceName", Dispensable: true},
			{At: "spec.volumeClaimTemplates[].spec", Kind: "StorageClass", NameKey: "storageClassName"},
		},
		Makes: []Product{{
			Kind: "PersistentVolumeClaim", Names: []string{"spec.volumeClaimTemplates[].metadata.name"},
			OnlyIfNamed: true, PerPod: true,
		}},
		Pods: &Pods{
			Template: specTemplate, Count: Scaled,
			Update: &Update{
				Strategy: "updateStrategy", Rolling: "rollingUpdate", Unavailable: intstr.FromInt32(1), UnavailableSince: 37,
				RevisionLabel: appsv1.ControllerRevisionHashLabelKey,
			},
			Typed: workloadOf(func(o *appsv1.StatefulSet) Workload {
				return Workload{Template: &o.Spec.Template, Replicas: o.Spec.Replicas, Selector: o.Spec.Selector}
			}),
		},
	},
	{
		Name: "DaemonSet", Groups: []string{"apps", "extensions"}, Matters: IfSelectedOrNamed,
		Pods: &Pods{
			Template: specTemplate, Count: PerNode,
			Typed: workloadOf(func(o *appsv1.DaemonSet) Workload { return Workload{Template: &o.Spec.Template} }),
		},
	},
	{
		Name: "ReplicaSet", Groups: []string{"apps", "extensions"}, Matters: IfSelectedOrNamed,
		Pods: &Pods{
			Template: specTemplate, Count: Replicated,
			Typed: workloadOf(func(o *appsv1.ReplicaSet) Workload { return Workload{Template: &o.Spec.Template} }),
		},
	},
	{
		Name: "ReplicationController", Groups: coreGroup, Matters: IfSelectedOrNamed,
		Pods: &Pods{
			Template: specTemplate, Count: Replicated,
			Typed: workloadOf(func(o *corev1.ReplicationController) Workload { return Workload{Template: o.Spec.Template} }),
		},
	},
	{
		Name: "Job", Groups: []string{"batch"}, Matters: IfSelectedOrNamed,
		Pods: &Pods{
			Template: specTemplate, Count: UntilDone,
			Typed: workloadOf(func(o *batchv1.Job) Workload { return Workload{Template: &o.Spec.Template} }),
		},
	},
	{
		Name: "CronJob", Groups: []string{"batch"}, Matters: IfSelectedOrNamed,
		Pods: &Pods{
			Template: tree.Keys("spec", "jobTemplate", "spec", "template"), Count: UntilDone,
			Typed: workloadOf(func(o *batchv1.CronJob) Workload {
				return Workload{Template: &o.Spec.JobTemplate.Spec.Template}
			}),
		},
	},
	{
		Name: "Pod", Groups: coreGroup, Matters: IfSelectedOrNamed,
		Pods: &Pods{
			Count: Single,
			Typed: workloadOf(func(o *corev1.Pod) Workload {
				return Workload{Template: &corev1.PodTemplateSpec{ObjectMeta: o.ObjectMeta, Spec: o.Spec}}
			}),
		},
	},
	{
		Name: "Rollout", Groups: []string{"argoproj.io"}, Matters: IfSelectedOrNamed,
		Pods: &Pods{
			Template: specTemplate, Count: Scaled,
			Update: &Update{
				Strategy: "strategy", Rolling: "canary", OnlyIfWritten: true, Unavailable: quarter, Surge: quarter,
				RevisionLabel: "rollouts-pod-template-hash",
			},
		},
		Refers: scaledTarget("spec.workloadRef"),
		Scales: &Scales{
			Target: "workloadRef", BorrowsTemplate: true,
			Floor: "replicas", DefaultFloor: 1, Ceiling: "replicas", DefaultCeiling: 1,
		},
	},
	{
		Name: "DeploymentRuntimeConfig", Groups: []string{"pkg.crossplane.io"}, Matters: InNamespace,
		Pods: &Pods{Template: tree.Keys("spec", "deploymentTemplate", "spec", "template"), Count: Partial},
	},

	{
		Name: "HorizontalPodAutoscaler", Groups: []string{"autoscaling"}, Matters: InNamespace, HAWebhook: true,
		Refers: scaledTarget("spec.scaleTargetRef"),
		Scales: &Scales{
			Target: "scaleTargetRef", LeavesZero: true, Floor: "minReplicas", DefaultFloor: 1, Ceiling: "maxReplicas",
		},
	},
	{
		Name: "ScaledObject", Groups: []string{"keda.sh"}, Matters: InNamespace,
		Refers: scaledTarget("spec.scaleTargetRef"),
		Scales: &Scales{Target: "scaleTargetRef", Floor: "minReplicaCount", Ceiling: "maxReplicaCount", DefaultCeiling: 100},
	},
	{
		Name: "VerticalPodAutoscaler", Groups: []string{"autoscaling.k8s.io"}, Matters: InNamespace,
		Refers: scaledTarget("spec.targetRef"),
	},

	{
		Name: "PodDisruptionBudget", Groups: []string{"policy"}, Matters: InNamespace,
		Selects: &Selects{
			Field: "selector", Bounds: []string{"minAvailable", "maxUnavailable"},
			Typed: selectorOf(func(o *policyv1.PodDisruptionBudget) (*metav1.LabelSelector, bool) {
				return o.Spec.Selector, true
			}),
		},
	},
	{
		Name: "Service", Groups: coreGroup, Matters: IfSelecting,
		Target: &Target{Ports: "ports", Provided: []string{"kubernetes", "kube-dns"}},
		Selects: &Selects{
			Field: "selector",
			Typed: selectorOf(func(o *corev1.Service) (*metav1.LabelSelector, bool) {
				selects := len(o.Spec.Selector) > 0 && o.Spec.Type != corev1.ServiceTypeExternalName
				return &metav1.LabelSelector{MatchLabels: o.Spec.Selector}, selects
			}),
		},
	},
	{
		Name: "NetworkPolicy", Groups: []string{"networking.k8s.io", "extensions"}, Matters: InNamespace,
		Selects: &Selects{
			Field: "podSelector",
			Typed: selectorOf(func(o *networkingv1.NetworkPolicy) (*metav1.LabelSelector, bool) {
				return &o.Spec.PodSelector, true
			}),
		},
	},

	{Name: "Namespace", Groups: coreGroup, Matters: InNamespace},
	{Name: "LimitRange", Groups: coreGroup, Matters: InNamespace},
	{Name: "ResourceQuota", Groups: coreGroup, Matters: InNamespace},
	{Name: "ServiceAccount", Groups: coreGroup, Matters: IfReferredTo, Target: &Target{Provided: []string{"default"}}},
	{
		Name: "PersistentVolumeClaim", Groups: coreGroup, Matters: IfReferredTo, Target: &Target{},
		Refers: []Reference{{At: "spec", Kind: "StorageClass", NameKey: "storageClassName"}},
	},
	{Name: "ConfigMap", Groups: coreGroup, Matters: IfReferredTo, Target: &Target{
		Keys: []string{"data", "binaryData"}, Mistaken: "Secret",
		Provided: []string{"kube-root-ca.crt", "openshift-service-ca.crt", "istio-ca-root-cert"},
	}},
	{Name: "Secret", Groups: coreGroup, Matters: Always, Target: &Target{Keys: []string{"data", "stringData"}}},
	{Name: "ManagedResource", Groups: []string{"resources.gardener.cloud"}, Matters: Always, SecretRefs: "secretRefs"},
}

// workloadOf makes a [Pods.Typed] that finds nothing in nil or in an object of another Go type.
func workloadOf[T runtime.Object](find func(T) Workload) func(runtime.Object) Workload {
	return func(object runtime.Object) Workload {
		if typed, ok := object.(T); ok {
			return find(typed)
		}
		return Workload{}
	}
}

// selectorOf makes a [Selects.Typed] that finds nothing in nil or in an object of another Go type.
func selectorOf[T runtime.Object](
	find func(T) (*metav1.LabelSelector, bool),
) func(runtime.Object) (*metav1.LabelSelector, bool) {
	return func(object runtime.Object) (*metav1.LabelSelector, bool) {
		if typed, ok := object.(T); ok {
			return find(typed)
		}
		return nil, false
	}
}
