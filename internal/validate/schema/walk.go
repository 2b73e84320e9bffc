package schema

import (
	"encoding/json"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/validate/decode"
	"github.com/trellis/trellis/internal/validate/guess"
	constraints "github.com/trellis/trellis/validation/manifest"
)

// walker validates one tree.
type walker struct {
	// server has the walk act as the API server does on a custom resource: unknown fields are refused unless the
	// schema preserves them, and nulls are dropped and defaults applied before a value is judged.
	server bool
	// scope is that of the custom resource.
	scope    constraints.Scope
	path     tree.Path
	parents  []*parent
	guesser  guess.Guesser
	findings []finding.Finding
}

// parent is a map that the walk is in.
type parent struct {
	node   *tree.Node
	schema *Schema
	// depth is the length of the path to it.
	depth int
	// meant lists the properties that its unknown keys were taken for.
	meant []string
}

// visit validates a value and returns it as it would be stored. With open set, it may have unknown fields.
func (w *walker) visit(node *tree.Node, s *Schema, open bool) any {
	s = orAny(s)
	if w.server && !node.IsSet() {
		if s.Nullable {
			return nil
		}
		if s.Default != nil {
			return s.defaultValue()
		}
	}
	open = open || s.PreserveUnknownFields
	before := len(w.findings)
	var value any
	switch {
	case node.Is(tree.Map) && s.allows("object"):
		value = w.visitMap(node, s, open)
	case node.Is(tree.List) && s.allows("array"):
		value = w.visitList(node, s, open)
	default:
		value = node.Value()
	}
	w.judge(node, s, value, len(w.findings) > before)
	return value
}

func (w *walker) child(step tree.Step, node *tree.Node, s *Schema, open bool) any {
	w.path = append(w.path, step)
	value := w.visit(node, s, open)
	w.path = w.path[:len(w.path)-1]
	return value
}

func (w *walker) visitMap(node *tree.Node, s *Schema, open bool) map[string]any {
	here := &parent{node: node, schema: s, depth: len(w.path)}
	w.parents = append(w.parents, here)
	before := len(w.findings)
	resource := w.server && (len(w.path) == 0 || s.EmbeddedResource)
	value := make(map[string]any, len(node.Children))
	for i := range node.Children {
		entry := &node.Children[i]
		property, known := s.property(entry.Key)
		switch {
		case resource && slices.Contains([]string{"apiVersion", "kind", "metadata"}, entry.Key):
			if entry.IsSet() {
				value[entry.Key] = w.identity(entry, s.Properties[entry.Key])
			}
		case !known && (open || !w.server && s.AdditionalProperties == nil):
			value[entry.Key] = entry.Value()
		case !known:
			w.unknown(entry)
		case w.server && !entry.IsSet() && property != nil && !property.Nullable && property.Default == nil:
			// The server drops this null.
		default:
			value[entry.Key] = w.child(tree.Step{Key: entry.Key, Index: -1}, entry, property, false)
		}
	}
	w.parents = w.parents[:len(w.parents)-1]
	if w.server {
		s.applyDefaults(value)
	}
	required := s.Required
	if resource {
		required = slices.Compact(slices.Sorted(slices.Values(append([]string{"apiVersion", "kind"}, required...))))
	}
	for _, name := range required {
		if _, present := value[name]; !present && !slices.Contains(here.meant, name) {
			w.report(finding.SchemaInvalid, w.path.Child(name), "is required").Missing = true
		}
	}
	if resource {
		w.checkMetadata(node, w.findings[before:])
	}
	return value
}

