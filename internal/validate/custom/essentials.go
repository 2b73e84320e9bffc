package custom

import (
	"slices"
	"strings"
	"unicode"

	"github.com/trellis/trellis/internal/core/tree"
)

// trimmer cuts a CRD down to what an audit can find fault with.
type trimmer struct {
	// repeats is nil if they are kept.
	repeats *repeats
}

// essentials leaves out most of a large CRD: descriptions, and plain fields that nothing refers to. Without repeats,
// the rest has a fault if the CRD has one, but not in every place.
func (t trimmer) essentials(crd *tree.Node) *tree.Node {
	spec := crd.Get("spec").Without("conversion")
	versions := spec.Get("versions")
	versions.Children = slices.Clone(versions.Children)
	for i := range versions.Children {
		version := versions.Children[i].Without()
		if holder := version.Get("schema"); holder.Get("openAPIV3Schema").IsSet() {
			*holder = *holder.Without()
			root := holder.Get("openAPIV3Schema")
			written := root.Get("properties", "metadata")
			*root, _ = t.trim(root, true, references{
				toAll: version.Get("selectableFields").IsSet(), weighsRules: mayCostTooMuch(root),
			})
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
	// weighsRules is set where a CEL rule may be refused that would pass elsewhere: in a list or a map, and among so
	// many that their costs add up.
	weighsRules bool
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
	// needsEach is for one with CEL rules, whose faults depend on its place.
	needsEach
)

// trim returns a schema without descriptions, and without the properties that need no audit and that nothing above
// refers to. It makes no copy of a plain one that is not wanted.
func (t trimmer) trim(s *tree.Node, isWanted bool, above references) (trimmed tree.Node, needs need) {
	if !s.Is(tree.Map) {
		return *s, needsEach
	}
	for i := range s.Children {
		if keyword := &s.Children[i]; !isPlainKeyword(keyword, s) {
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
	above.weighsRules = above.weighsRules || s.Get("items") != nil || s.Get("additionalProperties") != nil
	below := above
	below.names = s.Get("x-kubernetes-list-map-keys").Texts()
	keywords := make([]tree.Node, 0, 8)
	for i, keyword := range s.Children {
		var inside need
		switch keyword.Key {
		case "description":
			continue
		case "items", "additionalProperties":
			held := below
			held.inMap = below.inMap || keyword.Key == "additionalProperties"
			keyword, inside = t.trim(&s.Children[i], true, held)
		case "properties":
			keyword.Children, inside = t.trimProperties(s.Children[i].Entries(), above, below)
		}
		keywords = append(keywords, keyword)
		needs = max(needs, inside)
	}
	if isWanted || needs != needsNone {
		trimmed = *s
		trimmed.Children = append([]tree.Node(nil), keywords...)
	}
	return trimmed, needs
}

func (t trimmer) trimProperties(properties []tree.Node, above, below references) (kept []tree.Node, needs need) {
	for i := range properties {
		isReached := above.reach(properties[i].Key)
		property, own := t.trim(&properties[i], isReached, below)
		if isReached || own != needsNone && !t.repeats.has(property, own, above) {
			kept = append(kept, property)
			needs = max(needs, own)
		}
	}
	return kept, needs
}

// isPlainKeyword knows those that the server takes wherever they stand, and that refer to nothing inside.
func isPlainKeyword(keyword, schema *tree.Node) bool {
	switch keyword.Key {
	case "description", "type", "format", "properties", "items", "additionalProperties", "required", "enum",
		"minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties":
		return true
	case "x-kubernetes-list-type":
		return schema.Get("type").Str() == "array" && keyword.Str() == "atomic"
	case "x-kubernetes-map-type":
		return schema.Get("type").Str() == "object" && keyword.Str() == "atomic"
	}
	return false
}
