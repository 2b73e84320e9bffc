package diff

import (
	"slices"
	"strconv"
	"strings"

	"github.com/trellis/trellis/check/result"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/output/linediff"
)

// unmatched marks an item that the other list does not have.
const unmatched = -1

func (w *walk) compareLists(path string, before, after value) {
	keepsOrder := orderMatters(w.object, path)
	key, old, current := naturalKey(before.actual, after.actual)
	origins := matchEqual(old, current)
	isPermutation := before.size() == after.size() && !slices.Contains(origins, unmatched)
	switch {
	case key != nil:
	case isPermutation && keepsOrder:
		w.reorder(path, before.shown, after.shown)
		return
	case keepsOrder:
		origins = matchInSequence(old, current)
	default:
		matchLeftMaps(origins, before.actual, after.actual)
	}
	label := func(list value, index int) string {
		if key == nil {
			return strconv.Itoa(index)
		}
		return key.of(list.child(index).shown)
	}
	isKept := keptOf(origins, before.size())
	for i := range before.size() {
		if !isKept[i] {
			w.remove(path+"["+label(before, i)+"]", before.child(i))
		}
	}
	var order []int
	for j, i := range origins {
		if i == unmatched {
			w.add(path+"["+label(after, j)+"]", after.child(j), &j)
			continue
		}
		order = append(order, i)
		step := label(before, i)
		if key != nil {
			step = moreHidden(step, label(after, j))
		}
		w.compare(path+"["+step+"]", before.child(i), after.child(j))
	}
	if keepsOrder && !slices.IsSorted(order) {
		labels := func(indexes []int) *tree.Node {
			list := &tree.Node{Kind: tree.List}
			for _, i := range indexes {
				list.Children = append(list.Children, tree.Node{Kind: tree.String, Text: label(before, i)})
			}
			return list
		}
		w.reorder(path, labels(slices.Sorted(slices.Values(order))), labels(order))
	}
}

func (w *walk) reorder(path string, before, after *tree.Node) {
	w.fields = append(w.fields,
		result.FieldChange{Action: result.Reordered, Path: path, Before: before.JSON(), After: after.JSON()})
}

// sets are the lists whose order means nothing.
var sets = strings.Fields(`accessModes apiGroups apiVersions categories dependsOn enum finalizers imagePullSecrets
	matchExpressions nonResourceURLs operations policyTypes ports required resourceNames resources shortNames subjects
	tolerations verbs volumeMounts volumes`)

// orderMatters holds for any list of a pod template, since another order there replaces the pods, and for a chart's
// values, whose names say nothing.
func orderMatters(object *tree.Node, path string) bool {
	if isWorkload(object) && strings.HasPrefix(path, "spec.template.") || strings.HasPrefix(path, "spec.values.") {
		return true
	}
	switch object.Get("kind").Str() {
	case "Role", "ClusterRole", "NetworkPolicy":
		return false
	}
	return !slices.Contains(sets, path[strings.LastIndexByte(path, '.')+1:])
}

// itemKey lists the fields that tell the items of a list apart. An item must have the first.
type itemKey []string

// itemKeys are tried in this order. A volume may be mounted twice, so the path goes before the name.
var itemKeys = []itemKey{
	{"mountPath"}, {"devicePath"}, {"name"}, {"name", "kind", "namespace"}, {"metadata.name"},
	{"containerPort"}, {"containerPort", "protocol"}, {"port"}, {"port", "protocol"},
	{"key"}, {"key", "effect", "operator"}, {"secretKey"}, {"topologyKey"}, {"host"}, {"path"}, {"ip"},
	{"alert"}, {"record"}, {"resource.name"}, {"type"}, {"id"},
}

// of returns an item's label, such as name=app, or "" if it has none.
func (k itemKey) of(item *tree.Node) string {
	var parts []string
	for i, field := range k {
		if part := item.Get(strings.Split(field, ".")...); part.IsSet() && part.Kind < tree.List {
			parts = append(parts, field+"="+part.Text)
		} else if i == 0 {
			return ""
		}
	}
	return strings.Join(parts, ",")
}

// labels reports false unless each item has its own.
func (k itemKey) labels(list *tree.Node) (labels []string, areDistinct bool) {
	isTaken := map[string]bool{"": true}
	for i := range list.Children {
		label := k.of(&list.Children[i])
		if isTaken[label] {
			return nil, false
		}
		isTaken[label] = true
		labels = append(labels, label)
	}
	return labels, true
}

// naturalKey returns the key of two lists and the labels of their items. Without one, a label is the whole item.
func naturalKey(before, after *tree.Node) (_ itemKey, old, current []string) {
	for _, key := range itemKeys {
		if old, fits := key.labels(before); fits {
			if current, fits := key.labels(after); fits {
				return key, old, current
			}
		}
	}
	asLines := func(list *tree.Node) (lines []string) {
		for i := range list.Children {
			lines = append(lines, string(list.Children[i].JSON())+"\n")
		}
		return lines
	}
	return nil, asLines(before), asLines(after)
}

// matchEqual returns, for each later label, the index of an earlier one that is equal.
func matchEqual(before, after []string) []int {
	waiting := map[string][]int{}
	for i, label := range before {
		waiting[label] = append(waiting[label], i)
	}
	origins := slices.Repeat([]int{unmatched}, len(after))
	for j, label := range after {
		if found := waiting[label]; len(found) > 0 {
			origins[j], waiting[label] = found[0], found[1:]
		}
	}
	return origins
}

// matchInSequence keeps the order, and takes an item that stands in another's place for that one, changed.
func matchInSequence(before, after []string) []int {
	origins := slices.Repeat([]int{unmatched}, len(after))
	i, j := 0, 0
	end := linediff.Span{FromEnd: len(before), ToEnd: len(after)}
	for _, s := range append(linediff.Spans(before, after), end) {
		for ; i < s.FromEnd && j < s.ToEnd; i, j = i+1, j+1 {
			origins[j] = i
		}
		i, j = s.FromEnd, s.ToEnd
	}
	return origins
}

// matchLeftMaps takes the maps that are left of two sets for each other, in their order.
func matchLeftMaps(origins []int, before, after *tree.Node) {
	var left []int
	for i, isKept := range keptOf(origins, len(before.Children)) {
		if !isKept && before.Children[i].Kind == tree.Map {
			left = append(left, i)
		}
	}
	for j := range origins {
		if origins[j] == unmatched && after.Children[j].Kind == tree.Map && len(left) > 0 {
			origins[j], left = left[0], left[1:]
		}
	}
}

func keptOf(origins []int, count int) []bool {
	isKept := make([]bool, count)
	for _, i := range origins {
		if i != unmatched {
			isKept[i] = true
		}
	}
	return isKept
}
