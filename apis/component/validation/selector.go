package validation

import (
	"maps"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	metav1validation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/trellis/trellis/apis/component"
)

// selectorValueRelease is the first release that validates the values of matchExpressions.
const selectorValueRelease = 127

// LabelSelector checks a selector that Gardener validates. The consequence is that of a fault which it overlooks.
func LabelSelector(r *component.Report, path *field.Path, selector *metav1.LabelSelector, consequence string) {
	for _, err := range SelectorFaults(path, selector) {
		if r.InvalidSince(selectorValueRelease) != component.Invalid && strings.Contains(err.Field, ".values[") {
			AddSelectorFault(r, component.Harmful, err, consequence)
		} else {
			AddSelectorFault(r, component.Invalid, err, r.Product.String()+" refuses to start")
		}
	}
}

// AddSelectorFault records one of the [SelectorFaults].
func AddSelectorFault(r *component.Report, class component.Class, fault *field.Error, consequence string) {
	fault.Detail = "is not valid in a label selector, so " + consequence + ": " + fault.Detail
	r.Problems = append(r.Problems, component.Problem{Class: class, Err: fault})
}

// SelectorFaults returns what Kubernetes finds wrong with a selector, in a fixed order.
func SelectorFaults(path *field.Path, selector *metav1.LabelSelector) (errs field.ErrorList) {
	// One label at a time, because the library visits a map in any order.
	for _, key := range slices.Sorted(maps.Keys(selector.MatchLabels)) {
		label := map[string]string{key: selector.MatchLabels[key]}
		errs = append(errs, metav1validation.ValidateLabels(label, path.Child("matchLabels"))...)
	}
	expressions := &metav1.LabelSelector{MatchExpressions: selector.MatchExpressions}
	return append(errs, metav1validation.ValidateLabelSelector(expressions,
		metav1validation.LabelSelectorValidationOptions{}, path)...)
}
