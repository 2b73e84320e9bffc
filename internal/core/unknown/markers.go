package unknown

import (
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/tree"
)

// InText reports whether a text has one of the markers, which stand for values that a renderer cannot know.
func InText(text string, markers ...string) bool {
	return slices.ContainsFunc(markers, func(marker string) bool { return strings.Contains(text, marker) })
}

// InValue searches all keys and texts of a value for the markers.
func InValue(value *tree.Node, markers ...string) bool {
	if value == nil || len(markers) == 0 {
		return false
	}
	for i := range value.Children {
		if InText(value.Children[i].Key, markers...) || InValue(&value.Children[i], markers...) {
			return true
		}
	}
	return InText(value.Text, markers...)
}
