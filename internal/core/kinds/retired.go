package kinds

import (
	appsv1 "k8s.io/api/apps/v1"
	authenticationv1 "k8s.io/api/authentication/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	networkingv1 "k8s.io/api/networking/v1"
	nodev1 "k8s.io/api/node/v1"
	policyv1 "k8s.io/api/policy/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	storagev1 "k8s.io/api/storage/v1"
	apiregistrationv1 "k8s.io/kube-aggregator/pkg/apis/apiregistration/v1"
)

// retired lists the versions that were removed before Oldest. A type here is that of the replacement.
var retired = []Kind{
	{
		Name: "Deployment", APIVersion: "apps/v1beta2", Removed: 16, SameSchema: true, namespaced: true,
		prototype: (*appsv1.Deployment)(nil),
	},
	{
		Name: "StatefulSet", APIVersion: "apps/v1beta2", Removed: 16, SameSchema: true, namespaced: true,
		prototype: (*appsv1.StatefulSet)(nil),
	},
	{
		Name: "DaemonSet", APIVersion: "apps/v1beta2", Removed: 16, SameSchema: true, namespaced: true,
		prototype: (*appsv1.DaemonSet)(nil),
	},
	{
		Name: "ReplicaSet", APIVersion: "apps/v1beta2", Removed: 16, SameSchema: true, namespaced: true,
		prototype: (*appsv1.ReplicaSet)(nil),
	},
	{
		Name: "ControllerRevision", APIVersion: "apps/v1beta2", Removed: 16, SameSchema: true, namespaced: true,
		prototype: (*appsv1.ControllerRevision)(nil),
	},
	{Name: "Deployment", APIVersion: "apps/v1beta1", Removed: 16, namespaced: true, prototype: (*appsv1.Deployment)(nil)},
	{
		Name: "StatefulSet", APIVersion: "apps/v1beta1", Removed: 16, namespaced: true, prototype: (*appsv1.StatefulSet)(nil),
	},
	{
		Name: "ControllerRevision", APIVersion: "apps/v1beta1", Removed: 16, SameSchema: true, namespaced: true,
		prototype: (*appsv1.ControllerRevision)(nil),
	},
	{
		Name: "PodDisruptionBudget", APIVersion: "policy/v1beta1", Removed: 25, SameSchema: true, namespaced: true,
		prototype: (*policyv1.PodDisruptionBudget)(nil),
	},
	{
		Name: "PodSecurityPolicy", APIVersion: "policy/v1beta1", Removed: 25,
		Advice: "label namespaces for Pod Security Admission",
	},
	{
		Name: "Deployment", APIVersion: "extensions/v1beta1", Removed: 16, namespaced: true,
		prototype: (*appsv1.Deployment)(nil),
	},
	{
		Name: "DaemonSet", APIVersion: "extensions/v1beta1", Removed: 16, namespaced: true,
		prototype: (*appsv1.DaemonSet)(nil),
	},
	{
		Name: "ReplicaSet", APIVersion: "extensions/v1beta1", Removed: 16, namespaced: true,
		prototype: (*appsv1.ReplicaSet)(nil),
	},
	{
		Name: "NetworkPolicy", APIVersion: "extensions/v1beta1", Removed: 16, SameSchema: true, namespaced: true,
		prototype: (*networkingv1.NetworkPolicy)(nil),
	},
	{
		Name: "PodSecurityPolicy", APIVersion: "extensions/v1beta1", Removed: 16,
		Advice: "label namespaces for Pod Security Admission",
	},
	{Name: "Ingress", APIVersion: "extensions/v1beta1", Removed: 22, namespaced: true},
	{
		Name: "CronJob", APIVersion: "batch/v1beta1", Removed: 25, SameSchema: true, namespaced: true,
		prototype: (*batchv1.CronJob)(nil),
	},
	{Name: "CronJob", APIVersion: "batch/v2alpha1", Removed: 21, namespaced: true, prototype: (*batchv1.CronJob)(nil)},
	{
		Name: "HorizontalPodAutoscaler", APIVersion: "autoscaling/v2beta2", Removed: 26, SameSchema: true, namespaced: true,
		prototype: (*autoscalingv2.HorizontalPodAutoscaler)(nil),
	},
	{
		Name: "HorizontalPodAutoscaler", APIVersion: "autoscaling/v2beta1", Removed: 25, namespaced: true,
		prototype: (*autoscalingv2.HorizontalPodAutoscaler)(nil),
	},
	{Name: "Ingress", APIVersion: "networking.k8s.io/v1beta1", Removed: 22, namespaced: true},
	{
		Name: "IngressClass", APIVersion: "networking.k8s.io/v1beta1", Removed: 22, SameSchema: true,
		prototype: (*networkingv1.IngressClass)(nil),
	},
	{
		Name: "Role", APIVersion: "rbac.authorization.k8s.io/v1beta1", Removed: 22, SameSchema: true, namespaced: true,
		prototype: (*rbacv1.Role)(nil),
	},
	{
		Name: "RoleBinding", APIVersion: "rbac.authorization.k8s.io/v1beta1", Removed: 22, SameSchema: true, namespaced: true,
		prototype: (*rbacv1.RoleBinding)(nil),
	},
	{
		Name: "ClusterRole", APIVersion: "rbac.authorization.k8s.io/v1beta1", Removed: 22, SameSchema: true,
		prototype: (*rbacv1.ClusterRole)(nil),
	},
	{
		Name: "ClusterRoleBinding", APIVersion: "rbac.authorization.k8s.io/v1beta1", Removed: 22, SameSchema: true,
		prototype: (*rbacv1.ClusterRoleBinding)(nil),
	},
	{
		Name: "Role", APIVersion: "rbac.authorization.k8s.io/v1alpha1", Removed: 23, namespaced: true,
		prototype: (*rbacv1.Role)(nil),
	},
	{
		Name: "RoleBinding", APIVersion: "rbac.authorization.k8s.io/v1alpha1", Removed: 23, namespaced: true,
		prototype: (*rbacv1.RoleBinding)(nil),
	},
	{
		Name: "ClusterRole", APIVersion: "rbac.authorization.k8s.io/v1alpha1", Removed: 23,
		prototype: (*rbacv1.ClusterRole)(nil),
	},
	{
		Name: "ClusterRoleBinding", APIVersion: "rbac.authorization.k8s.io/v1alpha1", Removed: 23,
		prototype: (*rbacv1.ClusterRoleBinding)(nil),
	},
	{Name: "MutatingWebhookConfiguration", APIVersion: "admissionregistration.k8s.io/v1beta1", Removed: 22},
	{Name: "ValidatingWebhookConfiguration", APIVersion: "admissionregistration.k8s.io/v1beta1", Removed: 22},
	{Name: "CustomResourceDefinition", APIVersion: "apiextensions.k8s.io/v1beta1", Removed: 22},
	{
		Name: "APIService", APIVersion: "apiregistration.k8s.io/v1beta1", Removed: 22, SameSchema: true,
		prototype: (*apiregistrationv1.APIService)(nil),
	},
	{
		Name: "TokenReview", APIVersion: "authentication.k8s.io/v1beta1", Removed: 22, SameSchema: true,
		prototype: (*authenticationv1.TokenReview)(nil),
	},
	{Name: "SubjectAccessReview", APIVersion: "authorization.k8s.io/v1beta1", Removed: 22},
	{Name: "LocalSubjectAccessReview", APIVersion: "authorization.k8s.io/v1beta1", Removed: 22, namespaced: true},
	{Name: "SelfSubjectAccessReview", APIVersion: "authorization.k8s.io/v1beta1", Removed: 22},
	{Name: "SelfSubjectRulesReview", APIVersion: "authorization.k8s.io/v1beta1", Removed: 22},
	{Name: "CertificateSigningRequest", APIVersion: "certificates.k8s.io/v1beta1", Removed: 22},
	{
		Name: "Lease", APIVersion: "coordination.k8s.io/v1beta1", Removed: 22, SameSchema: true, namespaced: true,
		prototype: (*coordinationv1.Lease)(nil),
	},
	{Name: "EndpointSlice", APIVersion: "discovery.k8s.io/v1beta1", Removed: 25, namespaced: true},
	{Name: "Event", APIVersion: "events.k8s.io/v1beta1", Removed: 25, namespaced: true},
	{Name: "FlowSchema", APIVersion: "flowcontrol.apiserver.k8s.io/v1beta2", Removed: 29},
	{Name: "PriorityLevelConfiguration", APIVersion: "flowcontrol.apiserver.k8s.io/v1beta2", Removed: 29},
	{Name: "FlowSchema", APIVersion: "flowcontrol.apiserver.k8s.io/v1beta1", Removed: 26},
	{Name: "PriorityLevelConfiguration", APIVersion: "flowcontrol.apiserver.k8s.io/v1beta1", Removed: 26},
	{
		Name: "RuntimeClass", APIVersion: "node.k8s.io/v1beta1", Removed: 25, SameSchema: true,
		prototype: (*nodev1.RuntimeClass)(nil),
	},
	{Name: "RuntimeClass", APIVersion: "node.k8s.io/v1alpha1", Removed: 24},
	{
		Name: "PriorityClass", APIVersion: "scheduling.k8s.io/v1beta1", Removed: 22, SameSchema: true,
		prototype: (*schedulingv1.PriorityClass)(nil),
	},
	{
		Name: "PriorityClass", APIVersion: "scheduling.k8s.io/v1alpha1", Removed: 23, SameSchema: true,
		prototype: (*schedulingv1.PriorityClass)(nil),
	},
	{
		Name: "PodPreset", APIVersion: "settings.k8s.io/v1alpha1", Removed: 20, Advice: "set the values in the pod template",
		namespaced: true,
	},
	{
		Name: "StorageClass", APIVersion: "storage.k8s.io/v1beta1", Removed: 22, SameSchema: true,
		prototype: (*storagev1.StorageClass)(nil),
	},
	{
		Name: "CSIDriver", APIVersion: "storage.k8s.io/v1beta1", Removed: 22, SameSchema: true,
		prototype: (*storagev1.CSIDriver)(nil),
	},
	{
		Name: "CSINode", APIVersion: "storage.k8s.io/v1beta1", Removed: 22, SameSchema: true,
		prototype: (*storagev1.CSINode)(nil),
	},
	{
		Name: "VolumeAttachment", APIVersion: "storage.k8s.io/v1beta1", Removed: 22, SameSchema: true,
		prototype: (*storagev1.VolumeAttachment)(nil),
	},
	{
		Name: "CSIStorageCapacity", APIVersion: "storage.k8s.io/v1beta1", Removed: 27, SameSchema: true, namespaced: true,
		prototype: (*storagev1.CSIStorageCapacity)(nil),
	},
}
