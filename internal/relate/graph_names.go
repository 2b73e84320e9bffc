package relate

import (
	"cmp"
	"iter"
	"slices"
	"sort"
	"strings"

	"github.com/trellis/trellis/internal/core/kinds"
)

// definitions are the objects of a scope that have one identity, as with a copy for each environment.
type definitions struct {
	// nodes are sorted by place.
	nodes []*node
	// hasBudget says that a budget selects one of them.
	hasBudget bool
}

// nameIndex finds objects by kind and name. It searches sorted lists, which take far less memory than maps.
type nameIndex map[string]*namesOfKind

type namesOfKind struct {
	// byName has the namespaced objects, sorted by name and then by place.
	byName []*node
	// byIdentity has all objects, sorted by name, namespace and place.
	byIdentity []*node
}

// newNameIndex also tells each node its definitions, and whether it repeats one.
func newNameIndex(nodes []*node) nameIndex {
	byKind := map[string][]*node{}
	for _, n := range nodes {
		if n.name != "" {
			kind := n.kind
			if kinds.IsFalseFriend(n.group, kind) {
				kind += "." + n.group
			}
			byKind[kind] = append(byKind[kind], n)
		} else if n.pod != nil {
			// Each object with a generated name is one of its own.
			n.definitions = &definitions{nodes: []*node{n}}
		}
	}
	index := make(nameIndex, len(byKind))
	for kind, ofKind := range byKind {
		index[kind] = newNamesOfKind(ofKind)
	}
	return index
}

// newNamesOfKind takes the list over.
func newNamesOfKind(byName []*node) *namesOfKind {
	slices.SortFunc(byName, func(a, b *node) int {
		return cmp.Or(strings.Compare(a.name, b.name), cmp.Compare(a.order, b.order))
	})
	byIdentity := slices.Clone(byName)
	for namesakes := range runs(byIdentity, func(a, b *node) bool { return a.name == b.name }) {
		slices.SortFunc(namesakes, func(a, b *node) int {
			return cmp.Or(strings.Compare(a.namespace, b.namespace), cmp.Compare(a.order, b.order))
		})
	}
	sameFile := func(a, b *node) bool { return a.identity == b.identity && a.place.file == b.place.file }
	for inOneFile := range runs(byIdentity, sameFile) {
		markRepeats(inOneFile)
	}
	for same := range runs(byIdentity, func(a, b *node) bool { return a.identity == b.identity }) {
		if slices.ContainsFunc(same, func(n *node) bool { return n.pod != nil || n.kind == "LimitRange" }) {
			shared := &definitions{nodes: same}
			for _, n := range same {
				n.definitions = shared
			}
		}
	}
	byName = slices.DeleteFunc(byName, func(n *node) bool { return n.clusterScoped })
	return &namesOfKind{byName: byName, byIdentity: byIdentity}
}

// runs yields each stretch of a sorted list whose nodes are alike.
func runs(sorted []*node, alike func(a, b *node) bool) iter.Seq[[]*node] {
	return func(yield func([]*node) bool) {
		for start := 0; start < len(sorted); {
			end := start + 1
			for end < len(sorted) && alike(sorted[start], sorted[end]) {
				end++
			}
			if !yield(sorted[start:end]) {
				return
			}
			start = end
		}
	}
}

// markRepeats takes the objects of one file that have one identity.
func markRepeats(nodes []*node) {
	if len(nodes) == 1 {
		return
	}
	type groupInUnit struct{ group, unit, hook string }
	seen := map[groupInUnit]bool{}
	for _, n := range nodes {
		if n.isProduct() {
			continue
		}
		key := groupInUnit{n.group, n.place.Unit, n.hook}
		n.repeated = seen[key]
		seen[key] = true
	}
}

// lookup returns the objects sorted by place. The namespace may be anyNamespace.
func (index nameIndex) lookup(kind, namespace, name string) []*node {
	names := index[kind]
	if names == nil {
		return nil
	}
	if namespace == anyNamespace {
		return equalRange(names.byName, func(n *node) int { return strings.Compare(n.name, name) })
	}
	return equalRange(names.byIdentity, func(n *node) int {
		if order := strings.Compare(n.name, name); order != 0 {
			return order
		}
		return strings.Compare(n.namespace, namespace)
	})
}

// equalRange returns the stretch of a sorted list for which compare gives zero.
func equalRange(sorted []*node, compare func(*node) int) []*node {
	rest := sorted[sort.Search(len(sorted), func(i int) bool { return compare(sorted[i]) >= 0 }):]
	// Most stretches are empty or short, so the end is sought in a window that doubles.
	window := 1
	for window < len(rest) && compare(rest[window-1]) == 0 {
		window *= 2
	}
	return rest[:sort.Search(min(window, len(rest)), func(i int) bool { return compare(rest[i]) > 0 })]
}

// nearest returns those of some objects, sorted by place, that are written nearest to this one.
func (n *node) nearest(others []*node) []*node {
	start, end := nearestRange(n.place, len(others), func(i int) string { return others[i].place.key })
	return others[start:end]
}

// find returns the nearest objects of a kind and name that may be in this one's namespace.
func (n *node) find(kind, name string) []*node {
	return n.findIn(n.namespace, kind, name)
}

// findIn is find for any namespace.
func (n *node) findIn(wantedNamespace, kind, name string) []*node {
	var found []*node
	for _, namespace := range namespacesSeenFrom(wantedNamespace) {
		nearest := n.nearest(n.graph.names.lookup(kind, namespace, name))
		if len(nearest) > 0 && (len(found) == 0 || n.isNearer(nearest[0], found[0])) {
			found = nearest
		}
	}
	return found
}

// findsOnly reports whether the named object is in the scope and each of its nearest definitions passes the test.
func (n *node) findsOnly(kind, name string, test func(*node) bool) bool {
	found := n.find(kind, name)
	return len(found) > 0 && !slices.ContainsFunc(found, func(other *node) bool { return !test(other) })
}
