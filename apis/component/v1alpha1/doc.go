// +k8s:deepcopy-gen=package
// +k8s:conversion-gen=github.com/trellis/trellis/apis/component

// Package v1alpha1 holds the versioned types and the defaults that the configurations of all components share.
package v1alpha1

import "k8s.io/apimachinery/pkg/runtime"

// The generated conversions register themselves here. No group needs them: each converts through its own root type.
var localSchemeBuilder runtime.SchemeBuilder
