package location

import (
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/tree"
)

// converter turns a JSON Schema back into the structural schema of the CRD that it was made from.
type converter struct {
	root *tree.Node
	// following has the references that are being replaced by their targets, and inlined counts all that were.
	following []string
	inlined   int
	// goesBeyond says that it has keywords which a CRD cannot have, and gap what has been lost.
	goesBeyond bool
	gap        string
}

// mostInlined bounds a schema whose references multiply.
const mostInlined = 20_000

const preserveUnknown = "x-kubernetes-preserve-unknown-fields"

// beyondKeywords are those of JSON Schema that OpenAPI lacks.
var beyondKeywords = []string{
	"if", "then", "else", "patternProperties", "propertyNames", "dependencies", "dependentRequired", "dependentSchemas",
	"contains", "prefixItems", "uniqueItems",
}

var valueKeywords = []string{
	"enum", "format", "pattern", "required", "multipleOf", "minimum", "maximum",
	"minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties",
}

func flag(key string) tree.Node {
	return tree.Node{Key: key, Kind: tree.Bool, Text: "true"}
}

func under(key string, value *tree.Node) tree.Node {
	entry := *value
	entry.Key = key
	return entry
}

// resource converts the root. Of metadata, a CRD may restrict only the name.
func (c *converter) resource() *tree.Node {
	out := c.convert(c.root)
	if metadata := out.Get("properties", "metadata"); metadata != nil {
		names := tree.Node{Key: "properties", Kind: tree.Map}
		for _, property := range metadata.Get("properties").Entries() {
			if property.Key == "name" || property.Key == "generateName" {
				names.Children = append(names.Children, property)
			}
		}
		metadata.Children = []tree.Node{{Key: "type", Kind: tree.String, Text: "object"}, names}
	}
	return out
}

// convert takes nil for a schema that allows anything.
func (c *converter) convert(s *tree.Node) *tree.Node {
	if reference := s.Get("$ref"); reference != nil {
		return c.follow(reference.Str())
	}
	out := &tree.Node{Kind: tree.Map, Children: make([]tree.Node, 0, len(s.Entries()))}
	add := func(entries ...tree.Node) { out.Children = append(out.Children, entries...) }
	name, isIntOrString := typeOf(s)
	hasProperties := len(s.Get("properties").Entries()) > 0
	for i, entry := range s.Entries() {
		switch key := entry.Key; {
		case key == "properties" && name == "object":
			add(c.properties(&s.Children[i], c.convert))
		case key == "items" && name == "array" && entry.Kind == tree.Map,
			key == "additionalProperties" && name == "object" && entry.Kind == tree.Map && !hasProperties:
			add(under(key, c.convert(&s.Children[i])))
		case key == "default":
			add(withoutClosing(entry))
		case key == "description", key == "nullable",
			strings.HasPrefix(key, "x-kubernetes-") && key != preserveUnknown && key != "x-kubernetes-int-or-string":
			add(entry)
		case isIntOrString && (key == "anyOf" || key == "oneOf" || key == "format"):
		default:
			add(c.constraint(s, entry)...)
		}
	}
	if name != "" {
		add(tree.Node{Key: "type", Kind: tree.String, Text: name})
	}
	if slices.Contains(s.Get("type").Texts(), "null") && s.Get("nullable") == nil && s.Get("default") == nil {
		add(flag("nullable"))
	}
	switch more := s.Get("additionalProperties"); {
	case isIntOrString:
		add(flag("x-kubernetes-int-or-string"))
	case name == "array" && out.Get("items") == nil:
		add(under("items", c.convert(nil)))
	case out.Get("additionalProperties") != nil:
	case name == "", s.Get(preserveUnknown).True(), name == "object" && !hasProperties && !more.Is(tree.Bool),
		more.True(), more.Is(tree.Map), s.Get("patternProperties") != nil, declaresInBranches(s):
		add(flag(preserveUnknown))
	}
	return out
}

// typeOf returns "" for a value that may be of several types.
func typeOf(s *tree.Node) (name string, isIntOrString bool) {
	names := s.Get("type").Texts()
	if s.Get("type").Is(tree.String) {
		names = []string{s.Get("type").Text}
	}
	if len(names) == 0 {
		for _, branch := range slices.Concat(s.Get("oneOf").Items(), s.Get("anyOf").Items()) {
			inner, _ := typeOf(&branch)
			names = append(names, inner)
		}
	}
	names = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == "null" })
	slices.Sort(names)
	switch names = slices.Compact(names); {
	case s.Get("x-kubernetes-int-or-string").True(), s.Get("format").Str() == "int-or-string",
		slices.Equal(names, []string{"integer", "string"}):
		return "", true
	case len(names) == 1 && names[0] != "":
		return names[0], false
	case s.Get("type") == nil && s.Get("properties") != nil:
		return "object", false
	}
	return "", false
}

