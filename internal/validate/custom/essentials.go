package custom

import (
	"slices"
	"strings"
	"unicode"

	"github.com/trellis/trellis/internal/core/tree"
)

// essentials returns the part of a CRD that an audit can find fault with. Most of a large one is descriptions, and
// plain fields that nothing refers to. Without repeats, it has a fault if the CRD has one, but not in every place.
func essentials(crd *tree.Node, withRepeats bool) *tree.Node {
	spec := crd.Get("spec").Without("conversion")
	versions := spec.Get("versions")
	versions.Children = slices.Clone(versions.Children)
	for i := range versions.Children {
		version := versions.Children[i].Without()
		if holder := version.Get("schema"); holder.Get("openAPIV3Schema").IsSet() {
			*holder = *holder.Without()
			root := holder.Get("openAPIV3Schema")
			written := root.Get("properties", "metadata")
			// Equal versions must stay equal, since the server checks them as one.
			t := trimmer{withRepeats: withRepeats, audited: map[string]bool{}}
			*root, _ = t.trim(root, references{toAll: version.Get("selectableFields").IsSet()})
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
	// inMap is set under additionalProperties, where the server does not look at defaults.
	inMap bool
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

// need says how much of an audit a schema needs.
type need uint8

const (
	// needsNone is for a plain one, where manifest.Check has seen all that can be wrong.
	needsNone need = iota
	// needsOne is for one whose faults are the same wherever it stands.
	needsOne
	// needsEach is for one with CEL rules, whose costs add up.
	needsEach
)

type trimmer struct {
	withRepeats bool
	// audited has the JSON of the properties that were kept.
	audited map[string]bool
}

// trim returns a schema without descriptions, and without the properties that need no audit and that nothing above
// refers to.
func (t trimmer) trim(s *tree.Node, above references) (trimmed tree.Node, needs need) {
	if !s.Is(tree.Map) {
		return *s, needsEach
	}
	trimmed = *s.Without("description")
	for i := range trimmed.Children {
		if keyword := &trimmed.Children[i]; !isPlainKeyword(keyword, s.Get("type").Str()) {
			needs = needsOne
			above = above.with(keyword)
		}
	}
	if s.Get("x-kubernetes-validations") != nil {
		needs = needsEach
	}
	if above.rules != "" {
		// The cost of a rule depends on what is required.
		above.names = slices.Concat(above.names, s.Get("required").Texts())
	}
	for i := range trimmed.Children {
		below := above
		below.names = s.Get("x-kubernetes-list-map-keys").Texts()
		var inside need
		switch keyword := &trimmed.Children[i]; keyword.Key {
		case "items":
			*keyword, inside = t.trim(keyword, below)
		case "additionalProperties":
			below.inMap = true
			*keyword, inside = t.trim(keyword, below)
		case "properties":
			keyword.Children, inside = t.trimProperties(keyword.Entries(), above, below)
		}
		needs = max(needs, inside)
	}
	return trimmed, needs
}

func (t trimmer) trimProperties(properties []tree.Node, above, below references) (kept []tree.Node, needs need) {
	for i := range properties {
		property, own := t.trim(&properties[i], below)
		if above.reach(property.Key) || own == needsEach || own == needsOne && !t.isRepeat(property, above) {
			kept = append(kept, property)
			needs = max(needs, own)
		}
	}
	return kept, needs
}

func (t trimmer) isRepeat(property tree.Node, above references) bool {
	if t.withRepeats {
		return false
	}
	text := string(property.JSON())
	isKnown := t.audited[text]
	t.audited[text] = isKnown || !above.inMap
	return isKnown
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
