package flux

import (
	"cmp"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/gitops"
	"github.com/trellis/trellis/internal/load/gitops/flux/source"
)

// maxShown bounds the steps of a cycle that a message lists.
const maxShown = 12

// dependency is an entry of dependsOn.
type dependency struct {
	path tree.Path
	id   gitops.ID
}

func hasDependencies(object gitops.Object) bool {
	return object.Group == source.KustomizationGroup || object.Group == source.ReleaseGroup
}

func dependenciesOf(object gitops.Object) (all []dependency) {
	list := tree.Keys("spec", "dependsOn")
	for i, entry := range object.Root.At(list).Items() {
		id := object.ID
		id.Name, id.Namespace = entry.Get("name").Str(), cmp.Or(entry.Get("namespace").Str(), id.Namespace)
		if kind := entry.Get("kind").Str(); kind == "" || kind == id.Kind {
			all = append(all, dependency{list.Item(i), id})
		}
	}
	return all
}

// checkCycles reports each entry of a cycle, since a hook sees only the file that has changed.
func (r review) checkCycles() {
	indexOf := map[gitops.ID]int{}
	for i, object := range r.objects {
		if hasDependencies(object) {
			indexOf[object.ID] = i
		}
	}
	type edge struct {
		from int
		dependency
	}
	var trail []edge
	isSeen, isOnTrail, isReported := map[int]bool{}, map[int]bool{}, map[*tree.Node]bool{}
	report := func(cycle []edge) {
		for i, e := range cycle {
			object := r.objects[e.from]
			if isReported[object.Root.At(e.path)] {
				continue
			}
			isReported[object.Root.At(e.path)] = true
			names := []string{object.Name}
			for step := range min(len(cycle), maxShown) {
				names = append(names, cycle[(i+step)%len(cycle)].id.Name)
			}
			message := "the dependencies form a cycle, so none of them ever gets ready: " + strings.Join(names, " -> ")
			problem := object.Locate(e.path.Child("name")).Problem(finding.Reference, message, "remove one of the entries")
			r.problems[e.from] = append(r.problems[e.from], problem)
		}
	}
	var visit func(int)
	visit = func(from int) {
		isSeen[from], isOnTrail[from] = true, true
		for _, d := range dependenciesOf(r.objects[from]) {
			trail = append(trail, edge{from, d})
			switch to, found := indexOf[d.id]; {
			case found && isOnTrail[to]:
				report(trail[slices.IndexFunc(trail, func(e edge) bool { return e.from == to }):])
			case found && !isSeen[to]:
				visit(to)
			}
			trail = trail[:len(trail)-1]
		}
		isOnTrail[from] = false
	}
	for i, object := range r.objects {
		if hasDependencies(object) && !isSeen[i] {
			visit(i)
		}
	}
}
