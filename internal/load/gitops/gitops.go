// Package gitops follows the objects that tell Flux or Argo CD what to deploy, and so learns what each cluster gets.
// The packages below it know one tool each.
package gitops

import (
	"github.com/trellis/trellis/internal/core/kinds"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/core/unknown"
	"github.com/trellis/trellis/internal/load/render"
)

// Tool is Flux or Argo CD.
type Tool interface {
	// Follows reports whether objects of a kind deploy others.
	Follows(group, kind string) bool
	// Follow returns what such an object deploys. It is called again as more of the cluster is known, so it is cheap.
	// It asks the cluster all that it needs, and leaves the rest of the work to the sources.
	Follow(object Object, cluster Cluster) []Deployment
	// Review reports what is wrong between the objects of a cluster, once all are known. The problems of an object
	// are returned by its index.
	Review(objects []Object, cluster Cluster) map[int][]render.Problem
}

// Deployment is one thing that a tool applies.
type Deployment struct {
	// Source gives the objects, or the problems that say why there are none. Its description has an Owner.
	Source render.Source
	// Destination names another cluster than the one that the tool runs in.
	Destination string
	// IsCostly asks to render it only when all else is known, as for a chart.
	IsCostly bool
	// Substitutes says that the tool fills in variables, written as ${NAME}.
	Substitutes bool
}

// Cluster is what is known of one.
type Cluster interface {
	// Find returns an object. One that is written without a namespace is found in any.
	Find(id ID) (Object, bool)
	// All returns the objects of a kind, in a list that must not be changed.
	All(group, kind string) []Object
	// Conclude returns what a judge makes of the cluster. Only that is depended on, and not all that it has looked at.
	Conclude(judge func(Cluster) Ownership) Ownership
	// IsWhole reports whether all that the repository deploys to it has been rendered, apart from charts. Before the
	// review it is false.
	IsWhole() bool
	Repository() *Repository
}

// ID names an object in its cluster.
type ID struct {
	Group, Kind, Namespace, Name string
}

// String returns the ID as messages have it, such as Kustomization flux-system/apps.
func (id ID) String() string {
	if id.Namespace == "" {
		return id.Kind + " " + id.Name
	}
	return id.Kind + " " + id.Namespace + "/" + id.Name
}

// Object is one that a cluster gets.
type Object struct {
	// ID has the namespace that it lands in, if that is known.
	ID
	Root *tree.Node
	// Locate finds what wrote a field or, for a missing one, its nearest parent.
	Locate func(tree.Path) render.Origin
	// Unknown and Secrets are those of the [render.Unit] that has it.
	Unknown, Secrets []string
	// Unfinished says that something which may have changed it is not known: a patch, or the parent that deploys it.
	Unfinished bool
}

// HasUnknown reports whether a value of the object holds one that is not known.
func (o Object) HasUnknown(value *tree.Node) bool {
	return unknown.InValue(value, o.Unknown...)
}

// IDOf takes the namespace of objects that name none.
func IDOf(root *tree.Node, namespace string) ID {
	id := ID{
		Group: kinds.GroupOf(root.Get("apiVersion").Str()), Kind: root.Get("kind").Str(),
		Namespace: root.Get("metadata", "namespace").Str(), Name: root.Get("metadata", "name").Str(),
	}
	if kinds.ClusterScoped(id.Group, id.Kind) {
		id.Namespace = ""
	} else if id.Namespace == "" {
		id.Namespace = namespace
	}
	return id
}
