package custom

import (
	"slices"

	"github.com/trellis/trellis/internal/core/tree"
)

// essentials returns the part of a CRD that an audit can find fault with. Most of a large one is descriptions, and
// plain fields that nothing refers to.
func essentials(crd *tree.Node) *tree.Node {
	spec := crd.Get("spec").Without("conversion")
	versions := spec.Get("versions")
	versions.Children = slices.Clone(versions.Children)
	for i := range versions.Children {
		version := versions.Children[i].Without()
		if holder := version.Get("schema"); holder.Get("openAPIV3Schema").IsSet() {
			*holder = *holder.Without()
			root := holder.Get("openAPIV3Schema")
			written := root.Get("properties", "metadata")
			*root, _ = trim(root, version.Get("selectableFields").IsSet())
			// Here even a description is a fault. These two are one only in the newest releases.
			if metadata := root.Get("properties", "metadata"); metadata != nil {
				*metadata = *written.Without("example", "externalDocs")
			}
		}
		versions.Children[i] = *version
	}
	return &tree.Node{Kind: tree.Map, Children: []tree.Node{*spec}}
}

// trim returns a schema without descriptions and, unless something above may refer to them, without plain properties.
// It is plain if manifest.Check has seen all that can be wrong with it.
func trim(s *tree.Node, isReferredTo bool) (trimmed tree.Node, isPlain bool) {
	if !s.Is(tree.Map) {
		return *s, false
	}
	trimmed = *s.Without("description")
	isPlain = !slices.ContainsFunc(trimmed.Children, func(keyword tree.Node) bool { return !isPlainKeyword(keyword.Key) })
	isReferredTo = isReferredTo || !isPlain
	for i := range trimmed.Children {
		switch keyword := &trimmed.Children[i]; keyword.Key {
		case "items", "additionalProperties":
			inner, isInnerPlain := trim(keyword, isReferredTo)
			*keyword = inner
			isPlain = isPlain && isInnerPlain
		case "properties":
			var kept []tree.Node
			for _, property := range keyword.Entries() {
				if inner, isInnerPlain := trim(&property, isReferredTo); !isInnerPlain || isReferredTo || isIdentity(inner.Key) {
					kept = append(kept, inner)
					isPlain = isPlain && isInnerPlain
				}
			}
			keyword.Children = kept
		}
	}
	return trimmed, isPlain
}

// isPlainKeyword knows those that the server takes with any well-typed argument, and that refer to nothing inside.
func isPlainKeyword(key string) bool {
	switch key {
	case "type", "format", "properties", "items", "additionalProperties", "required", "enum",
		"minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties":
		return true
	}
	return false
}
