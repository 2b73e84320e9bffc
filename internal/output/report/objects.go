package report

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"

	"github.com/trellis/trellis/internal/core/tree"
)

// ObjectAsYAML returns one document of a stream, with sorted keys and a comment above.
func ObjectAsYAML(comment string, object *tree.Node) ([]byte, error) {
	text, err := asYAML(object)
	if err != nil {
		return nil, err
	}
	// What needs an escape stands in double quotes by now.
	var out bytes.Buffer
	out.WriteString("---\n# " + Printable(comment) + "\n")
	for _, r := range strings.NewReplacer("##[", `##\x5b`, "##vso[", `##vso\x5b`).Replace(text) {
		if needsEscape(r) {
			fmt.Fprintf(&out, `\U%08x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.Bytes(), nil
}

func asYAML(value *tree.Node) (string, error) {
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	encoder.CompactSeqIndent()
	err := encoder.Encode(forYAML(value))
	return text.String(), err
}

// WriteList prints the objects as one List in JSON.
func WriteList(w io.Writer, objects []*tree.Node) error {
	items := make([]any, len(objects))
	for i, object := range objects {
		items[i] = object.Value()
	}
	return encodeJSON(w, struct {
		APIVersion string `json:"apiVersion"`
		Kind       string `json:"kind"`
		Items      []any  `json:"items"`
	}{"v1", "List", items})
}

func needsEscape(r rune) bool {
	return r != '\n' && r != '\t' && !unicode.IsGraphic(r)
}

func forYAML(node *tree.Node) any {
	switch node.Kind {
	case tree.String:
		return inertString(node.Text)
	case tree.Int, tree.Float:
		return &yaml.Node{Kind: yaml.ScalarNode, Value: node.Text}
	case tree.List:
		items := make([]any, len(node.Children))
		for i := range node.Children {
			items[i] = forYAML(&node.Children[i])
		}
		return items
	case tree.Map:
		entries := make(map[any]any, len(node.Children))
		for i := range node.Children {
			entries[inertString(node.Children[i].Key)] = forYAML(&node.Children[i])
		}
		return entries
	default:
		return node.Value()
	}
}

// inertString has a text quoted if a terminal or a CI runner would act on it, or if a block would not keep it.
func inertString(text string) any {
	isRisky := text == "<<" || strings.TrimLeft(text, " \t\n") != text || strings.ContainsFunc(text, needsEscape)
	for line := range strings.Lines(text) {
		isRisky = isRisky || strings.HasPrefix(strings.TrimSpace(line), "::") || strings.Contains(line, "##[") ||
			strings.Contains(line, "##vso[")
	}
	if isRisky {
		return quotedString(text)
	}
	return text
}

type quotedString string

// MarshalYAML implements [yaml.Marshaler].
func (s quotedString) MarshalYAML() (any, error) {
	return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Style: yaml.DoubleQuotedStyle, Value: string(s)}, nil
}
