package edit_test

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	"github.com/trellis/trellis/internal/core/edit"
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
)

func node(json string) *tree.Node {
	doc := tree.Document{Text: []byte(json), Line: 1}
	if err := doc.Parse(); err != nil {
		panic(err)
	}
	if doc.Root == nil {
		return &tree.Node{}
	}
	return doc.Root
}

// change reads edits written as "operation path value", separated by semicolons.
func change(document int, edits string) edit.Change {
	result := edit.Change{Document: document}
	for written := range strings.SplitSeq(edits, "; ") {
		op, rest, _ := strings.Cut(written, " ")
		path, value, hasValue := strings.Cut(rest, " ")
		one := finding.Edit{Op: finding.Operation(op), Path: tree.ParsePath(path)}
		if hasValue {
			one.Value = node(value)
		}
		result.Edits = append(result.Edits, one)
	}
	return result
}

func changes(edits ...string) (result []edit.Change) {
	for _, written := range edits {
		result = append(result, change(0, written))
	}
	return result
}

func applied(t require.TestingT, source string, changes ...edit.Change) string {
	result, declined, err := edit.Apply([]byte(source), changes)
	require.NoError(t, err)
	require.Empty(t, declined, source)
	return string(result)
}

// meaning is what kubectl's parser, which the editor does not use, makes of a document.
func meaning(t require.TestingT, text []byte) (value any) {
	// Like kubectl, end the last line.
	ended := strings.TrimSuffix(string(text), "\n") + "\n"
	require.NoError(t, yaml.Unmarshal([]byte(ended), &value), "%s", text)
	return value
}

// edited is the model of an edit, on plain data. It knows Quote by the value that it should give.
func edited(t require.TestingT, value any, path tree.Path, e finding.Edit) any {
	if len(path) == 0 {
		if e.Op == finding.Append {
			items, _ := value.([]any)
			return append(items, meaning(t, e.Value.JSON()))
		}
		return meaning(t, e.Value.JSON())
	}
	step := path[0]
	removes := len(path) == 1 && e.Op == finding.Remove
	if items, isList := value.([]any); isList {
		if removes {
			return slices.Delete(items, step.Index, step.Index+1)
		}
		items[step.Index] = edited(t, items[step.Index], path[1:], e)
		return items
	}
	entries, _ := value.(map[string]any)
	switch {
	case entries == nil:
		return map[string]any{step.Key: edited(t, nil, path[1:], e)}
	case len(path) == 1 && e.Op == finding.Rename:
		entries[e.Value.Text] = entries[step.Key]
		fallthrough
	case removes:
		delete(entries, step.Key)
	default:
		entries[step.Key] = edited(t, entries[step.Key], path[1:], e)
	}
	return entries
}

// requireLinesKept checks that the result has the source's lines in their order, but for the exempt ones.
func requireLinesKept(t require.TestingT, source, result []byte, exempt func(number int, line []byte) bool) {
	rest := slices.Collect(bytes.Lines(result))
	number := 0
	for line := range bytes.Lines(source) {
		number++
		if exempt(number, line) {
			continue
		}
		at := slices.IndexFunc(rest, func(other []byte) bool {
			return bytes.Equal(line, other) || !bytes.HasSuffix(line, []byte("\n")) && bytes.HasPrefix(other, line)
		})
		if at < 0 {
			require.FailNow(t, "line "+strconv.Itoa(number)+" is lost", "%s\n=== became\n%s", source, result)
		}
		rest = rest[at+1:]
	}
}
