package kinds

import (
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/tree"
)

// Reference is one way in which a kind names another object, or a group of such ways.
// A pattern is keys joined by dots, in which [] after a key stands for each item of that list.
type Reference struct {
	// At is the pattern of the maps that hold the name. Such a map may say `optional: true`.
	At string
	// Within makes this a group, whose patterns go on from At.
	Within []Reference

	// Kind is that of the target, unless the map gives another under KindKey.
	Kind string
	// NameKey is "name" if it is empty. The other keys are empty where the map has no such field.
	NameKey, KindKey, GroupKey, NamespaceKey string
	// AnyKind says that the target can be of a kind that is no [Target], as with an autoscaler's.
	AnyKind bool
	// Keys is the pattern, from the map, of the target's keys that it needs, and Ports are those of its ports.
	Keys  string
	Ports []string
	// DefaultPort is the port when none is written.
	DefaultPort int32
	// Dispensable says that a pod starts without the target.
	Dispensable bool
	// IsVolume marks a group whose map is a volume, which the kubelet sets up only if a container mounts it.
	IsVolume bool
}

// Target describes a kind that references lead to.
type Target struct {
	// ClusterWide is for a custom kind, since the scope of a built-in one is known.
	ClusterWide bool
	// IsPlatform says that a cluster or an operator comes with these, so that their absence means nothing.
	IsPlatform bool
	// Provided are the names that a cluster has by itself. A final * stands for any rest.
	Provided []string
	// Mistaken is the kind that is likely to be meant when an object of that kind has the name.
	Mistaken string
	// Keys are the fields whose keys a reference can ask for.
	Keys []string
	// Ports is the field under spec that lists a name and a port number in each item.
	Ports string
}

// Provides reports whether a cluster has an object of this name by itself.
func (t *Target) Provides(name string) bool {
	return slices.ContainsFunc(t.Provided, func(provided string) bool {
		start, isOpen := strings.CutSuffix(provided, "*")
		return name == provided || isOpen && strings.HasPrefix(name, start)
	})
}

// Product is an object that a controller makes for one of the kind.
type Product struct {
	Kind string
	// Names are patterns from the root. The first that finds anything gives the names; else it is the object's own.
	Names []string
	// OnlyIfNamed says that nothing is made if the patterns find nothing.
	OnlyIfNamed bool
	// Suffixes, if any, each give one object.
	Suffixes []string
	// PerPod says that the name goes on with that of each of the object's pods.
	PerPod bool
	// Everywhere says that it may be made in any namespace.
	Everywhere bool
	// IfAnnotated are the starts of annotation keys, of which the object must have one.
	IfAnnotated []string
	// Keys, if set, returns all the keys that it will have, or nothing if that cannot be told.
	Keys func(root *tree.Node) []string
}

// TargetNamed returns the row of a kind that references lead to, or nil.
func TargetNamed(name string) *Traits {
	for _, row := range TraitsNamed(name) {
		if row.Target != nil {
			return row
		}
	}
	return nil
}

// describingKinds are the ends of the names of kinds that only describe or configure what is there.
var describingKinds = []string{
	"Rule", "Monitor", "Policy", "Route", "Dashboard", "Repository", "Kustomization", "Filter", "Probe", "Alert",
	"VirtualService", "Middleware", "Config", "Configuration", "Endpoint", "Entry", "Authentication", "Chart",
}

// MayMakeNamesakes reports whether an operator may make objects that it names after one of a kind that has no row.
func MayMakeNamesakes(name string) bool {
	return !BuiltInName(name) &&
		!slices.ContainsFunc(describingKinds, func(end string) bool { return strings.HasSuffix(name, end) })
}
