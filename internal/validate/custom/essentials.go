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
			*root, _ = trim(root, version.Get("selectableFields").IsSet(), nil)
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
// It is plain if manifest.Check has seen all that can be wrong with it. The keys of the list that it is an item of stay.
func trim(s *tree.Node, isReferredTo bool, listKeys []string) (trimmed tree.Node, isPlain bool) {
	if !s.Is(tree.Map) {
		return *s, false
	}
	trimmed = *s.Without("description")
	isPlain = true
	for i := range trimmed.Children {
		if keyword := &trimmed.Children[i]; !isPlainKeyword(keyword, s.Get("type").Str()) {
			isPlain = false
			isReferredTo = isReferredTo || mayReferToProperties(keyword.Key)
		}
	}
	for i := range trimmed.Children {
		switch keyword := &trimmed.Children[i]; keyword.Key {
		case "items", "additionalProperties":
			inner, isInnerPlain := trim(keyword, isReferredTo, s.Get("x-kubernetes-list-map-keys").Texts())
			*keyword = inner
			isPlain = isPlain && isInnerPlain
		case "properties":
			var kept []tree.Node
			for j := range keyword.Entries() {
				inner, isInnerPlain := trim(&keyword.Children[j], isReferredTo, nil)
				if !isInnerPlain || isReferredTo || isIdentity(inner.Key) || slices.Contains(listKeys, inner.Key) {
					kept = append(kept, inner)
					isPlain = isPlain && isInnerPlain
				}
			}
			keyword.Children = kept
		}
	}
	return trimmed, isPlain
}

// isPlainKeyword knows those that the server takes wherever they stand, and that refer to nothing inside.
func isPlainKeyword(keyword *tree.Node, jsonType string) bool {
	switch keyword.Key {
	case "type", "format", "properties", "items", "additionalProperties", "required", "enum",
		"minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties":
		return true
	case "x-kubernetes-list-type":
		return jsonType == "array" && keyword.Str() == "atomic"
	case "x-kubernetes-map-type":
		return jsonType == "object" && keyword.Str() == "atomic"
	}
	return false
}

func mayReferToProperties(keyword string) bool {
	switch keyword {
	case "nullable", "x-kubernetes-list-type", "x-kubernetes-list-map-keys", "x-kubernetes-map-type":
		return false
	}
	return true
}
