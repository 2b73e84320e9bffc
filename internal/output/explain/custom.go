package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/trellis/trellis/defaulting/suggest"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/validate/custom"
	"github.com/trellis/trellis/internal/validate/expect"
)

// KindIn returns the kind with which a name such as HelmRelease.spec.interval starts, or nothing for any other name.
func KindIn(name string) string {
	kind, rest, _ := strings.Cut(name, ".")
	isBelow := strings.HasPrefix(rest, "spec") || strings.HasPrefix(rest, "status")
	if strings.ContainsAny(kind, "/[ ") || kind == strings.ToLower(kind) && !isBelow {
		return ""
	}
	return kind
}

// CustomField describes a field of a custom resource, by each manual that has it. List indices may be left out.
// The other kinds are those to suggest if there is no manual.
func CustomField(name string, manuals []custom.Manual, otherKinds []string) (string, error) {
	kind, rest, _ := strings.Cut(name, ".")
	if len(manuals) == 0 {
		if meant, _ := suggest.Closest(kind, slices.Sorted(slices.Values(otherKinds))); meant != "" {
			return "", fmt.Errorf("no CRD defines %q; did you mean %q?", kind, meant+name[len(kind):])
		}
		return "", fmt.Errorf("%q is no rule or configuration field, and neither the repository nor --context "+
			"has a schema for the kind %q", name, kind)
	}
	var entries []string
	var firstErr error
	for _, manual := range manuals {
		found, err := lookUp(manual, tree.ParsePath(rest))
		if err == nil {
			entries = append(entries, found.describe(manual.APIVersion))
		}
		firstErr = cmp.Or(firstErr, err)
	}
	if len(entries) == 0 {
		return "", firstErr
	}
	return strings.Join(entries, "\n"), nil
}

// customField is one that a schema declares.
type customField struct {
	name     string
	schema   *tree.Node
	required bool
}

func lookUp(manual custom.Manual, path tree.Path) (customField, error) {
	at := customField{name: manual.Kind, schema: manual.Schema}
	for _, step := range path {
		if step.Index >= 0 {
			continue
		}
		holder := innermost(at.schema)
		inner := holder.Get("properties", step.Key)
		if others := holder.Get("additionalProperties"); inner == nil && others.Is(tree.Map) {
			inner = others
		}
		if inner == nil {
			hint := ""
			if meant, _ := suggest.Closest(step.Key, fieldNames(holder)); meant != "" {
				hint = fmt.Sprintf("; did you mean %q?", at.name+"."+meant)
			}
			return at, fmt.Errorf("the schema of %s has no field %q%s", at.name, step.Key, hint)
		}
		at = customField{at.name + "." + step.Key, inner, slices.Contains(holder.Get("required").Texts(), step.Key)}
	}
	return at, nil
}

// innermost returns the schema of a list's items, and any other as it is.
func innermost(schema *tree.Node) *tree.Node {
	for schema.Get("items").Is(tree.Map) {
		schema = schema.Get("items")
	}
	return schema
}

func fieldNames(schema *tree.Node) (names []string) {
	for _, property := range schema.Get("properties").Entries() {
		names = append(names, property.Key)
	}
	slices.Sort(names)
	return names
}

func (f customField) describe(apiVersion string) string {
	var text strings.Builder
	line := func(label, value string) {
		if value != "" {
			fmt.Fprintf(&text, "%-10s%s\n", label+":", value)
		}
	}
	item := innermost(f.schema)
	fmt.Fprintf(&text, "%s (%s)\n\n", f.name, apiVersion)
	if about := cmp.Or(f.schema.Get("description").Str(), item.Get("description").Str()); about != "" {
		fmt.Fprintf(&text, "%s\n\n", strings.TrimSpace(about))
	}
	line("Type", typeName(f.schema))
	if f.required {
		line("Required", "yes")
	}
	if value := f.schema.Get("default"); value.IsSet() {
		line("Default", string(value.JSON()))
	}
	enum, _ := item.Get("enum").Value().([]any)
	line("One of", strings.Join(expect.Choices(enum), ", "))
	line("Fields", strings.Join(fieldNames(item), ", "))
	demands := demandsOf(f.schema)
	if item != f.schema {
		for _, demand := range demandsOf(item) {
			demands = append(demands, "each item: "+demand)
		}
	}
	if len(demands) > 0 {
		fmt.Fprintf(&text, "\nRules:\n  - %s\n", strings.Join(demands, "\n  - "))
	}
	return text.String()
}

func typeName(schema *tree.Node) string {
	switch {
	case schema.Get("x-kubernetes-int-or-string").True():
		return "integer or string"
	case schema.Get("items").Is(tree.Map):
		return "list of " + typeName(schema.Get("items"))
	case schema.Get("additionalProperties").Is(tree.Map):
		return "map of " + typeName(schema.Get("additionalProperties"))
	}
	return cmp.Or(schema.Get("type").Str(), "any")
}

func demandsOf(schema *tree.Node) (demands []string) {
	exclusive := map[string]string{"minimum": "exclusiveMinimum", "maximum": "exclusiveMaximum"}
	for _, entry := range schema.Entries() {
		keyword := entry.Key
		if strict := exclusive[keyword]; strict != "" && schema.Get(strict).True() {
			keyword = strict
		}
		if entry.Text != "" && entry.Kind != tree.Bool && expect.Knows(keyword) {
			demands = append(demands, expect.Demand(keyword, entry.Text))
		}
	}
	for _, rule := range schema.Get("x-kubernetes-validations").Items() {
		demand := strings.Join(strings.Fields(rule.Get("rule").Str()), " ")
		if message := strings.TrimSpace(rule.Get("message").Str()); message != "" {
			demand = message + ": " + demand
		}
		demands = append(demands, demand)
	}
	return demands
}
