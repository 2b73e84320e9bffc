package custom

import (
	"slices"
	"sync"

	"github.com/trellis/trellis/internal/core/tree"
)

var schemaBuffers = sync.Pool{New: func() any { return new([]byte) }}

// encodeSchema is appendSchema with a result that is only as large as it must be, since it is kept.
func encodeSchema(node *tree.Node) []byte {
	buffer := schemaBuffers.Get().(*[]byte)
	defer schemaBuffers.Put(buffer)
	*buffer = appendSchema((*buffer)[:0], node)
	return slices.Clone(*buffer)
}

// appendSchema writes the keywords that validation needs as JSON. Most of a definition is descriptions.
func appendSchema(out []byte, node *tree.Node) []byte {
	return appendEntries(out, node, appendKeyword)
}

// appendLevel is appendSchema without the schemas of what the value holds.
func appendLevel(out []byte, node *tree.Node) []byte {
	return appendEntries(out, node, func(out []byte, entry *tree.Node) []byte {
		if holdsSchemas(entry) {
			return out
		}
		return appendKeyword(out, entry)
	})
}

func holdsSchemas(keyword *tree.Node) bool {
	return keyword.Kind == tree.Map &&
		(keyword.Key == "properties" || keyword.Key == "items" || keyword.Key == "additionalProperties")
}

func appendKeyword(out []byte, entry *tree.Node) []byte {
	switch entry.Key {
	case "properties":
		return appendEntries(appendKey(out, entry), entry, func(out []byte, property *tree.Node) []byte {
			return appendSchema(appendKey(out, property), property)
		})
	case "items", "additionalProperties", "not":
		if entry.Is(tree.Bool) && !entry.True() && entry.Key == "additionalProperties" {
			// Without it, other keys are unknown fields, and get a guess at what was meant.
			return out
		}
		return appendSchema(appendKey(out, entry), entry)
	case "allOf", "anyOf", "oneOf":
		out = append(appendKey(out, entry), '[')
		for i := range entry.Items() {
			out = appendSchema(separate(out), &entry.Children[i])
		}
		return append(out, ']')
	case "type", "format":
		if name := entry.Str(); name != "" {
			return tree.AppendQuoted(appendKey(out, entry), name)
		}
	case "default", "enum", "nullable", "required", "pattern", "multipleOf",
		"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum",
		"minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties",
		"x-kubernetes-int-or-string", "x-kubernetes-preserve-unknown-fields", "x-kubernetes-embedded-resource",
		"x-kubernetes-list-type", "x-kubernetes-list-map-keys", "x-kubernetes-map-type", "x-kubernetes-validations",
		// These make a schema unusable. To drop them would turn the fields that they describe into unknown ones.
		"$ref", "patternProperties":
		// As everywhere in Kubernetes, null is the same as leaving the keyword out.
		if entry.IsSet() {
			return entry.AppendJSON(appendKey(out, entry))
		}
	}
	return out
}

// appendEntries writes a map with the entries that appendEntry keeps, and any other value as it is.
func appendEntries(out []byte, node *tree.Node, appendEntry func([]byte, *tree.Node) []byte) []byte {
	if node.Kind != tree.Map {
		return node.AppendJSON(out)
	}
	out = append(out, '{')
	for i := range node.Children {
		out = appendEntry(out, &node.Children[i])
	}
	return append(out, '}')
}

func appendKey(out []byte, entry *tree.Node) []byte {
	return append(tree.AppendQuoted(separate(out), entry.Key), ':')
}

func separate(out []byte) []byte {
	if last := out[len(out)-1]; last == '{' || last == '[' {
		return out
	}
	return append(out, ',')
}
