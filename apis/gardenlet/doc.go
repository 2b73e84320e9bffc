// +k8s:deepcopy-gen=package

// Package gardenlet holds the internal types of the API group gardenlet.config.gardener.cloud.
// Every version converts to them, and validation reads them. The fields are described in v1alpha1.
package gardenlet
