package validation

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/trellis/trellis/apis/admissioncontroller"
	"github.com/trellis/trellis/apis/component"
	shared "github.com/trellis/trellis/apis/component/validation"
)

const (
	// countRelease is the first release with count, and the first that tells a missing size from 0.
	countRelease = 132
	// smallestObject is fewer bytes than the kind, name, UID and time of creation of any object take as JSON.
	smallestObject = 128
)

func limits(
	r *component.Report, path *field.Path, list []admissioncontroller.ResourceLimit,
	mode admissioncontroller.ResourceAdmissionWebhookMode,
) {
	earlier := firstMatches{}
	for i, limit := range list {
		entry := path.Index(i)
		// Gardener reports apiVersions at versions, which no file has.
		matches := []bool{
			names(r, entry.Child("resources"), limit.Resources, resourceFault),
			names(r, entry.Child("apiGroups"), limit.APIGroups, groupFault),
			names(r, entry.Child("apiVersions"), limit.APIVersions, versionFault),
		}
		amounts(r, entry, limit)
		if !slices.Contains(matches, false) && earlier.add(r, entry, limit) {
			size(r, entry.Child("size"), limit, mode)
			count(r, entry.Child("count"), limit)
		}
	}
}

// amounts reports what Gardener rejects in size and count.
func amounts(r *component.Report, path *field.Path, limit admissioncontroller.ResourceLimit) {
	if limit.Size == nil && limit.Count == nil && r.Release >= countRelease {
		r.Refuse(path, field.OmitValueType{}, "must have a size or a count")
	}
	if limit.Count != nil {
		shared.NotNegative(r, component.Invalid, path.Child("count"), *limit.Count)
	}
	if limit.Size != nil && limit.Size.Sign() < 0 {
		r.Refuse(path.Child("size"), limit.Size.String(), "must not be negative")
	}
}

func size(
	r *component.Report, path *field.Path, limit admissioncontroller.ResourceLimit,
	mode admissioncontroller.ResourceAdmissionWebhookMode,
) {
	class := component.Harmful
	consequence := "every create and update by a restricted subject is refused"
	if mode == admissioncontroller.AdmissionModeLog {
		class = component.Suspicious
		consequence += " once operationMode is block"
	}
	switch {
	case limit.Size == nil && r.Release < countRelease:
		r.Add(class, path, field.OmitValueType{}, "is missing, which means 0 bytes before %s, so %s",
			r.Product.Release(countRelease), consequence)
	case limit.Size != nil && limit.Size.Sign() >= 0 && limit.Size.CmpInt64(smallestObject) < 0:
		r.Add(class, path, limit.Size.String(),
			"is fewer bytes than any object has, so %s; write a unit such as k or M (m is a thousandth)", consequence)
	}
}

func count(r *component.Report, path *field.Path, limit admissioncontroller.ResourceLimit) {
	switch {
	case limit.Count == nil || *limit.Count < 0:
	case namesNamespacedResource(limit):
		r.Add(component.Suspicious, path, *limit.Count,
			"is never enforced for a namespaced resource, which this entry names; use a ResourceQuota")
	case *limit.Count == 0:
		r.Add(component.Suspicious, path, *limit.Count,
			`is 0, which does not mean "no limit": it lets no restricted subject create such an object`)
	}
}
