// Package kinds knows which kinds the API server has built in, and in which releases.
// A release is its minor version, such as 34. The table is static data, so it costs nothing at start-up.
package kinds

import (
	"iter"
	"reflect"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"
)

// Oldest and Newest bound the Kubernetes releases that the table describes.
const (
	Oldest = 30
	Newest = 37
)

// Kind is one version of a built-in kind. A release of 0 stands for none.
type Kind struct {
	Name, APIVersion string
	// Since is the first release that has it, when that is after Oldest.
	Since int
	// Deprecated and Removed are the first releases that warn of it and that no longer serve it.
	Deprecated, Removed int
	// SameSchema says that a manifest means the same under the replacement's apiVersion.
	SameSchema bool
	// Advice stands in for a replacement when the kind has no later version.
	Advice string

	namespaced bool
	// prototype is a nil pointer of the Go type, or nil for a version whose type is not linked.
	prototype runtime.Object
}

// Lookup finds a version of a kind, whichever releases serve it.
func Lookup(apiVersion, name string) *Kind {
	for kind := range Named(name) {
		if kind.APIVersion == apiVersion {
			return kind
		}
	}
	return nil
}

// All yields every version of every kind. Those of one kind come with the preferred one first.
func All() iter.Seq[*Kind] {
	return func(yield func(*Kind) bool) {
		for _, table := range [...][]Kind{stable, prerelease, retired} {
			for i := range table {
				if !yield(&table[i]) {
					return
				}
			}
		}
	}
}

// Named yields the versions of the kinds that have the name, in any group, the preferred one first.
func Named(name string) iter.Seq[*Kind] {
	return func(yield func(*Kind) bool) {
		for kind := range All() {
			if kind.Name == name && !yield(kind) {
				return
			}
		}
	}
}

// ClusterScoped reports whether the kind is built in and has no namespace. The core group is "".
func ClusterScoped(group, name string) bool {
	for kind := range Named(name) {
		if kind.Group() == group {
			return !kind.namespaced
		}
	}
	return false
}

// BuiltInGroup reports whether the API server itself serves the group, or once did.
func BuiltInGroup(group string) bool {
	if strings.Contains(group, ".") && !strings.HasSuffix(group, ".k8s.io") {
		return false
	}
	for kind := range All() {
		if kind.Group() == group {
			return true
		}
	}
	return false
}

// GroupOf returns the group of an apiVersion.
func GroupOf(apiVersion string) string {
	return apiVersion[:max(strings.IndexByte(apiVersion, '/'), 0)]
}

// Group returns the API group, which is "" for the core group.
func (k *Kind) Group() string {
	return GroupOf(k.APIVersion)
}

// ServedIn reports whether the release can serve this version.
// Alpha and beta versions count, though a cluster has to enable them.
func (k *Kind) ServedIn(minor int) bool {
	return k.Since <= minor && !k.RemovedIn(minor)
}

// RemovedIn reports whether the release has dropped this version.
func (k *Kind) RemovedIn(minor int) bool {
	return k.Removed != 0 && k.Removed <= minor
}

// Replacement returns the version to use in the release instead of this one, or nil.
func (k *Kind) Replacement(minor int) *Kind {
	for other := range Named(k.Name) {
		if other == k {
			break
		}
		// The kinds of the extensions group moved out to others.
		if other.ServedIn(minor) && (other.Group() == k.Group() || k.Group() == "extensions") {
			return other
		}
	}
	return nil
}

// New returns an empty object of the kind's Go type, or nil when that is not linked.
func (k *Kind) New() runtime.Object {
	if k.prototype == nil {
		return nil
	}
	return reflect.New(reflect.TypeOf(k.prototype).Elem()).Interface().(runtime.Object)
}

// BuiltInName reports whether some built-in group has, or once had, a kind of this name.
func BuiltInName(name string) bool {
	for range Named(name) {
		return true
	}
	return false
}
