package relate

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"

	"github.com/trellis/trellis/internal/core/tree"
)

// fact is one entry of the rules' input that needs a graph.
type fact struct {
	key       string
	appliesTo func(*Summary) bool
	// workOut returns a value that is stated as encoding/json would write it, and left out if it is empty.
	workOut func(n *node, root *tree.Node) reflect.Value
}

func newFact[T any](key string, appliesTo func(*Summary) bool, workOut func(n *node, root *tree.Node) T) fact {
	return fact{key, appliesTo, func(n *node, root *tree.Node) reflect.Value {
		return reflect.ValueOf(workOut(n, root))
	}}
}

const referencesKey = "references"

// facts are all of them. docs/policies.md describes each field.
var facts = []fact{
	newFact("pod", (*Summary).HasPod, podFactsOf),
	newFact("scale", func(s *Summary) bool { return s.scale != nil }, scaleFactsOf),
	newFact("budget", func(s *Summary) bool { return s.budget != nil }, budgetFactsOf),
	newFact("service", func(s *Summary) bool { return s.service != nil }, serviceFactsOf),
	newFact("autoscaler", func(s *Summary) bool { return s.autoscaler != nil }, autoscalerFactsOf),
	newFact("denial", func(s *Summary) bool { return s.scale != nil || s.autoscaler != nil }, denialOf),
	newFact("missing_secrets", func(s *Summary) bool { return s.secretRefs != nil }, missingSecretsOf),
	newFact(referencesKey, func(s *Summary) bool { return s.named != nil }, brokenReferencesOf),
	newFact("network_policy", (*Summary).selectsSomePods, networkPolicyFactsOf),
	newFact("monitor", func(s *Summary) bool { return s.monitor != nil }, monitorFactsOf),
	newFact("intercepted", func(s *Summary) bool { return s.traits.Intercepts }, interceptionsOf),
	newFact("admission", (*Summary).consumes, admissionFactsOf),
	newFact("overdraft", (*Summary).isQuota, overdraftOf),
	newFact("measured", (*Summary).measuresPods, measuredFactsOf),
}

// StandsAlone reports whether the object's facts need no graph, apart from its being a duplicate.
func (s *Summary) StandsAlone() bool {
	return !slices.ContainsFunc(facts, func(f fact) bool { return f.appliesTo(s) })
}

// Facts returns the input of the rules for the object whose tree is given.
// If the object stands alone, it need not be in the graph, and the graph may be nil.
func (g *Graph) Facts(s *Summary, root *tree.Node) (*tree.Node, error) {
	n := g.nodeOf(s)
	// Few objects have more than two facts besides the object and the settings.
	entries := make([]tree.Node, 0, 4)
	for _, f := range facts {
		if !f.appliesTo(s) {
			continue
		}
		if n == nil {
			return nil, fmt.Errorf("the facts of %s need a graph that it is part of", s)
		}
		value := f.workOut(n, root)
		if isEmpty(value) {
			continue
		}
		entry, err := encode(value)
		if err != nil {
			return nil, err
		}
		entry.Key = f.key
		entries = append(entries, entry)
	}
	if n != nil && n.repeated {
		entries = append(entries, tree.Node{Key: "repeated", Kind: tree.Bool, Text: "true"})
	}
	entries, err := s.appendApplyFacts(entries, root)
	if err != nil {
		return nil, err
	}
	object, _ := withoutNulls(*root)
	object.Key = "object"
	return &tree.Node{Kind: tree.Map, Children: append(entries, object, s.settings.facts())}, nil
}

func denialOf(n *node, _ *tree.Node) string {
	return n.effective.denial
}

func (s *Settings) facts() tree.Node {
	return tree.Node{Key: "settings", Kind: tree.Map, Children: []tree.Node{
		{Key: "gardener_minor", Kind: tree.Int, Text: strconv.Itoa(s.GardenerMinor)},
		{Key: "kubernetes_minor", Kind: tree.Int, Text: strconv.Itoa(s.KubernetesMinor)},
		{Key: "profile", Kind: tree.String, Text: s.Profile},
	}}
}

// withoutNulls drops null entries, which to the API server are missing ones. It copies only what it changes.
func withoutNulls(value tree.Node) (_ tree.Node, changed bool) {
	children := value.Children
	for i := range children {
		dropped := value.Kind == tree.Map && children[i].Kind == tree.Null
		if !changed && !dropped && len(children[i].Children) == 0 {
			continue
		}
		child, childChanged := withoutNulls(children[i])
		if !changed && (dropped || childChanged) {
			value.Children = slices.Clone(children[:i])
			changed = true
		}
		if changed && !dropped {
			value.Children = append(value.Children, child)
		}
	}
	return value, changed
}
