package helm

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/render"
)

var valueReference = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\.Values\.(\w+(?:\.\w+)*)`) })

// tracer finds the user's value behind a field that a fetched template has written. Helm does not say, so it goes by
// the template's text and by equal values, and names none when in doubt.
type tracer struct {
	values layers
	// prefix leads to the values of the template's chart.
	prefix tree.Path
	text   []byte
}

// forDocument moves what locates fields in a fetched template to the user's values, or else to the copy's entry.
func (t tracer) forDocument(
	root *tree.Node, fetched *render.Copy, inTemplate func(tree.Path) render.Origin,
) func(tree.Path) render.Origin {
	return func(path tree.Path) render.Origin {
		written := inTemplate(path)
		at := fetched.Place(written)
		if field := root.At(path); field != nil && len(path) > 0 {
			if value := t.trace(field, path, t.line(written.Pos)); value.node != nil {
				at.File, at.Pos, at.Document = value.file, value.node.KeyPos, value.document
			}
		}
		return at
	}
}

func (t tracer) line(pos tree.Position) string {
	number := int32(0)
	for line := range bytes.Lines(t.text) {
		if number++; number == pos.Line {
			return string(line)
		}
	}
	return ""
}

// trace takes the template's line that has the field, or its nearest parent.
func (t tracer) trace(field *tree.Node, path tree.Path, line string) written {
	rest, hasKey := strings.CutPrefix(strings.TrimLeft(line, " -"), path[len(path)-1].Key+":")
	if !hasKey || len(field.Children) > 0 {
		return t.copied(field, path)
	}
	var best written
	isExplained := !strings.Contains(rest, "{{") && strings.TrimSpace(rest) != ""
	for _, reference := range valueReference().FindAllStringSubmatch(rest, -1) {
		named := t.prefix.Child(strings.Split(reference[1], ".")...)
		text := textOf(t.values.get(named))
		if text == "" || !strings.Contains(field.Text, text) {
			continue
		}
		isExplained = true
		if value := t.usersValue(named); value.node != nil && len(text) > len(textOf(best.node)) {
			best = value
		}
	}
	if !isExplained {
		return t.copied(field, path)
	}
	return best
}

// usersValue has no node unless the user's files give the value that counts.
func (t tracer) usersValue(path tree.Path) written {
	if found := t.values.find(path); found.node != nil && found.lacking == 0 && found.document != nil {
		return found
	}
	return written{}
}

// copied returns the one value that gives the field and stands under the most of the same keys, as after toYaml.
func (t tracer) copied(field *tree.Node, path tree.Path) written {
	var best written
	bestScore := 0
	var search func(node *tree.Node, at tree.Path)
	search = func(node *tree.Node, at tree.Path) {
		if shared := sharedKeys(at, path); shared > 0 && (tree.Equal(node, field) || isJoinedFrom(field, node)) {
			value, score := t.usersValue(at), 2*shared
			if t.mentions(at) {
				score++
			}
			switch {
			case value.node != node || score < bestScore:
			case score > bestScore:
				best, bestScore = value, score
			default:
				best = written{}
			}
		}
		for i := range node.Children {
			if node.Is(tree.Map) {
				search(&node.Children[i], at.Child(node.Children[i].Key))
			} else {
				search(&node.Children[i], at.Item(i))
			}
		}
	}
	for _, layer := range t.values {
		if layer.document == nil || !startsWith(t.prefix, layer.prefix) {
			continue
		}
		if own := layer.root.At(t.prefix[len(layer.prefix):]); own != nil {
			search(own, t.prefix)
		}
	}
	return best
}

// isJoinedFrom reports whether a text has a value of the map in it, as an image has its tag.
func isJoinedFrom(field, parts *tree.Node) bool {
	return field.Is(tree.String) && slices.ContainsFunc(parts.Entries(), func(part tree.Node) bool {
		return part.Str() != "" && strings.Contains(field.Text, part.Text)
	})
}

// mentions reports whether the template names the top key of a value.
func (t tracer) mentions(value tree.Path) bool {
	return len(value) > len(t.prefix) && hasWord(t.text, []byte(".Values."+value[len(t.prefix)].Key))
}

// sharedKeys counts the keys with which both paths end. A template may add items, so any two indexes are alike.
func sharedKeys(a, b tree.Path) (count int) {
	for i, step := range slices.Backward(a) {
		other := len(b) - len(a) + i
		if other < 0 || b[other].Key != step.Key {
			break
		}
		if step.Index < 0 {
			count++
		}
	}
	return count
}
