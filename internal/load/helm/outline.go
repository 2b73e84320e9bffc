package helm

import (
	"strings"

	"github.com/trellis/trellis/internal/core/tree"
)

// A kind or a name says more about which object or item this is than all other values.
const identityWeight = 100

// outline is a document, key or list item of a template, as far as indentation shows it.
type outline struct {
	key, value string
	item       bool
	pos        tree.Position
	children   []*outline
}

// depth orders outlines by nesting. A dash may stand in the column of its list's key.
func (o *outline) depth() int32 {
	if o.item {
		return 2*o.pos.Column + 1
	}
	return 2 * o.pos.Column
}

// readOutlines returns a template's documents.
func readOutlines(text []byte) []*outline {
	docs := []*outline{{}}
	open, number := []*outline{docs[0]}, int32(0)
	add := func(o *outline) {
		for len(open) > 1 && open[len(open)-1].depth() >= o.depth() {
			open = open[:len(open)-1]
		}
		parent := open[len(open)-1]
		parent.children, open = append(parent.children, o), append(open, o)
	}
	for line := range strings.Lines(strings.TrimPrefix(string(text), "\ufeff")) {
		number++
		if strings.HasPrefix(line, "---") {
			open = []*outline{{}}
			docs = append(docs, open[0])
			continue
		}
		line = strings.TrimRight(line, " \r\n") + " "
		rest := strings.TrimLeft(line, " ")
		here := func() tree.Position { return tree.Position{Line: number, Column: int32(len(line)-len(rest)) + 1} }
		for ; strings.HasPrefix(rest, "- "); rest = strings.TrimLeft(rest[1:], " ") {
			add(&outline{item: true, value: literal(rest[1:]), pos: here()})
		}
		if key, value, found := strings.Cut(rest, ": "); found && !strings.HasPrefix(rest, "#") &&
			!strings.HasPrefix(rest, "{{") {
			add(&outline{key: literal(key), value: literal(value), pos: here()})
		}
	}
	return docs
}

func literal(text string) string {
	text, _, _ = strings.Cut(text, " #")
	return strings.Trim(text, ` "'`)
}

// locateInTemplate returns the place of the path's deepest key that the template spells out. If that is its last,
// it also returns all entries of that name in the same map.
func locateInTemplate(docs []*outline, rendered *tree.Node, path tree.Path) (pos tree.Position, namesakes []*outline) {
	at := likeliest(docs, rendered, 0)
	if at == nil || len(at.children) == 0 {
		return tree.Position{Line: 1, Column: 1}, nil
	}
	pos = at.children[0].pos
	for _, step := range path {
		rendered = rendered.Step(step)
		if rendered == nil {
			return pos, nil
		}
		namesakes = nil
		for _, child := range at.children {
			if child.item && rendered.Key == "" || !child.item && child.key == rendered.Key {
				namesakes = append(namesakes, child)
			}
		}
		at = likeliest(namesakes, rendered, step.Index)
		if at == nil {
			return pos, nil
		}
		pos = at.pos
	}
	return pos, namesakes
}

// likeliest chooses among branches, items or documents. Of equals it takes the one at index, or else the first.
func likeliest(candidates []*outline, rendered *tree.Node, index int) *outline {
	if len(candidates) == 1 {
		return candidates[0]
	}
	var best *outline
	bestScore := 0
	for i, candidate := range candidates {
		if score := candidate.likeness(rendered); best == nil || score > bestScore || score == bestScore && i == index {
			best, bestScore = candidate, score
		}
	}
	return best
}

// likeness counts the literal values that the rendered value shares, less those that it contradicts.
func (o *outline) likeness(rendered *tree.Node) int {
	score := 0
	if rendered != nil && rendered.Text != "" && o.value != "" {
		// The text after the last action often tells two names apart.
		switch end := strings.LastIndex(o.value, "}}"); {
		case o.value == rendered.Text, end >= 0 && end+2 < len(o.value) && strings.HasSuffix(rendered.Text, o.value[end+2:]):
			score = 1
		case end < 0:
			score = -1
		}
		if o.key == "kind" || o.key == "name" {
			score *= identityWeight
		}
	}
	// A map on one line has no outline of its own.
	if name := rendered.Get("name").Str(); name != "" && strings.Contains(o.value, "name: "+name) {
		score += identityWeight
	}
	for _, child := range o.children {
		if !child.item {
			score += child.likeness(rendered.Get(child.key))
		}
	}
	return score
}
