// Package update says what the API server makes of a built-in object that is applied over an earlier one.
package update

import (
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
)

// Refusals returns why Kubernetes 1.minor would refuse to apply after over the object that before has made.
func Refusals(before, after *tree.Node, minor int) []finding.Finding {
	if goTypeOf(before, minor) == nil || goTypeOf(after, minor) == nil {
		return nil
	}
	var field tree.Path
	switch after.Get("kind").Str() {
	case "Deployment", "StatefulSet", "DaemonSet", "ReplicaSet":
		field = tree.Keys("spec", "selector")
	case "Secret":
		field = tree.Keys("type")
	default:
		return nil
	}
	path := difference(field, Effective(before, minor).At(field), Effective(after, minor).At(field))
	if path == nil {
		return nil
	}
	message := field.String() + " cannot be changed; delete the object and apply again, or give it a new name"
	return []finding.Finding{{Rule: finding.Immutable, Path: path, Message: message}}
}
