// +k8s:deepcopy-gen=package

// Package nodeagent holds the internal types of the API group nodeagent.config.gardener.cloud.
// Every version converts to them, and validation reads them. The fields are described in v1alpha1.
package nodeagent
