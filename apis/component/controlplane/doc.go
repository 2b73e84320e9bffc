// +k8s:deepcopy-gen=package

// Package controlplane holds what the gardenlet and the operator share, since both run control planes: the internal
// form of their common sections, and their common feature gates. The fields are described in v1alpha1.
package controlplane
