package edit_test

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/trellis/trellis/internal/core/edit"
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
)

// author writes a random document in a random style, and notes the lines of each value.
type author struct {
	*rapid.T
	strings.Builder
	json, comments int
	values         []*written
}

type written struct {
	path        tree.Path
	parent      *written
	first, last int
	inFlow      bool
	// scalar is the text of an unquoted scalar.
	scalar string
}

func (a *author) upTo(most int) int        { return rapid.IntRange(0, most).Draw(a.T, "") }
func (a *author) pick(of ...string) string { return of[a.upTo(len(of)-1)] }
func (a *author) line() int                { return strings.Count(a.String(), "\n") + 1 }
func (a *author) write(parts ...string)    { a.WriteString(strings.Join(parts, "")) }
func pad(count int) string                 { return strings.Repeat(" ", count) }

func (a *author) comment() string {
	a.comments++
	return fmt.Sprintf("# note%d: [a, 'b", a.comments)
}

func (a *author) endLine() {
	if a.json == 0 && a.upTo(3) == 3 {
		a.write(pad(1+a.upTo(2)), a.comment())
	}
	a.write("\n")
	switch a.upTo(9) {
	case 8:
		a.write("\n")
	case 9:
		if a.json == 0 {
			a.write(pad(a.upTo(9)), a.comment(), "\n")
		}
	}
}

func (a *author) child(parent *written, isMap bool, index int) (w *written, key string) {
	w = &written{parent: parent, path: parent.path.Item(index), first: a.line()}
	a.values = append(a.values, w)
	if !isMap {
		return w, ""
	}
	key = fmt.Sprint("é", index)
	w.path = parent.path.Child(key)
	quote := `"`
	if a.json == 0 {
		quote = a.pick("", "", `"`, "'")
	}
	return w, quote + key + quote + ":"
}

func (a *author) flow(w *written, column, depth int) {
	defer func() { w.last = a.line() }()
	w.inFlow = true
	if depth == 0 || len(w.path) > 0 && a.upTo(1) == 0 {
		w.scalar = a.pick("1", "true", "1.10", "null", "")
		switch {
		case w.scalar != "":
			a.write(w.scalar)
		case a.json > 0:
			a.write(`"x, \"y\" # z"`)
		default:
			a.write(a.pick("two words", "a#b", `'it''s # ]'`, `"q\" }"`, "!!str 5", "&unused x", "one\n"+pad(column+1)+"two",
				"\"one\n"+pad(column+1)+"# two\""))
		}
		return
	}
	brackets := a.pick("{}", "[]")
	spread := a.upTo(1) == 1
	inner := a.pick("", " ")
	gap := func(column int, flat string) {
		if spread && a.upTo(7) < 7 {
			a.endLine()
			flat = pad(column)
		}
		a.write(flat)
	}
	a.write(brackets[:1])
	count := a.upTo(3)
	for i := range count {
		gap(column+3, inner)
		child, key := a.child(w, brackets == "{}", i)
		if key != "" {
			a.write(key, " ")
		}
		a.flow(child, column+2, depth-1)
		if i < count-1 || a.json == 0 && a.upTo(3) == 3 {
			a.write(",")
		}
	}
	gap(column+1, inner)
	a.write(brackets[1:])
}

// block writes a collection whose first entry starts where the text now ends.
func (a *author) block(w *written, isMap bool, column, depth int) {
	for i := range 1 + a.upTo(2) {
		if i > 0 {
			a.write(pad(column))
		}
		child, key := a.child(w, isMap, i)
		if !isMap {
			key = "-"
		}
		a.write(key)
		a.blockValue(child, isMap, column, depth)
		child.last = a.line()
	}
	w.last = a.line()
}

func (a *author) blockValue(w *written, inMap bool, column, depth int) {
	switch kind := a.upTo(3 + 4*min(depth, 1)); kind {
	case 0, 1:
		a.write(pad(1 + a.upTo(1)))
		a.flow(w, column, depth*kind)
		a.endLine()
	case 2:
		a.endLine()
	case 3:
		a.write(" ", a.pick("|", ">", "|-", "|+", "|2"), a.pick("", " "+a.comment()), "\n", pad(column+2), "text: x\n")
		a.write(a.pick("", "\n", pad(column+2)+"# text\n", "\n"+pad(column+4)+"- more\n"))
	default:
		isMap := kind%2 == 0
		indent := 2 + a.upTo(2)
		if !inMap && a.upTo(4) < 4 {
			a.write(pad(indent - 1))
		} else {
			if inMap && !isMap && a.upTo(1) == 0 {
				indent = 0
			}
			a.write(a.pick("", "", " &unused"))
			a.endLine()
			a.write(pad(column + indent))
		}
		a.block(w, isMap, column+indent, depth-1)
	}
}

