package kinds

import (
	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	authenticationv1 "k8s.io/api/authentication/v1"
	certificatesv1 "k8s.io/api/certificates/v1"
	flowcontrolv1 "k8s.io/api/flowcontrol/v1"
	networkingv1 "k8s.io/api/networking/v1"
	resourcev1 "k8s.io/api/resource/v1"
	resourcev1beta1 "k8s.io/api/resource/v1beta1"
	storagev1 "k8s.io/api/storage/v1"
)

// prerelease lists the alpha and beta versions that some release from Oldest on can serve, newest first.
// Each linked package slows start-up, so a version with the fields of the stable one borrows its type.
var prerelease = []Kind{
	{
		Name: "ValidatingAdmissionPolicy", APIVersion: "admissionregistration.k8s.io/v1beta1", Deprecated: 31, Removed: 34,
		SameSchema: true, prototype: (*admissionregistrationv1.ValidatingAdmissionPolicy)(nil),
	},
	{
		Name: "ValidatingAdmissionPolicyBinding", APIVersion: "admissionregistration.k8s.io/v1beta1", Deprecated: 31,
		Removed: 34, SameSchema: true, prototype: (*admissionregistrationv1.ValidatingAdmissionPolicyBinding)(nil),
	},
	{
		Name: "MutatingAdmissionPolicy", APIVersion: "admissionregistration.k8s.io/v1beta1", Since: 34, Deprecated: 37,
		SameSchema: true, prototype: (*admissionregistrationv1.MutatingAdmissionPolicy)(nil),
	},
	{
		Name: "MutatingAdmissionPolicyBinding", APIVersion: "admissionregistration.k8s.io/v1beta1", Since: 34, Deprecated: 37,
		SameSchema: true, prototype: (*admissionregistrationv1.MutatingAdmissionPolicyBinding)(nil),
	},
	{
		Name: "ValidatingAdmissionPolicy", APIVersion: "admissionregistration.k8s.io/v1alpha1", Deprecated: 29, Removed: 32,
		SameSchema: true, prototype: (*admissionregistrationv1.ValidatingAdmissionPolicy)(nil),
	},
	{
		Name: "ValidatingAdmissionPolicyBinding", APIVersion: "admissionregistration.k8s.io/v1alpha1", Deprecated: 29,
		Removed: 32, SameSchema: true, prototype: (*admissionregistrationv1.ValidatingAdmissionPolicyBinding)(nil),
	},
	{
		Name: "MutatingAdmissionPolicy", APIVersion: "admissionregistration.k8s.io/v1alpha1", Since: 32, Deprecated: 35,
		SameSchema: true, prototype: (*admissionregistrationv1.MutatingAdmissionPolicy)(nil),
	},
	{
		Name: "MutatingAdmissionPolicyBinding", APIVersion: "admissionregistration.k8s.io/v1alpha1", Since: 32,
		Deprecated: 35, SameSchema: true, prototype: (*admissionregistrationv1.MutatingAdmissionPolicyBinding)(nil),
	},
	{
		Name: "SelfSubjectReview", APIVersion: "authentication.k8s.io/v1beta1", Deprecated: 30, Removed: 33, SameSchema: true,
		prototype: (*authenticationv1.SelfSubjectReview)(nil),
	},
	{
		Name: "SelfSubjectReview", APIVersion: "authentication.k8s.io/v1alpha1", Deprecated: 29, Removed: 32,
		SameSchema: true, prototype: (*authenticationv1.SelfSubjectReview)(nil),
	},
	{
		Name: "ClusterTrustBundle", APIVersion: "certificates.k8s.io/v1beta1", Since: 33, Deprecated: 37, SameSchema: true,
		prototype: (*certificatesv1.ClusterTrustBundle)(nil),
	},
	{
		Name: "PodCertificateRequest", APIVersion: "certificates.k8s.io/v1beta1", Since: 35, Deprecated: 37, namespaced: true,
	},
	{
		Name: "ClusterTrustBundle", APIVersion: "certificates.k8s.io/v1alpha1", Deprecated: 34, Removed: 37, SameSchema: true,
		prototype: (*certificatesv1.ClusterTrustBundle)(nil),
	},
	{Name: "PodCertificateRequest", APIVersion: "certificates.k8s.io/v1alpha1", Since: 34, Removed: 35, namespaced: true},
	{Name: "LeaseCandidate", APIVersion: "coordination.k8s.io/v1beta1", Since: 33, Deprecated: 36, namespaced: true},
	{Name: "LeaseCandidate", APIVersion: "coordination.k8s.io/v1alpha2", Since: 32, Deprecated: 35, namespaced: true},
	{Name: "LeaseCandidate", APIVersion: "coordination.k8s.io/v1alpha1", Since: 31, Removed: 32, namespaced: true},
	{
		Name: "FlowSchema", APIVersion: "flowcontrol.apiserver.k8s.io/v1beta3", Deprecated: 29, Removed: 32, SameSchema: true,
		prototype: (*flowcontrolv1.FlowSchema)(nil),
	},
	{
		Name: "PriorityLevelConfiguration", APIVersion: "flowcontrol.apiserver.k8s.io/v1beta3", Deprecated: 29, Removed: 32,
		prototype: (*flowcontrolv1.PriorityLevelConfiguration)(nil),
	},
	{Name: "StorageVersion", APIVersion: "internal.apiserver.k8s.io/v1alpha1"},
	{Name: "Eviction", APIVersion: "lifecycle.k8s.io/v1alpha1", Since: 37, namespaced: true},
	{Name: "EvictionRequest", APIVersion: "lifecycle.k8s.io/v1alpha1", Since: 37, namespaced: true},
	{
		Name: "IPAddress", APIVersion: "networking.k8s.io/v1beta1", Since: 31, Deprecated: 34, Removed: 37, SameSchema: true,
		prototype: (*networkingv1.IPAddress)(nil),
	},
	{
		Name: "ServiceCIDR", APIVersion: "networking.k8s.io/v1beta1", Since: 31, Deprecated: 34, Removed: 37,
		SameSchema: true, prototype: (*networkingv1.ServiceCIDR)(nil),
	},
	{
		Name: "IPAddress", APIVersion: "networking.k8s.io/v1alpha1", Deprecated: 30, Removed: 31, SameSchema: true,
		prototype: (*networkingv1.IPAddress)(nil),
	},
	{
		Name: "ServiceCIDR", APIVersion: "networking.k8s.io/v1alpha1", Deprecated: 30, Removed: 31, SameSchema: true,
		prototype: (*networkingv1.ServiceCIDR)(nil),
	},
	{
		Name: "DeviceClass", APIVersion: "resource.k8s.io/v1beta2", Since: 33, Deprecated: 36, SameSchema: true,
		prototype: (*resourcev1.DeviceClass)(nil),
	},
	{
		Name: "ResourceClaim", APIVersion: "resource.k8s.io/v1beta2", Since: 33, Deprecated: 36, SameSchema: true,
		namespaced: true, prototype: (*resourcev1.ResourceClaim)(nil),
	},
	{
		Name: "ResourceClaimTemplate", APIVersion: "resource.k8s.io/v1beta2", Since: 33, Deprecated: 36, SameSchema: true,
		namespaced: true, prototype: (*resourcev1.ResourceClaimTemplate)(nil),
	},
	{
		Name: "ResourceSlice", APIVersion: "resource.k8s.io/v1beta2", Since: 33, Deprecated: 36, SameSchema: true,
		prototype: (*resourcev1.ResourceSlice)(nil),
	},
	{
		Name: "DeviceTaintRule", APIVersion: "resource.k8s.io/v1beta2", Since: 36, SameSchema: true,
		prototype: (*resourcev1.DeviceTaintRule)(nil),
	},
	{
		Name: "DeviceClass", APIVersion: "resource.k8s.io/v1beta1", Since: 32, Deprecated: 35, SameSchema: true,
		prototype: (*resourcev1beta1.DeviceClass)(nil),
	},
	{
		Name: "ResourceClaim", APIVersion: "resource.k8s.io/v1beta1", Since: 32, Deprecated: 35, namespaced: true,
		prototype: (*resourcev1beta1.ResourceClaim)(nil),
	},
	{
		Name: "ResourceClaimTemplate", APIVersion: "resource.k8s.io/v1beta1", Since: 32, Deprecated: 35, namespaced: true,
		prototype: (*resourcev1beta1.ResourceClaimTemplate)(nil),
	},
	{
		Name: "ResourceSlice", APIVersion: "resource.k8s.io/v1beta1", Since: 32, Deprecated: 35,
		prototype: (*resourcev1beta1.ResourceSlice)(nil),
	},
	{Name: "DeviceClass", APIVersion: "resource.k8s.io/v1alpha3", Since: 31, Removed: 34},
	{Name: "ResourceClaim", APIVersion: "resource.k8s.io/v1alpha3", Since: 31, Removed: 34, namespaced: true},
	{Name: "ResourceClaimTemplate", APIVersion: "resource.k8s.io/v1alpha3", Since: 31, Removed: 34, namespaced: true},
	{Name: "ResourceSlice", APIVersion: "resource.k8s.io/v1alpha3", Since: 31, Removed: 34},
	{Name: "PodSchedulingContext", APIVersion: "resource.k8s.io/v1alpha3", Since: 31, Removed: 32, namespaced: true},
	{Name: "DeviceTaintRule", APIVersion: "resource.k8s.io/v1alpha3", Since: 33, Deprecated: 36},
	{Name: "ResourcePoolStatusRequest", APIVersion: "resource.k8s.io/v1alpha3", Since: 36},
	{Name: "PodSchedulingContext", APIVersion: "resource.k8s.io/v1alpha2", Removed: 31, namespaced: true},
	{Name: "ResourceClaim", APIVersion: "resource.k8s.io/v1alpha2", Removed: 31, namespaced: true},
	{Name: "ResourceClaimParameters", APIVersion: "resource.k8s.io/v1alpha2", Removed: 31, namespaced: true},
	{Name: "ResourceClaimTemplate", APIVersion: "resource.k8s.io/v1alpha2", Removed: 31, namespaced: true},
	{Name: "ResourceClass", APIVersion: "resource.k8s.io/v1alpha2", Removed: 31},
	{Name: "ResourceClassParameters", APIVersion: "resource.k8s.io/v1alpha2", Removed: 31, namespaced: true},
	{Name: "ResourceSlice", APIVersion: "resource.k8s.io/v1alpha2", Removed: 31},
	{Name: "PodGroup", APIVersion: "scheduling.k8s.io/v1beta1", Since: 37, namespaced: true},
	{Name: "Workload", APIVersion: "scheduling.k8s.io/v1beta1", Since: 37, namespaced: true},
	{Name: "CompositePodGroup", APIVersion: "scheduling.k8s.io/v1alpha3", Since: 37, namespaced: true},
	{Name: "PodGroup", APIVersion: "scheduling.k8s.io/v1alpha3", Since: 37, namespaced: true},
	{Name: "Workload", APIVersion: "scheduling.k8s.io/v1alpha3", Since: 37, namespaced: true},
	{Name: "PodGroup", APIVersion: "scheduling.k8s.io/v1alpha2", Since: 36, Removed: 37, namespaced: true},
	{Name: "Workload", APIVersion: "scheduling.k8s.io/v1alpha2", Since: 36, Removed: 37, namespaced: true},
	{Name: "Workload", APIVersion: "scheduling.k8s.io/v1alpha1", Since: 35, Removed: 36, namespaced: true},
	{
		Name: "VolumeAttributesClass", APIVersion: "storage.k8s.io/v1beta1", Since: 31, Deprecated: 34, Removed: 37,
		SameSchema: true, prototype: (*storagev1.VolumeAttributesClass)(nil),
	},
	{
		Name: "VolumeAttributesClass", APIVersion: "storage.k8s.io/v1alpha1", Deprecated: 32, Removed: 35, SameSchema: true,
		prototype: (*storagev1.VolumeAttributesClass)(nil),
	},
	{Name: "StorageVersionMigration", APIVersion: "storagemigration.k8s.io/v1beta1", Since: 35, Deprecated: 37},
	{Name: "StorageVersionMigration", APIVersion: "storagemigration.k8s.io/v1alpha1", Deprecated: 33, Removed: 35},
}
