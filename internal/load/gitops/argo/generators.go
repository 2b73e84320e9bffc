package argo

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/trellis/trellis/internal/core/tree"
)

// kindOf returns the entry that says what sort of generator it is.
func kindOf(generator *tree.Node) *tree.Node {
	for i, entry := range generator.Entries() {
		if entry.Key != "selector" {
			return &generator.Children[i]
		}
	}
	return nil
}

// generate returns a map of parameters for each Application. In a matrix, outer has those of the first generator.
func (g generation) generate(generator, outer *tree.Node) (all []*tree.Node, ok bool) {
	switch spec := cmp.Or(kindOf(generator), generator); spec.Key {
	case "list":
		all, ok = g.list(spec)
	case "git":
		all, ok = g.git(spec, outer)
	case "matrix":
		all, ok = g.matrix(spec)
	default:
		message := fmt.Sprintf("the generator %q is not followed, so its Applications are not checked", spec.Key)
		g.leaveOut(spec, message, "run `argocd appset generate`, and pipe the result to `trellis check -`")
	}
	if !ok {
		return nil, false
	}
	return g.selected(all, generator.Get("selector"))
}

func (g generation) list(spec *tree.Node) (all []*tree.Node, ok bool) {
	text := spec.Get("elementsYaml")
	more, err := g.parse(text)
	if err != nil || more.IsSet() && !more.Is(tree.List) {
		if !g.restsOnUnknown(text) {
			g.fail(text, "elementsYaml does not give a list in YAML", "correct it")
		}
		return nil, false
	}
	for _, list := range []*tree.Node{spec.Get("elements"), more} {
		for i := range list.Items() {
			all = append(all, g.parametersOf(&list.Children[i]))
		}
	}
	return all, true
}

// parametersOf returns a map in the form that the set's templates read: as it is, or flat.
func (g generation) parametersOf(values *tree.Node) *tree.Node {
	if g.templates.isGo && values.Is(tree.Map) {
		return values
	}
	return flattened(values)
}

// flattened names each scalar of a map by its path, with dots.
func flattened(values *tree.Node) *tree.Node {
	flat := mapAt(values, "")
	var add func(name string, node *tree.Node)
	add = func(name string, node *tree.Node) {
		if node.Kind < tree.List {
			flat.Children = append(flat.Children, textAt(node, name, node.Text))
		}
		for i, child := range node.Children {
			add(name+"."+cmp.Or(child.Key, strconv.Itoa(i)), &node.Children[i])
		}
	}
	for i, entry := range values.Entries() {
		add(entry.Key, &values.Children[i])
	}
	return &flat
}

// matrix pairs each result of one generator with each of another, which may use the first one's parameters.
func (g generation) matrix(spec *tree.Node) (all []*tree.Node, ok bool) {
	pair := spec.Get("generators").Items()
	if len(pair) != 2 {
		g.fail(spec, fmt.Sprintf("a matrix takes 2 generators, and this has %d", len(pair)), "nest one matrix in another")
		return nil, false
	}
	firsts, ok := g.generate(&pair[0], nil)
	for _, first := range firsts {
		generator := g.interpolated(&pair[1], first)
		if generator == nil {
			return nil, false
		}
		seconds, ok := g.generate(generator, first)
		if !ok || g.isTooMany(spec, len(all)+len(seconds)) {
			return nil, false
		}
		for _, second := range seconds {
			all = append(all, merged(second, first))
		}
	}
	return all, ok
}

// interpolated leaves a git generator's values for later, when its own parameters are known too.
func (g generation) interpolated(generator, parameters *tree.Node) *tree.Node {
	values := generator.Get("git", "values")
	if values == nil {
		return g.fill(generator, parameters)
	}
	filled := g.fill(new(withValue(generator, tree.Keys("git", "values"), mapAt(values, ""))), parameters)
	if filled == nil {
		return nil
	}
	return withEntries(filled, mapAt(values, "git", *values))
}

func (g generation) selected(all []*tree.Node, written *tree.Node) (kept []*tree.Node, ok bool) {
	if !written.IsSet() {
		return all, true
	}
	var selector metav1.LabelSelector
	if json.Unmarshal(written.JSON(), &selector) != nil {
		g.leaveOut(written, "the selector is not understood", "correct it")
		return nil, false
	}
	for _, parameters := range all {
		values := labels.Set{}
		for _, entry := range flattened(parameters).Children {
			values[entry.Key] = entry.Text
		}
		if selects(selector, values) {
			kept = append(kept, parameters)
		}
	}
	return kept, true
}

// selects does not hold keys and values to the syntax of labels, as Kubernetes' own selectors would.
func selects(selector metav1.LabelSelector, values labels.Set) bool {
	for _, term := range selector.MatchExpressions {
		value, holds := values[term.Key]
		if term.Operator == metav1.LabelSelectorOpIn || term.Operator == metav1.LabelSelectorOpNotIn {
			holds = holds && slices.Contains(term.Values, value)
		}
		if holds == (term.Operator == metav1.LabelSelectorOpNotIn || term.Operator == metav1.LabelSelectorOpDoesNotExist) {
			return false
		}
	}
	return labels.SelectorFromValidatedSet(selector.MatchLabels).Matches(values)
}
