package relate

import (
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/tree"
)

// labelList holds labels or annotations, sorted by key. For a handful it takes a fraction of the memory of a map.
// A pointer to it is a [labels.Labels].
type labelList []label

type label struct {
	key, value string
}

func newLabelList(values map[string]string) labelList {
	if len(values) == 0 {
		return nil
	}
	list := make(labelList, 0, len(values))
	for key, value := range values {
		list = append(list, label{key, value})
	}
	slices.SortFunc(list, func(a, b label) int { return strings.Compare(a.key, b.key) })
	return list
}

func (l *labelList) Lookup(key string) (value string, exists bool) {
	i, found := slices.BinarySearchFunc(*l, key, func(entry label, key string) int {
		return strings.Compare(entry.key, key)
	})
	if !found {
		return "", false
	}
	return (*l)[i].value, true
}

func (l *labelList) Has(key string) bool {
	_, exists := l.Lookup(key)
	return exists
}

func (l *labelList) Get(key string) string {
	value, _ := l.Lookup(key)
	return value
}

func (l *labelList) toMap() map[string]string {
	if len(*l) == 0 {
		return nil
	}
	values := make(map[string]string, len(*l))
	for _, entry := range *l {
		values[entry.key] = entry.value
	}
	return values
}

// stringMap returns the entries whose keys have the prefix.
func stringMap(node *tree.Node, prefix string) (values map[string]string) {
	for _, entry := range node.Entries() {
		if !strings.HasPrefix(entry.Key, prefix) {
			continue
		}
		if values == nil {
			values = map[string]string{}
		}
		values[entry.Key] = entry.Text
	}
	return values
}
