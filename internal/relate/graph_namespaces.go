package relate

import (
	"slices"
)

// anyNamespace is the key under which an index holds the objects of every namespace.
const anyNamespace = "*"

// visibleNamespaces are the keys of an index that may hold what shares the object's namespace.
func (s *Summary) visibleNamespaces() []string {
	return namespacesSeenFrom(s.namespace)
}

func namespacesSeenFrom(namespace string) []string {
	if namespace == "" {
		return []string{anyNamespace}
	}
	return []string{namespace, ""}
}

// namespaceSet is a set of namespaces, in which an omitted one may be any.
type namespaceSet map[string]bool

func (set namespaceSet) add(s *Summary) {
	set[s.namespace] = true
	set[anyNamespace] = true
}

func (set namespaceSet) mayHold(s *Summary) bool {
	return slices.ContainsFunc(s.visibleNamespaces(), func(namespace string) bool { return set[namespace] })
}

// namespaceEnvironment returns what the Namespace that the object is known to be in lays down, if there is one.
func (n *node) namespaceEnvironment() podEnvironment {
	if n.graph == nil {
		return podEnvironment{}
	}
	found := n.nearest(n.graph.names.lookup("Namespace", "", n.namespace))
	if len(found) == 0 {
		return podEnvironment{}
	}
	return *found[0].forPods
}
