package custom

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/trellis/trellis/internal/core/tree"
)

// Default returns the resource with the defaults that the API server fills in. Nothing is pruned, so all that was
// written stays, but for a null that a default replaces. Without a schema for its version, it is returned as it is.
func (d *Definition) Default(resource *tree.Node) (*tree.Node, error) {
	served := d.versionOf(resource)
	if served == nil {
		return resource, nil
	}
	root, err := served.schema()
	object, isMap := valueOf(resource).(map[string]any)
	if err != nil || !isMap {
		return resource, nil //nolint:nilerr // Validate reports a broken schema.
	}
	root.fillDefaults(object)
	if served.status != statusKept {
		delete(object, "status")
	}
	return withAdditions(resource, object)
}

// fillDefaults does what the server's defaulter does. That one goes through all properties of a schema for each value,
// and copies a schema for each key, although few have a default.
func (s *schema) fillDefaults(value any) {
	if s == nil || !s.inside.hasDefault {
		return
	}
	switch value := value.(type) {
	case map[string]any:
		for _, name := range s.inside.defaulted {
			if _, isPresent := value[name]; !isPresent {
				value[name] = s.inside.properties[name].newDefault()
			}
		}
		for key, entry := range value {
			inner := s.inside.entry(key)
			if inner.replacesNull(entry) {
				entry = inner.newDefault()
				value[key] = entry
			}
			inner.fillDefaults(entry)
		}
	case []any:
		for i := range value {
			if s.inside.items.replacesNull(value[i]) {
				value[i] = s.inside.items.newDefault()
			}
			s.inside.items.fillDefaults(value[i])
		}
	}
}

func (s *schema) replacesNull(value any) bool {
	return value == nil && s != nil && !s.structural.Nullable
}

// newDefault returns nil if there is none.
func (s *schema) newDefault() any {
	return runtime.DeepCopyJSONValue(s.structural.Default.Object)
}

// withAdditions keeps the written values, since a number may not survive the server's types.
func withAdditions(written *tree.Node, value any) (*tree.Node, error) {
	if !written.IsSet() && value != nil {
		return tree.From(value)
	}
	result := *written
	result.Children = slices.Clone(written.Children)
	items, _ := value.([]any)
	entries, _ := value.(map[string]any)
	added := maps.Clone(entries)
	for _, entry := range written.Entries() {
		delete(added, entry.Key)
	}
	for _, key := range slices.Sorted(maps.Keys(added)) {
		result.Children = append(result.Children, tree.Node{Key: key})
	}
	for i := range result.Children {
		child := &result.Children[i]
		inner := entries[child.Key]
		if i < len(items) {
			inner = items[i]
		}
		filled, err := withAdditions(child, inner)
		if err != nil {
			return nil, err
		}
		filled.Key = child.Key
		*child = *filled
	}
	return &result, nil
}
