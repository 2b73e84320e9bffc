package relate

import (
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/tree"
)

// keyedList is one that server-side apply merges by key, and in which validation lets a key repeat.
// Where validation does not, as with mounts, devices and a Service's ports, that is the finding.
type keyedList struct {
	// path leads to the list. A * stands for each item of a list on the way.
	path []string
	// key is the field that tells the items apart. A list of plain values has none.
	key string
}

func listAt(path, key string) keyedList {
	return keyedList{strings.Split(path, "."), key}
}

const portKey = "containerPort"

var (
	// metadataLists are in every object and every pod template.
	metadataLists = []keyedList{listAt("metadata.finalizers", ""), listAt("metadata.ownerReferences", "uid")}
	// podLists leave out a container's variables, which have a rule of their own.
	podLists = []keyedList{
		listAt("spec.imagePullSecrets", "name"),
		listAt("spec.hostAliases", "ip"),
		listAt("spec.initContainers.*.ports", portKey),
		listAt("spec.containers.*.ports", portKey),
		listAt("spec.initContainers.*.resources.claims", "name"),
		listAt("spec.containers.*.resources.claims", "name"),
		listAt("spec.initContainers.*.restartPolicyRules.*.exitCodes.values", ""),
		listAt("spec.containers.*.restartPolicyRules.*.exitCodes.values", ""),
	}
	listsByKind = map[[2]string][]keyedList{
		{"", "ServiceAccount"}:                                        {listAt("secrets", "name")},
		{"discovery.k8s.io", "EndpointSlice"}:                         {listAt("endpoints.*.addresses", "")},
		{"storage.k8s.io", "CSIDriver"}:                               {listAt("spec.volumeLifecycleModes", "")},
		{"admissionregistration.k8s.io", "ValidatingAdmissionPolicy"}: {listAt("spec.variables", "name")},
	}
)

// repeat is an item with the key of an earlier one.
type repeat struct {
	// Path leads to the key, and List names the list that has it.
	Path tree.Path `json:"path"`
	List string    `json:"list"`
	Key  string    `json:"key,omitempty"`
	// First is the index of the earlier item.
	First int `json:"first"`
}

func (s *Summary) repeatedKeys(root *tree.Node) []repeat {
	var repeats []repeat
	search := func(from tree.Path, lists []keyedList) {
		for _, list := range lists {
			for _, found := range list.repeatsBelow(root.At(from), list.path) {
				found.Path = slices.Concat(from, found.Path)
				repeats = append(repeats, found)
			}
		}
	}
	search(nil, metadataLists)
	search(nil, listsByKind[[2]string{s.group, s.kind}])
	// How the lists of a custom resource are merged is for its CRD to say.
	if pods := s.traits.Pods; pods != nil && pods.Typed != nil {
		search(pods.Template, podLists)
		if len(pods.Template) > 0 {
			search(pods.Template, metadataLists)
		}
	}
	return repeats
}

// repeatsBelow follows the rest of the list's path. The paths that it returns start at the value.
func (l keyedList) repeatsBelow(value *tree.Node, rest []string) []repeat {
	if value == nil {
		return nil
	}
	if len(rest) == 0 {
		return l.repeatsIn(value.Items())
	}
	var repeats []repeat
	descend := func(step tree.Step) {
		for _, found := range l.repeatsBelow(value.Step(step), rest[1:]) {
			found.Path = slices.Insert(found.Path, 0, step)
			repeats = append(repeats, found)
		}
	}
	if rest[0] != "*" {
		descend(tree.Step{Key: rest[0], Index: -1})
		return repeats
	}
	for i := range value.Items() {
		descend(tree.Step{Index: i})
	}
	return repeats
}

func (l keyedList) repeatsIn(items []tree.Node) []repeat {
	if len(items) < 2 {
		return nil
	}
	var repeats []repeat
	firsts := map[[2]string]int{}
	for i := range items {
		key, isWritten := l.keyOf(&items[i])
		first, isSeen := firsts[key]
		switch {
		case !isWritten:
		case !isSeen:
			firsts[key] = i
		default:
			found := repeat{Path: tree.Path{{Index: i}}, List: l.path[len(l.path)-1], Key: l.key, First: first}
			if l.key != "" {
				found.Path = found.Path.Child(l.key)
			}
			repeats = append(repeats, found)
		}
	}
	return repeats
}

// keyOf takes a port's protocol as the server does at this point: a missing one is TCP, and an empty one is not yet.
func (l keyedList) keyOf(item *tree.Node) (key [2]string, isWritten bool) {
	value := item
	if l.key != "" {
		value = item.Get(l.key)
	}
	if !value.Is(tree.String) && !value.Is(tree.Int) {
		return key, false
	}
	key[0] = value.Text
	if l.key == portKey {
		key[1] = `"TCP"`
		if protocol := item.Get("protocol"); protocol != nil {
			key[1] = string(protocol.JSON())
		}
	}
	return key, true
}
