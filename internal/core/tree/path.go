package tree

import (
	"slices"
	"strconv"
	"strings"
)

// Step is one move down a tree: to the list item Index, or to the map entry Key when Index is negative.
type Step struct {
	Key   string
	Index int
}

// Path leads from an object's root to a value.
type Path []Step

// Keys makes a path of map keys.
func Keys(keys ...string) Path {
	return Path(nil).Child(keys...)
}

// Child returns a new path that goes on through map keys.
func (p Path) Child(keys ...string) Path {
	longer := append(make(Path, 0, len(p)+len(keys)), p...)
	for _, key := range keys {
		longer = append(longer, Step{Key: key, Index: -1})
	}
	return longer
}

// Item returns a new path that goes on to a list item.
func (p Path) Item(index int) Path {
	return append(slices.Clip(p), Step{Index: index})
}

// String spells the path as Kubernetes does: `spec.containers[0].name`, `data[app.conf]`.
func (p Path) String() string {
	text := make([]byte, 0, 96)
	for i, step := range p {
		switch {
		case step.Index >= 0:
			text = append(strconv.AppendInt(append(text, '['), int64(step.Index), 10), ']')
		case step.Key == "" || strings.ContainsAny(step.Key, "./[] "):
			text = append(append(append(text, '['), step.Key...), ']')
		case i > 0:
			text = append(append(text, '.'), step.Key...)
		default:
			text = append(text, step.Key...)
		}
	}
	return string(text)
}

// MarshalText writes the path as String does.
func (p Path) MarshalText() ([]byte, error) {
	return []byte(p.String()), nil
}

// ParsePath reads the spelling of String, which is also that of a field.Error.
func ParsePath(text string) Path {
	var path Path
	for text != "" {
		if inner, rest, closed := strings.Cut(text[1:], "]"); text[0] == '[' && closed {
			step := Step{Key: inner, Index: -1}
			if index, err := strconv.Atoi(inner); err == nil && index >= 0 && strconv.Itoa(index) == inner {
				step = Step{Index: index}
			}
			path = append(path, step)
			text = strings.TrimPrefix(rest, ".")
			continue
		}
		end := strings.IndexAny(text[1:], ".[") + 1
		if end == 0 {
			end = len(text)
		}
		path = append(path, Step{Key: text[:end], Index: -1})
		text = strings.TrimPrefix(text[end:], ".")
	}
	return path
}

// Step makes one move. An index also finds a map key that is a number, since paths spell both alike.
func (n *Node) Step(step Step) *Node {
	switch {
	case step.Index < 0:
		return n.entry(step.Key)
	case step.Index < len(n.Items()):
		return &n.Children[step.Index]
	default:
		return n.entry(strconv.Itoa(step.Index))
	}
}

// At returns the value at the path, or nil.
func (n *Node) At(path Path) *Node {
	for _, step := range path {
		n = n.Step(step)
	}
	return n
}

// Nearest returns the value at the path or, when it is missing, its nearest parent, with the steps taken.
func (n *Node) Nearest(path Path) (*Node, int) {
	for depth, step := range path {
		next := n.Step(step)
		if next == nil {
			return n, depth
		}
		n = next
	}
	return n, len(path)
}
