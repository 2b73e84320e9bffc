package custom

import (
	"maps"
	"math"
	"slices"
	"strconv"

	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/validate/expect"
	constraints "github.com/trellis/trellis/validation/manifest"
)

// admit takes the steps of the server, in its order. Without an earlier resource, they are those of a creation.
func (v *version) admit(resource *tree.Node, old *earlier, root *schema, scope constraints.Scope) []finding.Finding {
	if v.status == statusIgnored && resource.Get("status") != nil {
		resource = resource.Without("status")
	}
	if !resource.Is(tree.Map) {
		return nil
	}
	object := root.decoded(resource)
	if old != nil {
		old.pairWith(object, root, v.status)
		// The walk must reach the defaults too, since one may stand where the old resource had another value.
		if filled, err := withAdditions(resource, object); err == nil {
			resource = filled
		}
	}
	completeMetadata(object)

	w := walker{scope: scope, status: v.status, earlier: old}
	if v.status != statusKept {
		w.droppedStatus = object["status"]
		delete(object, "status")
	}
	w.visit(resource, object, root)
	for _, path := range v.replicas {
		if path[0].Key != "status" || v.status == statusKept {
			w.checkReplicas(resource, path)
		}
	}
	if w.blocked {
		return w.findings
	}
	return append(w.findings, evaluateRules(w.ruled)...)
}

// decoded returns a resource, which must be a map, pruned and with its defaults.
func (s *schema) decoded(resource *tree.Node) map[string]any {
	object := valueOf(resource).(map[string]any)
	if !s.declaresAll(resource) {
		pruning.Prune(object, s.structural, true)
	}
	if holdsNull(resource) {
		defaulting.PruneNonNullableNullsWithoutDefaults(object, s.structural)
	}
	if s.inside.hasResource || s.props.XEmbeddedResource {
		// The walk reports malformed metadata, so here it is dropped, which cannot fail.
		_ = objectmeta.Coerce(nil, object, s.structural, false, true)
	}
	s.fillDefaults(object)
	return object
}

// declaresAll spares most resources the server's pruning, which copies a schema for each value.
func (s *schema) declaresAll(node *tree.Node) bool {
	for i := range node.Children {
		child := &node.Children[i]
		inner := s.inside.items
		if node.Kind == tree.Map {
			if s.isResource && isIdentity(child.Key) {
				continue
			}
			inner = s.inside.entry(child.Key)
		}
		if inner == nil || !inner.declaresAll(child) {
			return false
		}
	}
	return true
}

func holdsNull(node *tree.Node) bool {
	for i := range node.Children {
		if holdsNull(&node.Children[i]) {
			return true
		}
	}
	return node.Kind == tree.Null
}

// valueOf returns a value as the server decodes it.
func valueOf(node *tree.Node) any {
	switch node.Kind {
	case tree.Int:
		number, _ := node.Int()
		return number
	case tree.Float:
		number, _ := strconv.ParseFloat(node.Text, 64) // The parser reports what is not finite.
		return number
	case tree.List:
		items := make([]any, len(node.Children))
		for i := range items {
			items[i] = valueOf(&node.Children[i])
		}
		return items
	case tree.Map:
		entries := make(map[string]any, len(node.Children))
		for i := range node.Children {
			entries[node.Children[i].Key] = valueOf(&node.Children[i])
		}
		return entries
	default:
		return node.Value()
	}
}

// completeMetadata drops nulls, and makes up a name as the server does before it validates.
func completeMetadata(object map[string]any) {
	const longestPrefix = 58
	metadata, _ := object["metadata"].(map[string]any)
	maps.DeleteFunc(metadata, func(key string, value any) bool { return value == nil || key == "name" && value == "" })
	if prefix, _ := metadata["generateName"].(string); prefix != "" && metadata["name"] == nil {
		metadata["name"] = prefix[:min(len(prefix), longestPrefix)] + "bcdfg"
	}
}

// checkReplicas judges a field that the scale subresource reads.
func (w *walker) checkReplicas(resource *tree.Node, path tree.Path) {
	node := resource.At(path)
	isReported := func(found finding.Finding) bool { return slices.Equal(found.Path, path) }
	if !node.IsSet() || slices.ContainsFunc(w.findings, isReported) {
		return
	}
	if count, isInteger := node.Int(); !isInteger || count < 0 || count > math.MaxInt32 {
		demand := "must be an integer from 0 to 2147483647, because the scale subresource reads it"
		w.findings = append(w.findings, expect.Breach(path, demand))
	}
}
