package manifest

import (
	"strings"

	nodev1 "k8s.io/api/node/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
)

func (v *validator) priorityClass(class *schedulingv1.PriorityClass) {
	const highest = 1_000_000_000
	oneOfIfPresent(v, top("preemptionPolicy"), class.PreemptionPolicy, "PreemptLowerPriority", "Never")
	switch {
	case class.Name == "system-cluster-critical" || class.Name == "system-node-critical":
	case strings.HasPrefix(class.Name, "system-"):
		v.invalid(top("metadata").child("name"), class.Name, "may not start with system-")
	case class.Value > highest:
		v.invalid(top("value"), class.Value, "must be at most 1000000000")
	}
}

func (v *validator) runtimeClass(class *nodev1.RuntimeClass) {
	v.text(top("handler"), class.Handler, dnsLabel)
	if class.Overhead != nil {
		v.resourceList(top("overhead").child("podFixed"), class.Overhead.PodFixed, containerResourceName)
	}
	if class.Scheduling != nil {
		v.labels(top("scheduling").child("nodeSelector"), class.Scheduling.NodeSelector)
		v.tolerations(top("scheduling").child("tolerations"), class.Scheduling.Tolerations)
	}
}
