package custom

import (
	"slices"
	"strings"
	"unicode"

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
			*root, _ = trim(root, references{toAll: version.Get("selectableFields").IsSet()})
			// Here even a description is a fault. These two are one only in the newest releases.
			if metadata := root.Get("properties", "metadata"); metadata != nil {
				*metadata = *written.Without("example", "externalDocs")
			}
		}
		versions.Children[i] = *version
	}
	return &tree.Node{Kind: tree.Map, Children: []tree.Node{*spec}}
}

// references are what the levels above a schema may say of its properties.
type references struct {
	// toAll is set by a keyword such as default, which may have any of them.
	toAll bool
	// rules has the JSON of the CEL rules.
	rules string
	// names hold for one level only, such as the keys of the list that the schema is an item of.
	names []string
}

func (r references) with(keyword *tree.Node) references {
	switch keyword.Key {
	case "nullable", "x-kubernetes-list-type", "x-kubernetes-list-map-keys", "x-kubernetes-map-type":
	case "x-kubernetes-validations":
		r.rules += string(keyword.JSON())
	default:
		r.toAll = true
	}
	return r
}

// reach reports whether a property is among them. A rule spells a name with punctuation in another way.
func (r references) reach(name string) bool {
	isEscaped := func(letter rune) bool { return !unicode.IsLetter(letter) && !unicode.IsDigit(letter) }
	return r.toAll || isIdentity(name) || slices.Contains(r.names, name) ||
		r.rules != "" && (strings.Contains(r.rules, name) || strings.ContainsFunc(name, isEscaped))
}

// trim returns a schema without descriptions, and without the plain properties that nothing above refers to.
// It is plain if manifest.Check has seen all that can be wrong with it.
func trim(s *tree.Node, above references) (trimmed tree.Node, isPlain bool) {
	if !s.Is(tree.Map) {
		return *s, false
	}
	trimmed = *s.Without("description")
	isPlain = true
	for i := range trimmed.Children {
		if keyword := &trimmed.Children[i]; !isPlainKeyword(keyword, s.Get("type").Str()) {
			isPlain = false
			above = above.with(keyword)
		}
	}
	if above.rules != "" {
		// The cost of a rule depends on what is required.
		above.names = slices.Concat(above.names, s.Get("required").Texts())
	}
	below := above
	below.names = s.Get("x-kubernetes-list-map-keys").Texts()
	for i := range trimmed.Children {
		switch keyword := &trimmed.Children[i]; keyword.Key {
		case "items", "additionalProperties":
			inner, isInnerPlain := trim(keyword, below)
			*keyword = inner
			isPlain = isPlain && isInnerPlain
		case "properties":
			var kept []tree.Node
			for j := range keyword.Entries() {
				if inner, isInnerPlain := trim(&keyword.Children[j], below); !isInnerPlain || above.reach(inner.Key) {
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
