package diff_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/trellis/trellis/check/result"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/output/diff"
	_ "github.com/trellis/trellis/internal/testkit" // It seeds the property tests.
)

var letter = rapid.SampledFrom([]string{"a", "b", "c", "d", "e"})

// mutated returns a value that has much of the given one, or a new one for nil.
func mutated(t *rapid.T, old any, depth int) any {
	if old != nil && rapid.IntRange(0, 9).Draw(t, "keep") < 8 {
		switch old := old.(type) {
		case map[string]any:
			entries := map[string]any{}
			for _, key := range slices.Sorted(maps.Keys(old)) {
				entries[key] = mutated(t, old[key], depth+1)
			}
			delete(entries, letter.Draw(t, "gone"))
			key := letter.Draw(t, "new")
			entries[key] = mutated(t, entries[key], depth+1)
			return entries
		case []any:
			items := []any{}
			for _, item := range old {
				for range rapid.SampledFrom([]int{1, 1, 1, 1, 0, 2}).Draw(t, "copies") {
					items = append(items, mutated(t, item, depth+1))
				}
			}
			if len(items) > 0 && rapid.Bool().Draw(t, "shuffle") {
				return rapid.Permutation(items).Draw(t, "order")
			}
			return items
		}
		return old
	}
	names := rapid.SliceOfDistinct(letter, rapid.ID).Draw(t, "names")
	items, entries := []any{}, map[string]any{}
	switch shape := rapid.IntRange(0, max(1, 5-depth)).Draw(t, "shape"); shape {
	case 0:
		return letter.Draw(t, "text")
	case 1:
		return strings.Join(rapid.SliceOfN(letter, 2, 20).Draw(t, "lines"), "\n") + "\n"
	case 2:
		for _, name := range names {
			items = append(items, map[string]any{"name": name, "a": mutated(t, nil, depth+2)})
		}
	case 3:
		for range names {
			items = append(items, mutated(t, nil, depth+2))
		}
	default:
		for _, name := range names {
			entries[name] = mutated(t, nil, depth+1)
		}
		return entries
	}
	return items
}

func decoded(t *rapid.T, text json.RawMessage) (value any) {
	require.NoError(t, json.Unmarshal(text, &value))
	return value
}

var firstStep = regexp.MustCompile(`(?s)^(?:\.?(\w+)|\[([^\]]*)\])(.*)`)

// applied knows only what the manual says of a change.
func applied(t *rapid.T, old any, fields []result.FieldChange) any {
	var own *result.FieldChange
	below := map[string][]result.FieldChange{}
	var insertions []result.FieldChange
	for _, f := range fields {
		if f.Path == "" {
			own = &f
			continue
		}
		parts := firstStep.FindStringSubmatch(f.Path)
		if f.Path = parts[3]; f.Path == "" && f.Index != nil {
			insertions = append(insertions, f)
		} else {
			below[parts[1]+parts[2]] = append(below[parts[1]+parts[2]], f)
		}
	}
	switch {
	case len(fields) == 0:
		return old
	case own == nil:
	case own.Action == result.Removed:
		require.Equal(t, old, decoded(t, own.Before))
		return nil
	case len(own.Lines) > 0:
		return patched(t, old.(string), own.Lines)
	case own.Action != result.Reordered || string(own.Before) == jsonOf(t, old):
		return decoded(t, own.After)
	}
	if entries, isMap := old.(map[string]any); isMap {
		entries = maps.Clone(entries)
		for key, inner := range below {
			if entries[key] = applied(t, entries[key], inner); entries[key] == nil {
				delete(entries, key)
			}
		}
		return entries
	}
	items, byLabel := []any{}, map[any]any{}
	for i, item := range old.([]any) {
		entries, _ := item.(map[string]any)
		label := fmt.Sprint("name=", entries["name"])
		if item = applied(t, item, slices.Concat(below[label], below[strconv.Itoa(i)])); item != nil {
			items, byLabel[label] = append(items, item), item
		}
	}
	if own != nil {
		for i, label := range decoded(t, own.After).([]any) {
			items[i] = byLabel[label]
		}
	}
	for _, f := range insertions {
		items = slices.Insert(items, *f.Index, decoded(t, f.After))
	}
	return items
}

func patched(t *rapid.T, text string, lines []string) string {
	old := slices.Collect(strings.Lines(text))
	var current []string
	at := 0
	for i, line := range lines {
		content := line[1:] + "\n"
		if i+1 < len(lines) && lines[i+1][0] == '\\' {
			content = line[1:]
		}
		switch line[0] {
		case '@':
			var start int
			_, err := fmt.Sscanf(line, "@@ -%d", &start)
			require.NoError(t, err)
			current, at = append(current, old[at:start-1]...), start-1
		case '+':
			current = append(current, content)
		case ' ', '-':
			require.Equal(t, old[at], content)
			if at++; line[0] == ' ' {
				current = append(current, content)
			}
		}
	}
	return strings.Join(append(current, old[at:]...), "")
}

func jsonOf(t *rapid.T, value any) string {
	text, err := json.Marshal(value)
	require.NoError(t, err)
	return string(text)
}

func TestTheChangesLeadFromOneSideToTheOther(t *testing.T) {
	seen := map[result.Action]bool{}
	rapid.Check(t, func(t *rapid.T) {
		for range 10 {
			before := map[string]any{"spec": mutated(t, nil, 0)}
			after := map[string]any{"spec": mutated(t, before["spec"], 0)}
			was, err := tree.From(before)
			require.NoError(t, err)
			is, err := tree.From(after)
			require.NoError(t, err)
			comparer := diff.NewComparer([]*tree.Node{was, is}, nil)

			_, differs := comparer.Describe(diff.Pair{Before: was, After: withReversedKeys(*was)})
			require.False(t, differs)

			change, differs := comparer.Describe(diff.Pair{Before: was, After: is})
			require.Equal(t, !tree.Equal(was, is), differs)
			require.Equal(t, after, applied(t, before, change.Fields), jsonOf(t, change.Fields))
			for _, f := range change.Fields {
				seen[f.Action] = true
			}
		}
	})
	require.Len(t, seen, 4)
}

func withReversedKeys(node tree.Node) *tree.Node {
	node.Children = slices.Clone(node.Children)
	for i, child := range node.Children {
		node.Children[i] = *withReversedKeys(child)
	}
	if node.Kind == tree.Map {
		slices.Reverse(node.Children)
	}
	return &node
}