// declaresInBranches reports whether a branch has a property that the schema itself lacks.
func declaresInBranches(s *tree.Node) bool {
	for _, key := range []string{"allOf", "anyOf", "oneOf"} {
		for _, branch := range s.Get(key).Items() {
			isNew := func(property tree.Node) bool { return s.Get("properties", property.Key) == nil }
			if branch.Get("$ref") != nil || slices.ContainsFunc(branch.Get("properties").Entries(), isNew) {
				return true
			}
		}
	}
	return false
}

// properties leaves out what is no schema: the usual converter takes a field named properties for the keyword.
func (c *converter) properties(all *tree.Node, convert func(*tree.Node) *tree.Node) tree.Node {
	out := tree.Node{Key: "properties", Kind: tree.Map, Children: make([]tree.Node, 0, len(all.Entries()))}
	for i := range all.Entries() {
		if property := &all.Children[i]; property.Kind == tree.Map || property.True() {
			out.Children = append(out.Children, under(property.Key, convert(property)))
		}
	}
	return out
}

// withoutClosing undoes the same mistake in a default.
func withoutClosing(value tree.Node) tree.Node {
	if value.Get("properties") != nil && value.Get("additionalProperties").Is(tree.Bool) {
		return *value.Without("additionalProperties")
	}
	return value
}

// constraint converts a keyword that only judges values, as those in branches do.
func (c *converter) constraint(s *tree.Node, entry tree.Node) []tree.Node {
	switch key := entry.Key; {
	case key == "const":
		return []tree.Node{{Key: "enum", Kind: tree.List, Children: []tree.Node{entry}}}
	case key == "exclusiveMinimum" || key == "exclusiveMaximum":
		if entry.Kind == tree.Bool {
			return []tree.Node{entry}
		}
		if bound := strings.ToLower(strings.TrimPrefix(key, "exclusive")); s.Get(bound) == nil {
			return []tree.Node{flag(key), under(bound, &entry)}
		}
	case slices.Contains(valueKeywords, key):
		return []tree.Node{entry}
	case key == "not" || key == "allOf" || key == "anyOf" || key == "oneOf":
		if branches, isWhole := c.branches(entry); isWhole {
			return []tree.Node{branches}
		}
	case key == "type" && len(entry.Items()) > 2, key == "items" && entry.Kind == tree.List,
		key == "additionalProperties" && entry.Kind == tree.Map, slices.Contains(beyondKeywords, key):
	default:
		return nil
	}
	c.goesBeyond = true
	return nil
}

// branches converts one branch or a list of them, unless a keyword would be lost: that could turn the verdict round.
func (c *converter) branches(s tree.Node) (out tree.Node, isWhole bool) {
	out, isWhole = tree.Node{Key: s.Key, Kind: s.Kind}, s.Kind == tree.Map || s.Kind == tree.List
	inner := func(child *tree.Node) *tree.Node {
		converted, isChildWhole := c.branches(*child)
		isWhole = isWhole && isChildWhole
		return &converted
	}
	for _, entry := range s.Children {
		switch {
		case s.Kind == tree.List, entry.Key == "items" && entry.Kind == tree.Map:
			out.Children = append(out.Children, *inner(&entry))
		case entry.Key == "properties":
			out.Children = append(out.Children, c.properties(&entry, inner))
		case entry.Key == "description", entry.Key == "title", entry.Key == "additionalProperties" && s.Key == "not":
		default:
			converted := c.constraint(&s, entry)
			isWhole = isWhole && len(converted) > 0
			out.Children = append(out.Children, converted...)
		}
	}
	return out, isWhole
}

func (c *converter) follow(reference string) *tree.Node {
	pointer, isLocal := strings.CutPrefix(reference, "#")
	target := c.root.At(pathOf(pointer))
	c.inlined++
	switch {
	case !isLocal || target == nil:
		c.gap = "refers to another file or to nothing"
	case c.inlined > mostInlined:
		c.gap = "has too many references"
	case slices.Contains(c.following, reference):
		c.goesBeyond = true
	default:
		c.following = append(c.following, reference)
		defer func() { c.following = c.following[:len(c.following)-1] }()
		return c.convert(target)
	}
	return c.convert(nil)
}
