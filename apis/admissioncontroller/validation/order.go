package validation

import (
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/trellis/trellis/apis/admissioncontroller"
	"github.com/trellis/trellis/apis/component"
)

// mostVersions bounds the groups times the versions of an entry that is compared with others, and so the cost.
const mostVersions = 64

// firstMatches holds the path of the first limit that names a resource. Any part of a key may be the wildcard.
type firstMatches map[schema.GroupVersionResource]*field.Path

// add reports the resources of a limit that earlier ones take, and says whether any is left for it.
func (f firstMatches) add(r *component.Report, path *field.Path, limit admissioncontroller.ResourceLimit) bool {
	if len(limit.APIGroups)*len(limit.APIVersions) > mostVersions {
		return true
	}
	takenBy := make([]*field.Path, len(limit.Resources))
	for i, resource := range limit.Resources {
		takenBy[i] = f.covering(combinations(limit.APIGroups, limit.APIVersions, resource))
	}
	for _, key := range combinations(limit.APIGroups, limit.APIVersions, limit.Resources...) {
		if f[key] == nil {
			f[key] = path
		}
	}
	const unused = "is never used: %s matches first, and only that entry's size and count apply"
	if !slices.Contains(takenBy, nil) {
		r.AddConflict(component.Suspicious, path, takenBy[0], field.OmitValueType{}, unused, takenBy[0])
		return false
	}
	for i, earlier := range takenBy {
		if earlier != nil {
			r.AddConflict(component.Suspicious, path.Child("resources").Index(i), earlier, limit.Resources[i], unused, earlier)
		}
	}
	return true
}

// covering returns a limit that matches one of the keys, or nil unless all of them are matched.
func (f firstMatches) covering(keys []schema.GroupVersionResource) (limit *field.Path) {
	for _, key := range keys {
		patterns := combinations([]string{key.Group, wildcard}, []string{key.Version, wildcard}, key.Resource, wildcard)
		at := slices.IndexFunc(patterns, func(pattern schema.GroupVersionResource) bool { return f[pattern] != nil })
		if at < 0 {
			return nil
		}
		limit = f[patterns[at]]
	}
	return limit
}

func combinations(groups, versions []string, resources ...string) (all []schema.GroupVersionResource) {
	for _, group := range groups {
		for _, version := range versions {
			for _, resource := range resources {
				all = append(all, schema.GroupVersionResource{Group: group, Version: version, Resource: resource})
			}
		}
	}
	return all
}
