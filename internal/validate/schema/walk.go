package schema

import (
	"fmt"
	"slices"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/validate/expect"
	"github.com/trellis/trellis/internal/validate/guess"
)

// walker validates one tree.
type walker struct {
	path     tree.Path
	parents  []guess.Parent
	guesser  guess.Guesser
	findings []finding.Finding
}

// visit validates a value and returns it as JSON has it.
func (w *walker) visit(node *tree.Node, s *Schema) any {
	s = orAny(s)
	before := len(w.findings)
	var value any
	switch {
	case node.Is(tree.Map) && s.types().Allow("object"):
		value = w.visitMap(node, s)
	case node.Is(tree.List) && s.types().Allow("array"):
		items := make([]any, len(node.Children))
		for i := range items {
			items[i] = w.child(tree.Step{Index: i}, &node.Children[i], s.Items)
		}
		value = items
	default:
		value = node.Value()
	}
	w.judge(node, s, value, len(w.findings) > before)
	return value
}

func (w *walker) child(step tree.Step, node *tree.Node, s *Schema) any {
	w.path = append(w.path, step)
	value := w.visit(node, s)
	w.path = w.path[:len(w.path)-1]
	return value
}

func (w *walker) visitMap(node *tree.Node, s *Schema) map[string]any {
	w.parents = append(w.parents, guess.Parent{Node: node, Type: schemaType{s}, Path: w.path})
	value := make(map[string]any, len(node.Children))
	// meant lists the properties that unknown keys were taken for.
	var meant []string
	for i := range node.Children {
		entry := &node.Children[i]
		if property, allowed := s.property(entry.Key); allowed {
			value[entry.Key] = w.child(tree.Step{Key: entry.Key, Index: -1}, entry, property)
			continue
		}
		result := w.guesser.Unknown(entry, w.parents)
		w.findings = append(w.findings, result.Finding)
		if result.Misspelt {
			meant = append(meant, result.Meant[len(result.Meant)-1].Key)
		}
	}
	w.parents = w.parents[:len(w.parents)-1]
	for _, name := range s.Required {
		if _, present := value[name]; !present && !slices.Contains(meant, name) {
			w.findings = append(w.findings, expect.Required(w.path.Child(name)))
		}
	}
	return value
}

// judge has the library check the value as a whole. With flawed set, something inside it has been reported.
func (w *walker) judge(node *tree.Node, s *Schema, value any, flawed bool) {
	keywords, err := s.breaches(value)
	if err != nil {
		broken := fmt.Sprintf("cannot be checked, because its schema is broken: %v", err)
		w.findings = append(w.findings, expect.Breach(w.path, broken))
	}
	for _, keyword := range keywords {
		switch {
		case keyword == "type":
			w.findings = append(w.findings, s.types().Mismatch(w.path, node, s.PatternMessage))
		case flawed && keyword != "minItems":
			continue // It may only follow from that flaw.
		default:
			w.findings = append(w.findings, expect.Breach(w.path, s.demand(keyword)))
		}
		return
	}
}

// property returns the schema of a key's value, which is nil if any value will do, and whether the key is allowed.
func (s *Schema) property(key string) (*Schema, bool) {
	if property, declared := s.Properties[key]; declared || s.AdditionalProperties == nil {
		return property, true
	}
	return s.AdditionalProperties.Schema, s.AdditionalProperties.Allowed
}
