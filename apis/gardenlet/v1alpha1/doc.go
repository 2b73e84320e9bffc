// +k8s:deepcopy-gen=package
// +k8s:conversion-gen=github.com/trellis/trellis/apis/gardenlet
// +k8s:defaulter-gen=TypeMeta

// Package v1alpha1 holds GardenletConfiguration as it is written in a file.
//
// The comments and tags of its fields are the source of the JSON Schema and the field reference.
package v1alpha1
