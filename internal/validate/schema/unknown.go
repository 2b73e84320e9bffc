package schema

import (
	"fmt"
	"maps"
	"slices"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/suggest"
	"github.com/trellis/trellis/internal/core/tree"
)

// farthest is how many levels away a misplaced field is looked for.
const farthest = 3

// unknown reports a key that the object's schema lacks, and guesses what its author meant.
func (w *walker) unknown(entry *tree.Node, in *object) {
	found := finding.Finding{Rule: finding.UnknownField, Path: w.path.Child(entry.Key), Message: fmt.Sprintf("unknown field %q", entry.Key)}
	name, certain := in.schema.spelling(entry)
	switch place, misplaced := w.home(entry); {
	case misplaced && !certain:
		found.Message += " here; it belongs " + place
		found.Help = "move it: it belongs " + place
	case name != "":
		found.Message += fmt.Sprintf("; did you mean %q?", name)
		found.Help = "rename it to " + name
		if !slices.Contains(in.meant, name) {
			in.meant = append(in.meant, name)
			if certain && in.node.Get(name) == nil {
				found.Fix, found.Edits = finding.Unsafe, []finding.Edit{finding.RenameKey(found.Path, name)}
			}
		}
	}
	w.findings = append(w.findings, found)
}

// spelling returns the property that the entry's key is a slip for.
func (s *Schema) spelling(entry *tree.Node) (name string, certain bool) {
	names := slices.Sorted(maps.Keys(s.Properties))
	for _, name := range names {
		if entry.Key != "" && orAny(s.Properties[name]).MistakenAs == entry.Key {
			return name, true
		}
	}
	name, certain = suggest.Closest(entry.Key, names)
	return name, certain && orAny(s.Properties[name]).resembles(entry)
}

// resembles reports whether the value is a map, a list or a scalar, as the schema has it.
func (s *Schema) resembles(node *tree.Node) bool {
	switch node.Kind {
	case tree.Null:
		return true
	case tree.Map:
		return s.allows("object")
	case tree.List:
		return s.allows("array")
	default:
		return s.allows("string") || s.allows("boolean") || s.allows("integer") || s.allows("number")
	}
}

// home describes the nearest object, above, below or beside the current one, that has room for the entry.
func (w *walker) home(entry *tree.Node) (place string, found bool) {
	best := farthest + 1
	for up := 0; up < best && up < len(w.parents); up++ {
		from := w.parents[len(w.parents)-1-up]
		way, leads := w.routesFrom(from.schema)[entry.Key]
		distance := up + way.levels
		// A name that several places share, such as "name", is near some place by chance.
		if !leads || distance >= best || way.ambiguous && up > 0 ||
			!way.property.resembles(entry) || from.node.At(way.path).Get(entry.Key) != nil {
			continue
		}
		best, found = distance, true
		switch path := slices.Concat(w.path[:from.depth], way.path); {
		case len(path) == 0:
			place = "at the top level"
		case way.ambiguous:
			place = "in a section such as " + path.String()
		default:
			place = "under " + path.String()
		}
	}
	return place, found
}

// route leads from an object down to one that declares a property. In a list it takes the first item.
type route struct {
	path     tree.Path
	levels   int
	property *Schema
	// ambiguous says that another route is as short.
	ambiguous bool
}

// routesFrom returns the shortest route to each property of the schema and of the objects below it.
func (w *walker) routesFrom(start *Schema) map[string]route {
	if routes, known := w.routes[start]; known {
		return routes
	}
	routes := map[string]route{}
	for queue := []route{{property: start}}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		for _, name := range slices.Sorted(maps.Keys(at.property.Properties)) {
			property := orAny(at.property.Properties[name])
			if earlier, known := routes[name]; !known {
				routes[name] = route{path: at.path, levels: at.levels, property: property}
			} else if earlier.levels == at.levels {
				earlier.ambiguous = true
				routes[name] = earlier
			}
			next := route{path: at.path.Child(name), levels: at.levels + 1, property: property}
			if property.Items != nil {
				next.path, next.property = next.path.Item(0), property.Items
			}
			if at.levels < farthest && name != "status" {
				queue = append(queue, next)
			}
		}
	}
	if w.routes == nil {
		w.routes = map[*Schema]map[string]route{}
	}
	w.routes[start] = routes
	return routes
}
