// +k8s:deepcopy-gen=package

// Package v1alpha1 holds the versioned types and the defaults that the gardenlet and the operator share.
//
// Each type has the same layout as its internal form, so the groups' generated conversions need no functions here.
package v1alpha1