// identity validates apiVersion, kind or metadata of a resource, which need no place in its schema.
func (w *walker) identity(entry *tree.Node, s *Schema) any {
	var target any = new(string)
	if entry.Key == "metadata" {
		target = new(metav1.ObjectMeta)
	}
	problems := decode.Into(entry, target)
	for _, problem := range problems {
		if len(w.path) == 0 && entry.Key == "metadata" && problem.Rule != finding.UnknownField {
			continue // manifest.Check reports it, with or without a definition.
		}
		problem.Path = slices.Concat(w.path.Child(entry.Key), problem.Path)
		for i := range problem.Edits {
			problem.Edits[i].Path = slices.Concat(w.path.Child(entry.Key), problem.Edits[i].Path)
		}
		w.findings = append(w.findings, problem)
	}
	if s == nil || len(problems) > 0 {
		return entry.Value()
	}
	// A schema may still restrict these, such as the length of metadata.name.
	restrictions := walker{path: w.path.Child(entry.Key)}
	value := restrictions.visit(withoutNulls(entry), s, true)
	w.findings = append(w.findings, restrictions.findings...)
	return value
}

func withoutNulls(node *tree.Node) *tree.Node {
	var nulls []string
	for _, entry := range node.Entries() {
		if !entry.IsSet() {
			nulls = append(nulls, entry.Key)
		}
	}
	if len(nulls) == 0 {
		return node
	}
	return node.Without(nulls...)
}

func (w *walker) visitList(node *tree.Node, s *Schema, open bool) []any {
	items := make([]any, len(node.Children))
	firstAt := map[string]int{}
	for i := range node.Children {
		before := len(w.findings)
		items[i] = w.child(tree.Step{Index: i}, &node.Children[i], s.Items, open)
		identity, unique := s.identityOf(items[i])
		if !unique || len(w.findings) > before {
			continue
		}
		if first, repeated := firstAt[identity]; repeated {
			w.report(finding.SchemaInvalid, w.path.Item(i), s.repetition(first))
		} else {
			firstAt[identity] = i
		}
	}
	return items
}

// identityOf returns what must be unique about an item of the list, if anything.
func (s *Schema) identityOf(item any) (identity string, unique bool) {
	switch entries, isMap := item.(map[string]any); {
	case s.ListType == "map" && isMap:
		keys := make([]any, len(s.ListMapKeys))
		for i, key := range s.ListMapKeys {
			keys[i] = entries[key]
		}
		item = keys
	case s.ListType != "set" && !s.UniqueItems:
		return "", false
	}
	text, err := json.Marshal(item)
	return string(text), err == nil
}

// judge has the library check the value as a whole. With flawed set, something inside it has been reported.
func (w *walker) judge(node *tree.Node, s *Schema, value any, flawed bool) {
	keywords, err := s.breaches(value)
	if err != nil {
		w.report(finding.SchemaInvalid, w.path, fmt.Sprintf("cannot be checked, because its schema is broken: %v", err))
	}
	for _, keyword := range keywords {
		switch {
		case keyword == "type":
			w.wrongType(node, s)
		case flawed && keyword != "minItems" && keyword != "maxItems" && keyword != "maxProperties":
			continue // It may only follow from that flaw.
		default:
			w.report(finding.SchemaInvalid, w.path, s.demand(keyword))
		}
		return
	}
}

func (w *walker) report(rule string, path tree.Path, complaint string) *finding.Finding {
	w.findings = append(w.findings,
		finding.Finding{Rule: rule, Path: slices.Clone(path), Message: decode.Subject(path) + " " + complaint})
	return &w.findings[len(w.findings)-1]
}

func (s *Schema) allows(jsonType string) bool {
	return len(s.types()) == 0 || slices.Contains(s.types(), jsonType)
}

// property returns the schema of a key's value, which is nil if any value will do, and whether the key is allowed.
func (s *Schema) property(key string) (*Schema, bool) {
	if property, declared := s.Properties[key]; declared || s.AdditionalProperties == nil {
		return property, declared
	}
	return s.AdditionalProperties.Schema, s.AdditionalProperties.Allowed
}

func (s *Schema) applyDefaults(value map[string]any) {
	for name, property := range s.Properties {
		if _, present := value[name]; !present && property != nil && property.Default != nil {
			value[name] = property.defaultValue()
		}
	}
}

func (s *Schema) defaultValue() (value any) {
	_ = json.Unmarshal(s.Default, &value) // It was cut from well-formed JSON.
	if entries, isMap := value.(map[string]any); isMap {
		s.applyDefaults(entries)
	}
	return value
}