func (a *author) document() string {
	root := &written{first: 1}
	a.values = []*written{root}
	a.json = a.upTo(4) / 4
	if a.json > 0 || a.upTo(6) == 6 {
		a.flow(root, 0, 3)
		a.write("\n")
	} else {
		a.write(a.pick("", "---\n", a.comment()+"\n"))
		a.block(root, true, 0, 3)
	}
	source := strings.ReplaceAll(a.String(), "\n", a.pick("\n", "\r\n"))
	if a.upTo(3) == 3 {
		source = strings.TrimRight(source, "\r\n")
	}
	return source
}

// edit returns an edit that fits the value, and the value whose lines it may change, if any.
func (a *author) edit(w *written, current *tree.Node) (e finding.Edit, touched *written) {
	value := node(a.pick("7", `"yes"`, `"a: b"`, `"text"`, "{}", `["x"]`, `{"é0":1,"k":[{"l":null,"m":[[1]]}]}`,
		`[1,{"k":"v"}]`))
	kind := a.upTo(5)
	if len(w.path) == 0 || kind < 2 && (current.Kind == tree.Null || current.Kind >= tree.List) {
		e = (finding.Edit{Op: finding.Append, Path: w.path, Value: value})
		if current.Kind != tree.List {
			e.Op = finding.Set
			e.Path = w.path.Child([]string{"new", "deeper"}[:1+a.upTo(1)]...)
		}
		if w.inFlow || current.Kind == tree.Null {
			return e, w
		}
		return e, nil
	}
	switch {
	case kind == 2:
		return finding.Edit{Op: finding.Remove, Path: w.path}, w.parent
	case kind == 3 && w.path[len(w.path)-1].Index < 0:
		return finding.RenameKey(w.path, "renamed"+current.Key), &written{first: w.first, last: w.first}
	case kind == 4 && w.scalar != "":
		return finding.Edit{Op: finding.Quote, Path: w.path, Value: &tree.Node{Kind: tree.String, Text: w.scalar}}, w
	}
	return finding.Edit{Op: finding.Set, Path: w.path, Value: value}, w
}

func TestAnyStyleIsEditedFaithfully(t *testing.T) {
	note := regexp.MustCompile(`# note\d+: \[a, 'b`)
	rapid.Check(t, func(t *rapid.T) {
		for range 5 {
			a := &author{T: t}
			source := []byte(a.document())
			docs, err := tree.ParseAll(source)
			require.NoError(t, err, "%s", source)

			// From the end and from the inside, so that the model's edits leave the later paths valid.
			want := meaning(t, source)
			var all []edit.Change
			var touched []*written
			var below tree.Path
			for _, w := range slices.Backward(a.values) {
				if a.upTo(3) < 3 {
					continue
				}
				e, lines := a.edit(w, docs[0].Root.At(w.path))
				replaces := e.Op == finding.Remove || e.Op == finding.Set && len(e.Path) == len(w.path)
				if replaces && len(below) > len(w.path) && slices.Equal(below[:len(w.path)], w.path) {
					continue
				}
				require.Empty(t, edit.Obstacle(docs[0], []finding.Edit{e}))
				want = edited(t, want, e.Path, e)
				below = w.path
				all = append(all, edit.Change{Edits: []finding.Edit{e}})
				touched = append(touched, lines)
				t.Logf("%s %s %s", e.Op, e.Path, e.Value.JSON())
			}

			result, declined, err := edit.Apply(source, all)
			require.NoError(t, err)
			if len(declined) > 0 {
				// Only a block scalar that must stay last may stand in the way.
				require.Contains(t, declined[0].Reason, "no final line break", "%s", source)
				require.NotEqual(t, asKustomize(t, string(source)+"\n"), asKustomize(t, string(source)))
				continue
			}
			require.Equal(t, want, meaning(t, result))
			require.Equal(t, note.FindAll(source, -1), note.FindAll(result, -1))
			require.True(t, json.Valid(result) || !json.Valid(source))
			unterminated := source[len(source)-1] != '\n'
			requireLinesKept(t, source, result, func(number int, line []byte) bool {
				return unterminated && strings.HasSuffix(string(result), strings.TrimRight(string(line), "\r\n")) ||
					slices.ContainsFunc(touched, func(w *written) bool { return w != nil && w.first <= number && number <= w.last })
			})
		}
	})
}
