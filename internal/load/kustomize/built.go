package kustomize

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"sigs.k8s.io/kustomize/api/resource"
	kyaml "sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/trellis/trellis/internal/core/tree"
)

func parseBuilt(built *resource.Resource) (*tree.Document, error) {
	doc := &tree.Document{Line: 1}
	var err error
	if doc.Text, err = jsonOf(&built.RNode); err == nil {
		err = doc.Parse()
	}
	return doc, err
}

// jsonOf returns what Kustomize writes. It goes by way of YAML for that, which takes a fifth of a build and changes
// some values, so only an object with such a value is left to it.
func jsonOf(built *kyaml.RNode) ([]byte, error) {
	if text, isPlain := appendPlain(nil, built.YNode()); isPlain {
		return text, nil
	}
	return built.MarshalJSON()
}

func appendPlain(out []byte, node *kyaml.Node) (_ []byte, isPlain bool) {
	switch {
	case node == nil || node.Style&kyaml.TaggedStyle != 0:
	case node.Kind == kyaml.MappingNode && node.ShortTag() == kyaml.NodeTagMap:
		return appendPlainMap(out, node.Content)
	case node.Kind == kyaml.SequenceNode && node.ShortTag() == kyaml.NodeTagSeq:
		out, isPlain = append(out, '['), true
		for i := 0; i < len(node.Content) && isPlain; i++ {
			if i > 0 {
				out = append(out, ',')
			}
			out, isPlain = appendPlain(out, node.Content[i])
		}
		return append(out, ']'), isPlain
	case isPlainText(node):
		return tree.AppendQuoted(out, node.Value), true
	case node.Kind == kyaml.ScalarNode && node.Style == 0 && isJSON(node):
		return append(out, node.Value...), true
	}
	return nil, false
}

func appendPlainMap(out []byte, content []*kyaml.Node) (_ []byte, isPlain bool) {
	entries := slices.Collect(slices.Chunk(content, 2))
	slices.SortFunc(entries, func(a, b []*kyaml.Node) int { return strings.Compare(a[0].Value, b[0].Value) })
	out, isPlain = append(out, '{'), len(content)%2 == 0
	for i := 0; i < len(entries) && isPlain; i++ {
		key := entries[i][0]
		if !isPlainText(key) || key.Value == "<<" || i > 0 && key.Value == entries[i-1][0].Value {
			return nil, false
		}
		if i > 0 {
			out = append(out, ',')
		}
		out, isPlain = appendPlain(append(tree.AppendQuoted(out, key.Value), ':'), entries[i][1])
	}
	return append(out, '}'), isPlain
}

// isPlainText is false for the blocks that YAML's writer folds or indents otherwise than they were.
func isPlainText(node *kyaml.Node) bool {
	isBlock := node.Style&kyaml.LiteralStyle != 0 || strings.Contains(node.Value, "\n")
	first, _ := utf8.DecodeRuneInString(node.Value)
	startsBlank := isBlock && unicode.IsSpace(first)
	return node.Kind == kyaml.ScalarNode && node.Style&(kyaml.TaggedStyle|kyaml.FoldedStyle) == 0 &&
		node.ShortTag() == kyaml.NodeTagString && !startsBlank && utf8.ValidString(node.Value)
}

var decimal = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(0|-?[1-9][0-9]{0,17})$`) })

func isJSON(scalar *kyaml.Node) bool {
	switch scalar.ShortTag() {
	case kyaml.NodeTagInt:
		return decimal().MatchString(scalar.Value)
	case kyaml.NodeTagBool:
		return scalar.Value == "true" || scalar.Value == "false"
	}
	return scalar.ShortTag() == kyaml.NodeTagNull && scalar.Value == "null"
}
