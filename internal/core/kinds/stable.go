package kinds

import (
	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	authenticationv1 "k8s.io/api/authentication/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	certificatesv1 "k8s.io/api/certificates/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	eventsv1 "k8s.io/api/events/v1"
	flowcontrolv1 "k8s.io/api/flowcontrol/v1"
	networkingv1 "k8s.io/api/networking/v1"
	nodev1 "k8s.io/api/node/v1"
	policyv1 "k8s.io/api/policy/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	resourcev1 "k8s.io/api/resource/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	storagev1 "k8s.io/api/storage/v1"
	storagemigrationv1 "k8s.io/api/storagemigration/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apiregistrationv1 "k8s.io/kube-aggregator/pkg/apis/apiregistration/v1"
)

// stable lists the generally available versions, the commonest kinds first because lookups scan it.
var stable = []Kind{
	{Name: "Deployment", APIVersion: "apps/v1", namespaced: true, prototype: (*appsv1.Deployment)(nil)},
	{Name: "StatefulSet", APIVersion: "apps/v1", namespaced: true, prototype: (*appsv1.StatefulSet)(nil)},
	{Name: "DaemonSet", APIVersion: "apps/v1", namespaced: true, prototype: (*appsv1.DaemonSet)(nil)},
	{Name: "ReplicaSet", APIVersion: "apps/v1", namespaced: true, prototype: (*appsv1.ReplicaSet)(nil)},
	{Name: "ControllerRevision", APIVersion: "apps/v1", namespaced: true, prototype: (*appsv1.ControllerRevision)(nil)},
	{Name: "Service", APIVersion: "v1", namespaced: true, prototype: (*corev1.Service)(nil)},
	{Name: "ConfigMap", APIVersion: "v1", namespaced: true, prototype: (*corev1.ConfigMap)(nil)},
	{Name: "Secret", APIVersion: "v1", namespaced: true, prototype: (*corev1.Secret)(nil)},
	{Name: "ServiceAccount", APIVersion: "v1", namespaced: true, prototype: (*corev1.ServiceAccount)(nil)},
	{Name: "Pod", APIVersion: "v1", namespaced: true, prototype: (*corev1.Pod)(nil)},
	{Name: "Namespace", APIVersion: "v1", prototype: (*corev1.Namespace)(nil)},
	{Name: "PersistentVolumeClaim", APIVersion: "v1", namespaced: true, prototype: (*corev1.PersistentVolumeClaim)(nil)},
	{Name: "PersistentVolume", APIVersion: "v1", prototype: (*corev1.PersistentVolume)(nil)},
	{Name: "ReplicationController", APIVersion: "v1", namespaced: true, prototype: (*corev1.ReplicationController)(nil)},
	{Name: "PodTemplate", APIVersion: "v1", namespaced: true, prototype: (*corev1.PodTemplate)(nil)},
	{Name: "LimitRange", APIVersion: "v1", namespaced: true, prototype: (*corev1.LimitRange)(nil)},
	{Name: "ResourceQuota", APIVersion: "v1", namespaced: true, prototype: (*corev1.ResourceQuota)(nil)},
	{Name: "Node", APIVersion: "v1", prototype: (*corev1.Node)(nil)},
	{Name: "Event", APIVersion: "v1", namespaced: true, prototype: (*corev1.Event)(nil)},
	{Name: "Binding", APIVersion: "v1", namespaced: true, prototype: (*corev1.Binding)(nil)},
	{
		Name: "Endpoints", APIVersion: "v1", Deprecated: 33, Advice: "use a discovery.k8s.io/v1 EndpointSlice",
		namespaced: true, prototype: (*corev1.Endpoints)(nil), //nolint:staticcheck // Still served.
	},
	{
		Name: "ComponentStatus", APIVersion: "v1", Deprecated: 19, Advice: "ask the components' own health endpoints",
		prototype: (*corev1.ComponentStatus)(nil),
	},
	{Name: "Role", APIVersion: "rbac.authorization.k8s.io/v1", namespaced: true, prototype: (*rbacv1.Role)(nil)},
	{
		Name: "RoleBinding", APIVersion: "rbac.authorization.k8s.io/v1", namespaced: true,
		prototype: (*rbacv1.RoleBinding)(nil),
	},
	{Name: "ClusterRole", APIVersion: "rbac.authorization.k8s.io/v1", prototype: (*rbacv1.ClusterRole)(nil)},
	{Name: "ClusterRoleBinding", APIVersion: "rbac.authorization.k8s.io/v1", prototype: (*rbacv1.ClusterRoleBinding)(nil)},
	{Name: "Job", APIVersion: "batch/v1", namespaced: true, prototype: (*batchv1.Job)(nil)},
	{Name: "CronJob", APIVersion: "batch/v1", namespaced: true, prototype: (*batchv1.CronJob)(nil)},
	{
		Name: "PodDisruptionBudget", APIVersion: "policy/v1", namespaced: true,
		prototype: (*policyv1.PodDisruptionBudget)(nil),
	},
	{
		Name: "HorizontalPodAutoscaler", APIVersion: "autoscaling/v2", namespaced: true,
		prototype: (*autoscalingv2.HorizontalPodAutoscaler)(nil),
	},
	{
		Name: "HorizontalPodAutoscaler", APIVersion: "autoscaling/v1", namespaced: true,
		prototype: (*autoscalingv1.HorizontalPodAutoscaler)(nil),
	},
	{Name: "Ingress", APIVersion: "networking.k8s.io/v1", namespaced: true, prototype: (*networkingv1.Ingress)(nil)},
	{Name: "IngressClass", APIVersion: "networking.k8s.io/v1", prototype: (*networkingv1.IngressClass)(nil)},
	{
		Name: "NetworkPolicy", APIVersion: "networking.k8s.io/v1", namespaced: true,
		prototype: (*networkingv1.NetworkPolicy)(nil),
	},
	{Name: "IPAddress", APIVersion: "networking.k8s.io/v1", Since: 33, prototype: (*networkingv1.IPAddress)(nil)},
	{Name: "ServiceCIDR", APIVersion: "networking.k8s.io/v1", Since: 33, prototype: (*networkingv1.ServiceCIDR)(nil)},
	{
		Name: "CustomResourceDefinition", APIVersion: "apiextensions.k8s.io/v1",
		prototype: (*apiextensionsv1.CustomResourceDefinition)(nil),
	},
	{Name: "APIService", APIVersion: "apiregistration.k8s.io/v1", prototype: (*apiregistrationv1.APIService)(nil)},
	{
		Name: "MutatingWebhookConfiguration", APIVersion: "admissionregistration.k8s.io/v1",
		prototype: (*admissionregistrationv1.MutatingWebhookConfiguration)(nil),
	},
	{
		Name: "ValidatingWebhookConfiguration", APIVersion: "admissionregistration.k8s.io/v1",
		prototype: (*admissionregistrationv1.ValidatingWebhookConfiguration)(nil),
	},
	{
		Name: "ValidatingAdmissionPolicy", APIVersion: "admissionregistration.k8s.io/v1",
		prototype: (*admissionregistrationv1.ValidatingAdmissionPolicy)(nil),
	},
	{
		Name: "ValidatingAdmissionPolicyBinding", APIVersion: "admissionregistration.k8s.io/v1",
		prototype: (*admissionregistrationv1.ValidatingAdmissionPolicyBinding)(nil),
	},
	{
		Name: "MutatingAdmissionPolicy", APIVersion: "admissionregistration.k8s.io/v1", Since: 36,
		prototype: (*admissionregistrationv1.MutatingAdmissionPolicy)(nil),
	},
	{
		Name: "MutatingAdmissionPolicyBinding", APIVersion: "admissionregistration.k8s.io/v1", Since: 36,
		prototype: (*admissionregistrationv1.MutatingAdmissionPolicyBinding)(nil),
	},
	{Name: "StorageClass", APIVersion: "storage.k8s.io/v1", prototype: (*storagev1.StorageClass)(nil)},
	{Name: "CSIDriver", APIVersion: "storage.k8s.io/v1", prototype: (*storagev1.CSIDriver)(nil)},
	{Name: "CSINode", APIVersion: "storage.k8s.io/v1", prototype: (*storagev1.CSINode)(nil)},
	{
		Name: "CSIStorageCapacity", APIVersion: "storage.k8s.io/v1", namespaced: true,
		prototype: (*storagev1.CSIStorageCapacity)(nil),
	},
	{Name: "VolumeAttachment", APIVersion: "storage.k8s.io/v1", prototype: (*storagev1.VolumeAttachment)(nil)},
	{
		Name: "VolumeAttributesClass", APIVersion: "storage.k8s.io/v1", Since: 34,
		prototype: (*storagev1.VolumeAttributesClass)(nil),
	},
	{Name: "PriorityClass", APIVersion: "scheduling.k8s.io/v1", prototype: (*schedulingv1.PriorityClass)(nil)},
	{Name: "RuntimeClass", APIVersion: "node.k8s.io/v1", prototype: (*nodev1.RuntimeClass)(nil)},
	{
		Name: "EndpointSlice", APIVersion: "discovery.k8s.io/v1", namespaced: true,
		prototype: (*discoveryv1.EndpointSlice)(nil),
	},
	{Name: "Lease", APIVersion: "coordination.k8s.io/v1", namespaced: true, prototype: (*coordinationv1.Lease)(nil)},
	{Name: "FlowSchema", APIVersion: "flowcontrol.apiserver.k8s.io/v1", prototype: (*flowcontrolv1.FlowSchema)(nil)},
	{
		Name: "PriorityLevelConfiguration", APIVersion: "flowcontrol.apiserver.k8s.io/v1",
		prototype: (*flowcontrolv1.PriorityLevelConfiguration)(nil),
	},
	{
		Name: "CertificateSigningRequest", APIVersion: "certificates.k8s.io/v1",
		prototype: (*certificatesv1.CertificateSigningRequest)(nil),
	},
	{
		Name: "ClusterTrustBundle", APIVersion: "certificates.k8s.io/v1", Since: 37,
		prototype: (*certificatesv1.ClusterTrustBundle)(nil),
	},
	{
		Name: "PodCertificateRequest", APIVersion: "certificates.k8s.io/v1", Since: 37, namespaced: true,
		prototype: (*certificatesv1.PodCertificateRequest)(nil),
	},
	{Name: "DeviceClass", APIVersion: "resource.k8s.io/v1", Since: 34, prototype: (*resourcev1.DeviceClass)(nil)},
	{
		Name: "ResourceClaim", APIVersion: "resource.k8s.io/v1", Since: 34, namespaced: true,
		prototype: (*resourcev1.ResourceClaim)(nil),
	},
	{
		Name: "ResourceClaimTemplate", APIVersion: "resource.k8s.io/v1", Since: 34, namespaced: true,
		prototype: (*resourcev1.ResourceClaimTemplate)(nil),
	},
	{Name: "ResourceSlice", APIVersion: "resource.k8s.io/v1", Since: 34, prototype: (*resourcev1.ResourceSlice)(nil)},
	{Name: "DeviceTaintRule", APIVersion: "resource.k8s.io/v1", Since: 37, prototype: (*resourcev1.DeviceTaintRule)(nil)},
	{Name: "Event", APIVersion: "events.k8s.io/v1", namespaced: true, prototype: (*eventsv1.Event)(nil)},
	{
		Name: "StorageVersionMigration", APIVersion: "storagemigration.k8s.io/v1", Since: 37,
		prototype: (*storagemigrationv1.StorageVersionMigration)(nil),
	},
	{Name: "TokenReview", APIVersion: "authentication.k8s.io/v1", prototype: (*authenticationv1.TokenReview)(nil)},
	{
		Name: "SelfSubjectReview", APIVersion: "authentication.k8s.io/v1",
		prototype: (*authenticationv1.SelfSubjectReview)(nil),
	},
	{
		Name: "SubjectAccessReview", APIVersion: "authorization.k8s.io/v1",
		prototype: (*authorizationv1.SubjectAccessReview)(nil),
	},
	{
		Name: "LocalSubjectAccessReview", APIVersion: "authorization.k8s.io/v1", namespaced: true,
		prototype: (*authorizationv1.LocalSubjectAccessReview)(nil),
	},
	{
		Name: "SelfSubjectAccessReview", APIVersion: "authorization.k8s.io/v1",
		prototype: (*authorizationv1.SelfSubjectAccessReview)(nil),
	},
	{
		Name: "SelfSubjectRulesReview", APIVersion: "authorization.k8s.io/v1",
		prototype: (*authorizationv1.SelfSubjectRulesReview)(nil),
	},
}
