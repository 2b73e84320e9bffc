package quota

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/utils/ptr"
)

// Claim is what admission looks at in a PersistentVolumeClaim.
type Claim struct {
	// class is empty where the cluster's default decides.
	class   string
	storage int64
}

// ReadClaim reports false for a claim without a size that can be reckoned with.
func ReadClaim(annotations map[string]string, spec *corev1.PersistentVolumeClaimSpec) (Claim, bool) {
	size, isWritten := spec.Resources.Requests[corev1.ResourceStorage]
	milli, ok := inMilli(size)
	class := cmp.Or(annotations[corev1.BetaStorageClassAnnotation], ptr.Deref(spec.StorageClassName, ""))
	return Claim{class: class, storage: milli}, isWritten && ok
}

func (c Claim) size() resource.Quantity {
	return *resource.NewMilliQuantity(c.storage, resource.DecimalSI)
}

// Breaches returns the causes for which the LimitRanges have the claim refused.
func (c Claim) Breaches(ranges []*Range) []Breach {
	values := corev1.ResourceRequirements{Requests: corev1.ResourceList{corev1.ResourceStorage: c.size()}}
	found := breaches(ranges, corev1.LimitTypePersistentVolumeClaim, values)
	for i := range found {
		found[i].Path = valuePath(nil, found[i])
		found[i].Written = true
	}
	return found
}

// Usage returns what the claim takes of a quota, by the quota's keys.
func (c Claim) Usage() corev1.ResourceList {
	size := c.size()
	size.RoundUp(0)
	usage := corev1.ResourceList{
		"count/" + corev1.ResourcePersistentVolumeClaims: one,
		corev1.ResourcePersistentVolumeClaims:            one,
		corev1.ResourceRequestsStorage:                   size,
	}
	if c.class != "" {
		ofClass := corev1.ResourceName(c.class + ".storageclass.storage.k8s.io/")
		usage[ofClass+corev1.ResourcePersistentVolumeClaims] = one
		usage[ofClass+corev1.ResourceRequestsStorage] = size
	}
	return usage
}
