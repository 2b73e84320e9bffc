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
		if len(path) == 0 {
			return at
		}
		var key tree.Path
		field, depth := root.Nearest(path)
		rest, isSpeltOut := afterKey(t.line(written.Pos), path[len(path)-1].Key)
		switch {
		case depth < len(path):
			isSpeltOut = false
			if key = t.copied(field, path[:depth], layer.isUsers); key == nil {
				key = t.filling(path, depth, written.Pos.Line)
			}
		case isSpeltOut && len(field.Children) == 0:
			key = t.printed(field, path, rest)
		default:
			key = t.copiedFromAny(field, path)
		}
		if value := t.usersValue(key); value.node != nil {
			remote := at.Remote
			at = value.origin()
			at.Chart.IsGiven, at.Remote = at.Remote == "", remote
		}
		at.Chart.Key, at.Chart.IsSpeltOut = key.String(), isSpeltOut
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

// afterKey returns the rest of a template's line that starts with the key.
func afterKey(line, key string) (rest string, found bool) {
	return strings.CutPrefix(strings.TrimLeft(line, " -"), key+":")
}

// references lists the values that a piece of the template names.
func (t tracer) references(text string) (keys []tree.Path) {
	for _, reference := range valueReference().FindAllStringSubmatch(text, -1) {
		keys = append(keys, t.prefix.Child(strings.Split(reference[1], ".")...))
	}
	return keys
}

// printed returns the key of the value that the rest of a field's line prints. Of several, the user's longest counts.
func (t tracer) printed(field *tree.Node, path tree.Path, rest string) tree.Path {
	var (
		best     tree.Path
		longest  int
		defaults []tree.Path
	)
	for _, key := range t.references(rest) {
		switch text := textOf(t.values.get(key)); {
		case text == "" || !strings.Contains(field.Text, text):
		case t.usersValue(key).node == nil:
			defaults = append(defaults, key)
		case len(text) > longest:
			best, longest = key, len(text)
		}
	}
	switch {
	case best != nil:
		return best
	case len(defaults) == 1:
		return defaults[0]
	case len(defaults) > 1, !strings.Contains(rest, "{{") && strings.TrimSpace(rest) != "":
		return nil
	}
	return t.copiedFromAny(field, path)
}

// usersValue has no node unless the user's files give the value that counts.
func (t tracer) usersValue(key tree.Path) written {
	if found := t.values.find(key); key != nil && found.node != nil && found.lacking == 0 && found.isUsers() {
		return found
	}
	return written{}
}

// copiedFromAny tries the user's values, and then those defaults that the template names.
func (t tracer) copiedFromAny(field *tree.Node, path tree.Path) tree.Path {
	if key := t.copied(field, path, layer.isUsers); key != nil {
		return key
	}
	key := t.copied(field, path, func(l layer) bool { return !l.isUsers() })
	if !t.mentions(key) || t.usersValue(key).node != nil {
		return t.onlyEqual(field)
	}
	return key
}

// onlyEqual returns the key of the user's one value with the text of a field, which a helper has printed under another
// name. A short text, or one that the template has itself, may be there by chance.
func (t tracer) onlyEqual(field *tree.Node) tree.Path {
	const shortest = 5
	if len(field.Text) < shortest || field.Is(tree.Bool) || bytes.Contains(t.text, []byte(field.Text)) {
		return nil
	}
	var keys []tree.Path
	for _, layer := range t.values {
		if !layer.isUsers() {
			continue
		}
		for node := range layer.root.Descendants() {
			if node.Text != field.Text {
				continue
			}
			if keys = append(keys, slices.Concat(layer.prefix, layer.root.PathTo(node))); len(keys) > 1 {
				return nil
			}
		}
	}
	if len(keys) == 0 || !startsWith(keys[0], t.prefix) || textOf(t.values.get(keys[0])) != field.Text {
		return nil
	}
	return keys[0]
}

// copied returns the key of the one value that gives the field and stands under the most of the same keys, as after
// toYaml.
func (t tracer) copied(field *tree.Node, path tree.Path, wanted func(layer) bool) tree.Path {
	var best tree.Path
	bestScore := 0
	var search func(node *tree.Node, at tree.Path)
	search = func(node *tree.Node, at tree.Path) {
		if shared := sharedKeys(at, path); shared > 0 && (tree.Equal(node, field) || isJoinedFrom(field, node)) {
			score := 2 * shared
			if t.mentions(at) {
				score++
			}
			switch {
			case t.values.get(at) != node || score < bestScore:
			case score > bestScore:
				best, bestScore = at, score
			default:
				best = nil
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
		if !wanted(layer) || !startsWith(t.prefix, layer.prefix) {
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
