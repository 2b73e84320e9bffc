package quota

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/trellis/trellis/internal/core/tree"
)

// Reason is why a LimitRange has something refused.
type Reason string

// The reasons.
const (
	// Unset is a value that a bound needs, and that is missing.
	Unset Reason = "unset"
	Min   Reason = "min"
	Max   Reason = "max"
	Ratio Reason = "ratio"
	// DefaultLimit is a request that does not go with the limit that is filled in.
	DefaultLimit Reason = "default_limit"
	// ContainerDefaults is a pod's own value that is below what is filled in for its containers.
	ContainerDefaults Reason = "container_defaults"
)

// Breach is one cause for which a LimitRange has a pod or a claim refused. The facts show it as it is.
type Breach struct {
	// Range is the name of the LimitRange.
	Range  string `json:"range"`
	Reason Reason `json:"reason"`
	// Container is empty for the pod as a whole, and for a claim.
	Container string `json:"container,omitempty"`
	// Path leads from the spec of the pod or the claim to the value.
	Path     tree.Path           `json:"path"`
	Resource corev1.ResourceName `json:"resource"`
	// Field is "request" or "limit".
	Field string `json:"field"`
	Value string `json:"value,omitempty"`
	Bound string `json:"bound"`
	// Written says that it rests only on values that are written, which no LimitRange can change.
	Written bool `json:"written,omitempty"`
}

const (
	request = "request"
	limit   = "limit"
)

// placed completes a breach of the container with the index, or of the pod as a whole if that is negative.
func (p *podSpec) placed(breach Breach, index int) Breach {
	breach.Path = valuePath(nil, breach)
	if index >= 0 {
		breach.Container = p.containers[index].name
		breach.Path = valuePath(p.containerPath(index), breach)
	}
	return breach
}

func valuePath(holder tree.Path, breach Breach) tree.Path {
	return holder.Child("resources", breach.Field+"s", string(breach.Resource))
}

func (p *podSpec) containerPath(index int) tree.Path {
	if p.containers[index].isInit {
		return tree.Keys("initContainers").Item(index)
	}
	inits, _ := slices.BinarySearchFunc(p.containers, false, func(c container, _ bool) int {
		if c.isInit {
			return -1
		}
		return 0
	})
	return tree.Keys("containers").Item(index - inits)
}

// writes reports whether the values that a breach rests on are written. A limit stands in for a request.
func (c container) writes(breach Breach) bool {
	needsLimit := breach.Field == limit || breach.Reason == Ratio
	return slices.ContainsFunc(c.amounts, func(a amount) bool {
		return a.name == breach.Resource && (a.isLimit || !needsLimit)
	})
}
