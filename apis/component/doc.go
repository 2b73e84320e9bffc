// Package component holds what the configurations of all Gardener components share: the interface that they
// implement, the Gardener releases, the problems that validation reports and the internal form of common types.
package component
