package update

import "math"

// anyRestartPolicySince is the first release that stores the restartPolicy of a container that is not a sidecar.
const anyRestartPolicySince = 35

// keptSince returns the first release whose default feature gates let a field be stored, or 0 if all do.
// It knows only the fields inside those that cannot change.
func keptSince(typeName, key string) int {
	switch typeName + "." + key {
	case "JobSpec.successPolicy", "VolumeMount.recursiveReadOnly",
		"PodAffinityTerm.matchLabelKeys", "PodAffinityTerm.mismatchLabelKeys":
		return 31
	case "JobSpec.managedBy":
		return 32
	case "Container.resizePolicy", "PodSpec.hostUsers", "SecurityContext.procMount",
		"PodSecurityContext.seLinuxChangePolicy", "PodSecurityContext.supplementalGroupsPolicy":
		return 33
	case "PodSpec.resourceClaims", "PodSpec.resources", "ResourceRequirements.claims",
		"PersistentVolumeClaimSpec.volumeAttributesClassName", "PersistentVolumeSpec.volumeAttributesClassName":
		return 34
	case "Container.restartPolicyRules", "EnvVarSource.fileKeyRef", "PodSpec.hostnameOverride", "Volume.image":
		return 35
	case "DeviceConstraint.distinctAttribute", "DeviceRequest.capacity", "DeviceRequest.tolerations",
		"DeviceSubRequest.capacity", "DeviceSubRequest.tolerations",
		"ExactDeviceRequest.capacity", "ExactDeviceRequest.tolerations":
		return 36
	case "VolumeProjection.clusterTrustBundle", "VolumeProjection.podCertificate":
		return 37
	case "Lifecycle.stopSignal", "HTTPGetAction.protocol", "GRPCAction.mode", "EmptyDirVolumeSource.mode",
		"VolumeMount.bindMountOptions", "PodSpec.evictionResponders", "PodSpec.schedulingGroup", "JobSpec.scheduling",
		"DeviceSubRequest.derivedAttributes", "ExactDeviceRequest.derivedAttributes",
		"ConfigMapVolumeSource.defaultUser", "DownwardAPIVolumeSource.defaultUser", "ProjectedVolumeSource.defaultUser",
		"SecretVolumeSource.defaultUser", "ClusterTrustBundleProjection.user", "DownwardAPIVolumeFile.user",
		"KeyToPath.user", "PodCertificateProjection.user", "ServiceAccountTokenProjection.user":
		return math.MaxInt
	default:
		return 0
	}
}
