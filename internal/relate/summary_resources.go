package relate

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/core/unknown"
	"github.com/trellis/trellis/internal/relate/quota"
	"github.com/trellis/trellis/validation/manifest"
)

const (
	claimKind      = "PersistentVolumeClaim"
	limitRangeKind = "LimitRange"
	quotaKind      = "ResourceQuota"
	resizerKind    = "VerticalPodAutoscaler"
)

// resourceSummary is what an object takes of its namespace's resources, or lays down about them.
// A part that rests on an unknown value is left out.
type resourceSummary struct {
	claims []claimSummary

	limitRange *quota.Range
	quota      *quota.Quota
	// resizes is the workload whose requests a VerticalPodAutoscaler sets on admission.
	resizes *identity

	// hasMetrics says that an autoscaler's metrics are known.
	hasMetrics bool
	// isOwned says that a controller has made the object, and isSuspended that it makes no pods for now.
	isOwned, isSuspended bool
}

// onlyPods is shared by the many workloads that have nothing to add to the resources of their pods.
var onlyPods resourceSummary

// claimSummary is a claim, or the template of one for each pod.
type claimSummary struct {
	quota.Claim
	// path leads to its spec.
	path tree.Path
	// first is the name of the first claim that a StatefulSet makes of its template.
	first string
}

// readResources needs the pod and the autoscaler to have been read. It returns nil for most kinds.
func (s *Summary) readResources(root *tree.Node, typed runtime.Object, fields unknown.Fields) *resourceSummary {
	spec := tree.Keys("spec")
	switch typed := typed.(type) {
	case *corev1.LimitRange:
		if fields.Touch(spec) || s.isInvalid(typed) {
			return &resourceSummary{}
		}
		return &resourceSummary{limitRange: quota.ReadRange(typed)}
	case *corev1.ResourceQuota:
		if touchesAny(fields, spec, "scopes", "scopeSelector") || s.isInvalid(typed) {
			return nil
		}
		isKnown := func(key string) bool { return !fields.Touch(spec.Child("hard", key)) }
		return &resourceSummary{quota: quota.ReadQuota(&typed.Spec, isKnown)}
	case *corev1.PersistentVolumeClaim:
		resources := &resourceSummary{}
		resources.addClaim(typed.Annotations, &typed.Spec, claimSummary{path: spec}, fields)
		return resources
	}
	switch {
	case s.HasPod() && s.traits.RunsPods():
		return s.readPodResources(root, typed, fields)
	case s.autoscaler != nil:
		isUnknown := touchesAny(fields, spec, "metrics", "targetCPUUtilizationPercentage")
		return &resourceSummary{hasMetrics: !s.borrowsTemplate() && !isUnknown}
	case s.kind == resizerKind && root.Get("spec", "updatePolicy", "updateMode").Str() != "Off":
		target := root.Get("spec", "targetRef")
		return &resourceSummary{resizes: &identity{kind: target.Get("kind").Str(), name: target.Get("name").Str()}}
	default:
		return nil
	}
}

// isInvalid reports whether the server refuses the object, which then limits nothing.
func (s *Summary) isInvalid(typed runtime.Object) bool {
	return len(manifest.Validate(typed, s.settings.KubernetesMinor)) > 0
}

func (s *Summary) readPodResources(root *tree.Node, typed runtime.Object, fields unknown.Fields) *resourceSummary {
	spec := &workloadParts(root, typed, s.traits.Pods).Template.Spec
	path := s.traits.Pods.Template.Child("spec")
	resources := &resourceSummary{
		isOwned:     len(root.Get("metadata", "ownerReferences").Items()) > 0,
		isSuspended: root.Get("spec", "suspend").True(),
	}
	if !hasUnknownResources(spec, path, fields) {
		s.pod.resources = quota.ReadPod(spec, s.settings.KubernetesMinor)
	}
	for i := range spec.Volumes {
		if ephemeral := spec.Volumes[i].Ephemeral; ephemeral != nil && ephemeral.VolumeClaimTemplate != nil {
			at := claimSummary{path: path.Child("volumes").Item(i).Child("ephemeral", "volumeClaimTemplate", "spec")}
			resources.addClaim(ephemeral.VolumeClaimTemplate.Annotations, &ephemeral.VolumeClaimTemplate.Spec, at, fields)
		}
	}
	if set, ok := typed.(*appsv1.StatefulSet); ok {
		for i := range set.Spec.VolumeClaimTemplates {
			template := &set.Spec.VolumeClaimTemplates[i]
			at := claimSummary{path: tree.Keys("spec", "volumeClaimTemplates").Item(i).Child("spec")}
			at.first = template.Name + "-" + s.name + "-0"
			resources.addClaim(template.Annotations, &template.Spec, at, fields)
		}
	}
	if resources.claims == nil && !resources.isOwned && !resources.isSuspended {
		return &onlyPods
	}
	return resources
}

func (r *resourceSummary) addClaim(
	annotations map[string]string, spec *corev1.PersistentVolumeClaimSpec, claim claimSummary, fields unknown.Fields,
) {
	var ok bool
	if claim.Claim, ok = quota.ReadClaim(annotations, spec); ok && !touchesAny(fields, claim.path, "resources") {
		r.claims = append(r.claims, claim)
	}
}

func hasUnknownResources(spec *corev1.PodSpec, path tree.Path, fields unknown.Fields) bool {
	if fields == (unknown.Fields{}) {
		return false
	}
	counts := map[string]int{"initContainers": len(spec.InitContainers), "containers": len(spec.Containers)}
	for list, count := range counts {
		if fields.Cover(path.Child(list)) {
			return true
		}
		for i := range count {
			if touchesAny(fields, path.Child(list).Item(i), "name", "resources", "restartPolicy") {
				return true
			}
		}
	}
	return touchesAny(fields, path, "resources", "priorityClassName", "activeDeadlineSeconds")
}

func touchesAny(fields unknown.Fields, under tree.Path, keys ...string) bool {
	for _, key := range keys {
		if fields.Touch(under.Child(key)) {
			return true
		}
	}
	return false
}

// consumes reports whether the object has pods or claims that a LimitRange or a quota can refuse.
func (s *Summary) consumes() bool {
	return s.podResources() != "" || s.resources != nil && len(s.resources.claims) > 0
}

func (s *Summary) podResources() quota.Pod {
	if s.pod == nil {
		return ""
	}
	return s.pod.resources
}

func (s *Summary) isQuota() bool {
	return s.resources != nil && s.resources.quota != nil
}

// isLimiter reports whether the object is a LimitRange or a quota whose values are known.
func (s *Summary) isLimiter() bool {
	return s.isQuota() || s.resources != nil && s.resources.limitRange != nil
}
