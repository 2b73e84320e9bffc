package decode

import (
	"fmt"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/finding"
	"github.com/trellis/trellis/internal/suggest"
	"github.com/trellis/trellis/internal/tree"
)

// farthest is how many levels away a misplaced field is looked for: from a CronJob's spec to its pod's.
const farthest = 4

// unknown reports a key that the struct being read lacks, and guesses what its author meant.
// inOtherRelease is its field if another release has one; renamed gathers the names that the struct's fixes take.
func (d *decoder) unknown(entry *tree.Node, inOtherRelease *field, renamed *[]string) {
	found := finding.Finding{Rule: finding.UnknownField, Path: d.path.Child(entry.Key), Message: fmt.Sprintf("unknown field %q", entry.Key)}
	meant := found.Path
	here := d.parents[len(d.parents)-1]
	name, certain := d.spelling(here.plan, entry)
	home, misplaced := d.home(entry)
	switch {
	case inOtherRelease != nil && inOtherRelease.removed != 0 && (d.minor == 0 || d.minor >= inOtherRelease.removed):
		found.Message += fmt.Sprintf(": Kubernetes 1.%d removed it", inOtherRelease.removed)
	case inOtherRelease != nil:
		found.Message += fmt.Sprintf(": it needs Kubernetes 1.%d or later", inOtherRelease.since)
		found.Help = "remove it, or set --kubernetes-version to the release of your cluster"
	case misplaced && !certain:
		meant = home.Child(entry.Key)
		found.Message += " here; it belongs " + placeName(home)
		found.Help = "move it " + strings.Replace(placeName(home), "at ", "to ", 1)
	case name != "":
		meant = d.path.Child(name)
		found.Message += fmt.Sprintf("; did you mean %q?", name)
		found.Help = "rename it to " + name
		if certain && here.node.Get(name) == nil && !slices.Contains(*renamed, name) {
			*renamed = append(*renamed, name)
			found.Fix, found.Edits = finding.Unsafe, []finding.Edit{finding.RenameKey(found.Path, name)}
		}
	}
	d.report.Findings = append(d.report.Findings, found)
	d.report.Unread = append(d.report.Unread, meant)
}

// spelling returns the field of the struct that the key is a slip for.
func (d *decoder) spelling(p *plan, entry *tree.Node) (name string, certain bool) {
	fields := p.fields()
	names := make([]string, 0, len(fields.inOrder))
	for _, f := range fields.inOrder {
		if f.plan != nil && f.existsIn(d.minor) {
			names = append(names, f.name)
		}
	}
	if name, certain = suggest.Closest(entry.Key, names); name != "" {
		return name, certain && fields.byName[name].plan().resembles(entry)
	}
	// Kinds name like things differently: a Deployment's strategy is a StatefulSet's updateStrategy.
	const shortestStem = 5
	typed := strings.ToLower(entry.Key)
	for _, name := range names {
		known := strings.ToLower(name)
		if min(len(typed), len(known)) >= shortestStem && (strings.HasSuffix(known, typed) || strings.HasSuffix(typed, known)) {
			return name, false
		}
	}
	return "", false
}

// home finds the nearest struct, above, below or beside the one being read, that has room for the entry.
func (d *decoder) home(entry *tree.Node) (home tree.Path, found bool) {
	best := farthest + 1
	switch entry.Key {
	case "name", "type", "key", "value", "values", "path", "port", "kind", "mode", "spec", "namespace", "user":
		// So many structs have these that a distant one is chance.
		best = 2
	}
	for up := 0; up < best && up < len(d.parents); up++ {
		from := d.parents[len(d.parents)-1-up]
		way, leads := from.plan.below()[entry.Key]
		distance := up + way.levels
		if !leads || distance == 0 || distance >= best || !way.field.existsIn(d.minor) || !way.field.plan().resembles(entry) {
			continue
		}
		if from.node.At(way.path).Get(entry.Key) == nil {
			home, found, best = slices.Concat(d.path[:from.depth], way.path), true, distance
		}
	}
	return home, found
}

func placeName(path tree.Path) string {
	if len(path) == 0 {
		return "at the top level"
	}
	return "under " + path.String()
}

// route leads from a struct down to the one that declares a field. In a list it takes the first item.
type route struct {
	path   tree.Path
	levels int
	field  *field
}

// routes returns the shortest route to each name that the struct or one below it declares.
func (p *plan) routes() map[string]route {
	type stop struct {
		plan *plan
		route
	}
	routes, seen := map[string]route{}, map[*plan]bool{p: true}
	for queue := []stop{{plan: p}}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		for _, f := range at.plan.fields().inOrder {
			if f.plan == nil {
				continue
			}
			if _, nearer := routes[f.name]; !nearer {
				routes[f.name] = route{at.path, at.levels, f}
			}
			next, path := f.plan().pointee(), at.path.Child(f.name)
			if next.shape == list {
				next, path = next.element().pointee(), path.Item(0)
			}
			if next.shape == structure && at.levels < farthest && !seen[next] && !unlikelyHome(f.name) {
				seen[next] = true
				queue = append(queue, stop{next, route{path: path, levels: at.levels + 1}})
			}
		}
	}
	return routes
}

func unlikelyHome(name string) bool {
	return name == "status" || name == "managedFields" || name == "ownerReferences" || name == "initContainers" || name == "ephemeralContainers"
}
