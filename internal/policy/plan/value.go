// Package plan runs Rego that OPA has planned and hack/compile-rules has turned into Go.
// Its values are the parsed nodes themselves, so an object is judged without being converted.
package plan

import (
	"cmp"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/trellis/trellis/internal/core/tree"
)

// Value is a Rego value, and nil is undefined.
type Value = *tree.Node

// Rego has sets besides JSON's kinds. An open set is still being filled, so it is unsorted and may repeat members.
const (
	set = tree.Map + 1 + iota
	openSet
)

// The constants.
var (
	Null  = &tree.Node{}
	True  = &tree.Node{Kind: tree.Bool, Text: "true"}
	False = &tree.Node{Kind: tree.Bool, Text: "false"}
)

func boolean(value bool) Value {
	if value {
		return True
	}
	return False
}

// IsSet reports whether the value is a set.
func IsSet(v Value) bool {
	return v != nil && v.Kind >= set
}

// Insert adds an entry to an object. With once, another value for the same key is a conflict.
func Insert(object, key, value Value, once bool) {
	if key.Kind != tree.String {
		panic(Failure("an object key is not a string"))
	}
	entry := *Seal(value)
	entry.Key = key.Text
	switch old := object.Get(key.Text); {
	case old == nil:
		object.Children = append(object.Children, entry)
	case once && !Equal(old, value):
		panic(Failure("an object key has two values"))
	default:
		*old = entry
	}
}

// Once returns the value for a rule that may have only one.
func Once(old, value Value) Value {
	if old != nil && !Equal(old, value) {
		panic(Failure("a rule has two values"))
	}
	return value
}

// Failure is the panic of a rule that cannot be evaluated.
type Failure string

// Seal finishes a set, after which reading it changes nothing.
func Seal(v Value) Value {
	if v.Is(openSet) {
		members := v.Children
		sort.Slice(members, func(i, j int) bool { return compare(&members[i], &members[j]) < 0 })
		v.Children = members[:1]
		for i := 1; i < len(members); i++ {
			if !Equal(&members[i], &v.Children[len(v.Children)-1]) {
				v.Children = append(v.Children, members[i])
			}
		}
		v.Kind = set
	}
	return v
}

// Items returns what iterating over the value yields, in OPA's order.
func Items(v Value) []tree.Node {
	if v == nil {
		return nil
	}
	byKey := func(a, b tree.Node) int { return strings.Compare(a.Key, b.Key) }
	if v.Kind == tree.Map && !slices.IsSortedFunc(v.Children, byKey) {
		sorted := slices.Clone(v.Children)
		slices.SortFunc(sorted, byKey)
		return sorted
	}
	return Seal(v).Children
}

// Dot looks a key up in any collection.
func Dot(v, key Value) Value {
	switch {
	case v.Is(tree.Map) && key.Kind == tree.String:
		return v.Get(key.Text)
	case v.Is(tree.List):
		if index, ok := key.Int(); ok && 0 <= index && index < int64(len(v.Children)) {
			return &v.Children[index]
		}
	case IsSet(v) && holds(v, key):
		return key
	}
	return nil
}

func holds(collection, value Value) bool {
	for i := range collection.Children {
		if Equal(&collection.Children[i], value) {
			return true
		}
	}
	return false
}

// Equal is Rego's equality.
func Equal(a, b Value) bool {
	if a == nil || b == nil {
		return a == b
	}
	if a.Kind <= tree.Bool || a.Kind == tree.String {
		return a.Kind == b.Kind && a.Text == b.Text
	}
	return compare(a, b) == 0
}

// compare is Rego's order: null, booleans, numbers, strings, arrays, objects, sets.
func compare(a, b Value) int {
	if order := cmp.Compare(rank(a.Kind), rank(b.Kind)); order != 0 {
		return order
	}
	switch a.Kind {
	case tree.Null, tree.Bool, tree.String:
		return strings.Compare(a.Text, b.Text)
	case tree.Int, tree.Float:
		return compareNumbers(a, b)
	}
	left, right := Items(a), Items(b)
	for i := range min(len(left), len(right)) {
		if a.Kind == tree.Map && left[i].Key != right[i].Key {
			return strings.Compare(left[i].Key, right[i].Key)
		}
		if order := compare(&left[i], &right[i]); order != 0 {
			return order
		}
	}
	return cmp.Compare(len(left), len(right))
}

func rank(kind tree.Kind) tree.Kind {
	if kind == tree.Float {
		return tree.Int
	}
	return min(kind, set)
}

func compareNumbers(a, b Value) int {
	if x, ok := a.Int(); ok {
		if y, ok := b.Int(); ok {
			return cmp.Compare(x, y)
		}
	}
	// Both texts were written as numbers.
	x, _ := strconv.ParseFloat(a.Text, 64)
	y, _ := strconv.ParseFloat(b.Text, 64)
	return cmp.Compare(x, y)
}
