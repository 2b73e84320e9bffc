package diff

import (
	"strings"

	"github.com/trellis/trellis/check/result"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/output/redact"
)

// value is a node with sorted keys, and its masked copy of the same shape. Nothing of actual may reach the output.
type value struct {
	actual, shown *tree.Node
}

func (v value) child(index int) value {
	return value{&v.actual.Children[index], &v.shown.Children[index]}
}

func (v value) size() int {
	return len(v.actual.Children)
}

// walk collects the differences of one object.
type walk struct {
	object *tree.Node
	fields []result.FieldChange
}

func changedFields(before, after value) []result.FieldChange {
	w := walk{object: after.actual}
	w.compare("", before, after)
	return w.fields
}

func (w *walk) compare(path string, before, after value) {
	switch {
	case before.actual.Is(tree.Map) && after.actual.Is(tree.Map):
		w.compareMaps(path, before, after)
	case tree.Equal(before.actual, after.actual):
	case before.actual.Is(tree.List) && after.actual.Is(tree.List):
		w.compareLists(path, before, after)
	default:
		w.fields = append(w.fields, replacement(path, before, after))
	}
}

func (w *walk) compareMaps(path string, before, after value) {
	for i, j := 0, 0; i < before.size() || j < after.size(); {
		switch {
		case j == after.size() || i < before.size() && before.child(i).actual.Key < after.child(j).actual.Key:
			w.remove(entryPath(path, before.child(i)), before.child(i))
			i++
		case i == before.size() || before.child(i).actual.Key > after.child(j).actual.Key:
			w.add(entryPath(path, after.child(j)), after.child(j), nil)
			j++
		default:
			w.compare(moreHidden(entryPath(path, before.child(i)), entryPath(path, after.child(j))),
				before.child(i), after.child(j))
			i++
			j++
		}
	}
}

func entryPath(path string, entry value) string {
	step := tree.Keys(entry.shown.Key).String()
	if path == "" || strings.HasPrefix(step, "[") {
		return path + step
	}
	return path + "." + step
}

// moreHidden chooses between two maskings of one text, which differ if its surroundings do.
func moreHidden(a, b string) string {
	if a != b && strings.Count(a, redact.Hidden) > strings.Count(b, redact.Hidden) {
		return a
	}
	return b
}

func (w *walk) add(path string, v value, index *int) {
	w.fields = append(w.fields, result.FieldChange{Action: result.Added, Path: path, Index: index, After: v.shown.JSON()})
}

func (w *walk) remove(path string, v value) {
	w.fields = append(w.fields, result.FieldChange{Action: result.Removed, Path: path, Before: v.shown.JSON()})
}

func replacement(path string, before, after value) result.FieldChange {
	// A place that holds a secret on one side is likely to hold one on the other, whatever its form.
	if before.shown.Text == redact.Hidden && after.shown.Text != "" {
		after.shown = before.shown
	} else if after.shown.Text == redact.Hidden && before.shown.Text != "" {
		before.shown = after.shown
	}
	field := result.FieldChange{Action: result.Changed, Path: path, Before: before.shown.JSON(), After: after.shown.JSON()}
	if before.shown.Is(tree.String) && after.shown.Is(tree.String) && (hasLines(before.shown) || hasLines(after.shown)) {
		field.Lines = changedLines(before, after)
	}
	return field
}

func hasLines(text *tree.Node) bool {
	return strings.Contains(strings.TrimSuffix(text.Text, "\n"), "\n")
}
