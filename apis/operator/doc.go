// +k8s:deepcopy-gen=package

// Package operator holds the internal types of the API group operator.config.gardener.cloud.
// Every version converts to them, and validation reads them. The fields are described in v1alpha1.
package operator
