// +k8s:deepcopy-gen=package

// Package config holds the reaper's kind of configuration.
package config
