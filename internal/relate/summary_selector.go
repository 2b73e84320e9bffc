package relate

import (
	"maps"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/trellis/trellis/internal/core/kinds"
)

// podSelector is a label selector that is ready to be matched against pod templates.
type podSelector struct {
	labels.Selector
	// narrower says that the written selector also tests labels that only running pods have.
	narrower bool
	// undecidable says that nothing can be said of it: it is invalid or unknown, or tests only such labels.
	undecidable bool
}

// controllerLabels are put on pods by their controllers, so no template has them.
var controllerLabels = [...]string{
	"pod-template-hash", "rollouts-pod-template-hash", "controller-revision-hash",
	"statefulset.kubernetes.io/pod-name", "apps.kubernetes.io/pod-index",
	"job-name", "batch.kubernetes.io/job-name", "batch.kubernetes.io/job-completion-index",
}

// readSelector returns nil for an object that does not select pods.
func readSelector(typed runtime.Object, selects *kinds.Selects) *podSelector {
	if selects == nil {
		return nil
	}
	if written, ok := selects.Typed(typed); ok {
		return new(newPodSelector(written))
	}
	return nil
}

func newPodSelector(written *metav1.LabelSelector) podSelector {
	if written == nil {
		return podSelector{Selector: labels.Nothing()}
	}
	var selector podSelector
	matchLabels := written.MatchLabels
	for _, key := range controllerLabels {
		if _, tested := matchLabels[key]; tested {
			selector.narrower = true
			matchLabels = maps.Clone(matchLabels)
			delete(matchLabels, key)
		}
	}
	// Invalid labels are reported with the object, and match as text.
	selector.Selector = labels.SelectorFromValidatedSet(matchLabels)
	selector.undecidable = selector.narrower && len(matchLabels) == 0
	if len(written.MatchExpressions) > 0 {
		expressions, err := metav1.LabelSelectorAsSelector(&metav1.LabelSelector{MatchExpressions: written.MatchExpressions})
		if err != nil {
			return undecidableSelector()
		}
		requirements, _ := expressions.Requirements()
		selector.Selector = selector.Add(requirements...)
	}
	return selector
}

func undecidableSelector() podSelector {
	return podSelector{Selector: labels.Nothing(), undecidable: true}
}
