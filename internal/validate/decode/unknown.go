package decode

import (
	"fmt"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/suggest"
	"github.com/trellis/trellis/internal/core/tree"
)

const (
	// farthest is how many levels away a misplaced field is looked for: from a CronJob's spec to its pod's.
	farthest = 4
	// mostGuesses keeps the time linear for an object that is nothing but mistakes.
	mostGuesses = 100
)

// unknown reports a key that the struct being read lacks, and guesses what its author meant.
// inOtherRelease is its field if another release has one; renamed gathers the names that the struct's fixes take.
func (d *decoder) unknown(entry *tree.Node, inOtherRelease *field, renamed *[]string) {
	found := finding.Finding{Rule: finding.UnknownField, Path: d.path.Child(entry.Key), Message: fmt.Sprintf("unknown field %q", entry.Key)}
	meant := found.Path
	here := d.parents[len(d.parents)-1]
	var name string
	var home tree.Path
	var certain, misplaced bool
	if len(d.report.Findings) < mostGuesses {
		name, certain = d.spelling(here, entry)
		home, misplaced = d.home(entry)
	}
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
func (d *decoder) spelling(here parent, entry *tree.Node) (name string, certain bool) {
	fields := here.plan.fields()
	names := make([]string, 0, len(fields.inOrder))
	for _, f := range fields.inOrder {
		if f.plan != nil && f.existsIn(d.minor) {
			names = append(names, f.name)
		}
	}
	if name, certain = suggest.Closest(entry.Key, names); name != "" {
		return name, certain && fields.byName[name].plan().resembles(entry)
	}
	// Like things have longer names in places: updateStrategy, containerPort, secretName.
	const shortestStem = 4
	typed := strings.ToLower(entry.Key)
	for _, candidate := range names {
		f, known := fields.byName[candidate], strings.ToLower(candidate)
		alike := min(len(typed), len(known)) >= shortestStem && (strings.HasSuffix(known, typed) || strings.HasSuffix(typed, known))
		if alike && f.plan().resembles(entry) && here.node.Get(candidate) == nil && (name == "" || f.required && !fields.byName[name].required) {
			name = candidate
		}
	}
	return name, false
}

// homeSearch looks for the nearest struct that has room for an entry.
type homeSearch struct {
	entry *tree.Node
	minor int
	// home is the best place so far, and distance the levels up and down that lead to it.
	home     tree.Path
	distance int
	found    bool
}

// home looks above, below and beside the struct being read.
func (d *decoder) home(entry *tree.Node) (home tree.Path, found bool) {
	search := homeSearch{entry: entry, minor: d.minor, distance: farthest + 1}
	switch entry.Key {
	case "name", "type", "key", "value", "values", "path", "port", "kind", "mode", "spec", "namespace", "user":
		// So many structs have these that a distant one is chance.
		search.distance = 2
	}
	for up := range d.parents {
		from := d.parents[len(d.parents)-1-up]
		search.descend(from.node, from.plan, slices.Clone(d.path[:from.depth]), up)
	}
	return search.home, search.found
}

// descend follows what the author wrote, and of what is missing only the levels that people forget. In a list it takes the first item.
func (s *homeSearch) descend(node *tree.Node, p *plan, path tree.Path, distance int) {
	if distance >= s.distance || p.shape != structure {
		return
	}
	if f := p.fields().byName[s.entry.Key]; f != nil && f.plan != nil && f.existsIn(s.minor) && f.plan().resembles(s.entry) && node.Get(f.name) == nil {
		s.home, s.distance, s.found = path, distance, true
		return
	}
	for _, f := range p.fields().inOrder {
		child := node.Get(f.name)
		if f.plan == nil || f.name == "initContainers" || f.name == "status" || child == nil && !easilyForgotten(f.name) {
			continue
		}
		if next := f.plan().pointee(); next.shape == list {
			s.descend(child.Step(tree.Step{Index: 0}), next.element().pointee(), path.Child(f.name).Item(0), distance+1)
		} else {
			s.descend(child, next, path.Child(f.name), distance+1)
		}
	}
}

func easilyForgotten(name string) bool {
	switch name {
	case "metadata", "spec", "template", "jobTemplate", "containers", "securityContext", "capabilities", "resources", "lifecycle",
		"affinity", "selector", "labelSelector", "strategy", "updateStrategy", "rollingUpdate", "valueFrom", "httpGet":
		return true
	}
	return false
}

func placeName(path tree.Path) string {
	if len(path) == 0 {
		return "at the top level"
	}
	return "under " + path.String()
}
