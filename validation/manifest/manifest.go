// Package manifest says what the Kubernetes API server would reject when an object is created.
package manifest

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	metav1validation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// OriginEntry is the Origin of an error whose Field is a map and whose BadValue is the key of the entry at fault.
const OriginEntry = "entry"

// Validate returns the constraints that the object breaks. So far it knows only labels.
func Validate(obj runtime.Object, _ int) field.ErrorList {
	var errs field.ErrorList
	if object, hasMetadata := obj.(metav1.Object); hasMetadata {
		errs = metav1validation.ValidateLabels(object.GetLabels(), field.NewPath("metadata", "labels"))
	}
	return errs
}
