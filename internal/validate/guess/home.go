package guess

import (
	"slices"

	"github.com/trellis/trellis/internal/core/tree"
)

// home is a map that has room for a misplaced entry: it declares the key, for a like value, and has not set it.
type home struct {
	path tree.Path
	// ambiguous says that another such map is as near.
	ambiguous bool
}

// describe completes "it belongs" and "move it".
func (h home) describe() (belongs, moveTo string) {
	switch path := h.path.String(); {
	case len(h.path) == 0:
		return "at the top level", "to the top level"
	case h.ambiguous:
		return "in a section such as " + path, "to a section such as " + path
	default:
		return "under " + path, "under " + path
	}
}

// IsCommonName reports whether so many maps have the key that one of them is likely to be near by chance.
func IsCommonName(key string) bool {
	switch key {
	case "name", "type", "key", "value", "values", "path", "port", "kind", "mode", "spec", "namespace", "user":
		return true
	}
	return false
}

// findHome returns the nearest home above, below or beside the entry. Each level up or down counts as one step.
func findHome(entry *tree.Node, parents []Parent) (nearest home, found bool) {
	reach := parents[len(parents)-1].Type.Reach(entry.Key)
	for up := 0; up <= reach && up < len(parents); up++ {
		from := parents[len(parents)-1-up]
		search := descent{entry: entry, path: slices.Clone(from.Path), depth: reach - up}
		search.visit(from.Node, from.Type, 0)
		byChance := up > 0 && search.home.ambiguous && IsCommonName(entry.Key)
		if search.found && !byChance {
			nearest = search.home
			found = true
			reach = up + search.depth - 1
		}
	}
	return nearest, found
}

// descent looks for the nearest home at or below one map.
type descent struct {
	entry *tree.Node
	// path leads to the map that is being visited.
	path tree.Path
	// depth is how many levels down to look. Once a home is found, it is the level of that home.
	depth int
	home  home
	found bool
}

// visit follows what the author wrote, and of what is missing only the levels that people forget.
// In a list it takes the first item.
func (d *descent) visit(node *tree.Node, typ Type, level int) {
	key := d.entry.Key
	if field, declared := typ.Field(key); declared && field.Type.Resembles(d.entry) && node.Get(key) == nil {
		d.record(level)
		return
	}
	if level >= d.depth {
		return
	}
	here := len(d.path)
	for _, name := range typ.FieldNames() {
		field, _ := typ.Field(name)
		child := node.Get(name)
		// Nobody means to write a status, and what would fit an init container was meant for a container.
		if name == "status" || name == "initContainers" || child == nil && !field.EasilyForgotten {
			continue
		}
		d.path = append(d.path, tree.Step{Key: name, Index: -1})
		if item := field.Type.Item(); item != nil {
			first := tree.Step{Index: 0}
			d.path = append(d.path, first)
			d.visit(child.Step(first), item, level+1)
		} else {
			d.visit(child, field.Type, level+1)
		}
		d.path = d.path[:here]
	}
}

// record takes note of a home at the current path.
func (d *descent) record(level int) {
	if d.found && level == d.depth {
		d.home.ambiguous = true
		return
	}
	d.home = home{path: slices.Clone(d.path)}
	d.depth = level
	d.found = true
}
