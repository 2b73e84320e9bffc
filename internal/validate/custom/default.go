package custom

import (
	"maps"
	"slices"

	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"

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
	defaulting.Default(object, root.defaults())
	if served.status != statusKept {
		delete(object, "status")
	}
	return withAdditions(resource, object)
}

// onlyDefaults returns the parts of a schema that lead to a default, or nil. The server's defaulter goes through all
// properties of a schema for each value, and few have one.
func onlyDefaults(s *structuralschema.Structural) *structuralschema.Structural {
	if s == nil || s.AdditionalProperties != nil && len(s.Properties) > 0 {
		return s
	}
	var properties map[string]structuralschema.Structural
	for name, property := range s.Properties {
		if inner := onlyDefaults(&property); inner != nil {
			if properties == nil {
				properties = map[string]structuralschema.Structural{}
			}
			properties[name] = *inner
		}
	}
	items := onlyDefaults(s.Items)
	var others *structuralschema.StructuralOrBool
	if s.AdditionalProperties != nil {
		if inner := onlyDefaults(s.AdditionalProperties.Structural); inner != nil {
			others = &structuralschema.StructuralOrBool{Structural: inner}
		}
	}
	if s.Default.Object == nil && properties == nil && items == nil && others == nil {
		return nil
	}
	return &structuralschema.Structural{
		Generic: s.Generic, Properties: properties, Items: items, AdditionalProperties: others,
	}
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
