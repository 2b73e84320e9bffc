package load

import (
	"context"
	"maps"
	"slices"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/load/find"
	"github.com/trellis/trellis/internal/load/gitops"
	"github.com/trellis/trellis/internal/load/render"
	"github.com/trellis/trellis/internal/load/workspace"
)

// reporter decides what of a landscape a run reports on. The rest is context.
type reporter struct {
	files *workspace.Workspace
	found find.Found
	// isNarrow says that the run has a context, so that what a checked object deploys in turn is not checked for that.
	isNarrow bool
	// hasSeveral says that a deployment's name does not tell its landscape.
	hasSeveral bool
	sources    map[*gitops.Input]Source
}

func (r reporter) covers(name string) bool {
	return r.found.Covers(r.files.RealPath(name))
}

// clustersOf returns first the one that the tools run in.
func (r reporter) clustersOf(l *gitops.Landscape) (clusters []Cluster) {
	byDestination := map[string][]Source{}
	for _, member := range l.Members {
		source := r.sources[member]
		if l.IsGuessed && source.Renderer != nil && !source.Renderer.Describe().IsChart {
			source.Renderer = withVariables{source.Renderer}
		}
		byDestination[""] = append(byDestination[""], source)
	}
	// A file that its kustomization does not use is reported as such.
	isUnused := map[string]bool{}
	for _, neighbour := range l.Neighbours {
		source := r.sources[neighbour]
		isUnused[source.Name] = source.Standing.Unused
		source.Context = true
		byDestination[""] = append(byDestination[""], source)
	}
	for _, problem := range l.Problems {
		if r.covers(problem.File) && (problem.Rule != finding.UnusedFile || !isUnused[problem.File]) {
			unit := &gitops.Unit{Unit: render.Unit{Name: l.Name, Problems: []render.Problem{problem}}}
			byDestination[""] = append(byDestination[""], (&deployed{folder: problem.File, Unit: unit}).source(false))
		}
	}
	isSteered := map[*gitops.Unit]bool{}
	for _, u := range l.Units {
		if r.hasSeveral {
			u.Name += " of " + l.Name
		}
		isSteered[u] = !r.isNarrow && isSteered[u.Parent] || slices.ContainsFunc(u.Steering(), r.covers)
		byDestination[u.Destination] = append(byDestination[u.Destination], r.sourcesOf(u, isSteered[u])...)
	}
	for _, destination := range slices.Sorted(maps.Keys(byDestination)) {
		cluster := Cluster{Name: l.Name, Landscape: l.Name, IsLeftOut: l.IsLeftOut, Sources: byDestination[destination]}
		if destination != "" {
			cluster.Name += " to " + destination
		}
		clusters = append(clusters, cluster)
	}
	return clusters
}

// sourcesOf checks all of a unit if the run has what steers it, or a file such as a patch. If it has only files of
// objects, it checks those, since a folder without a kustomization may have thousands.
func (r reporter) sourcesOf(u *gitops.Unit, isSteered bool) []Source {
	whole := &deployed{Unit: u}
	if r.found.Excludes(u.Source.Describe().Folder) {
		return []Source{whole.source(true)}
	}
	checked := slices.DeleteFunc(slices.Clone(u.Files), func(name string) bool { return !r.covers(name) })
	if isSteered || len(checked) == len(u.Files) && len(checked) > 0 {
		return []Source{whole.source(false)}
	}
	if len(checked) == 0 {
		return []Source{whole.source(true)}
	}
	homes := map[string]bool{}
	for _, object := range u.Objects {
		homes[object.Locate(nil).File] = true
	}
	if u.FromTemplates || slices.ContainsFunc(checked, func(name string) bool { return !homes[name] }) {
		return []Source{whole.source(false)}
	}
	isChecked := func(file string) bool { return slices.Contains(checked, file) }
	return []Source{
		(&deployed{Unit: u, keeps: isChecked}).source(false),
		(&deployed{Unit: u, keeps: func(file string) bool { return !isChecked(file) }}).source(true),
	}
}

// deployed is a unit that has been rendered, or the part of it that comes from some files.
type deployed struct {
	*gitops.Unit
	// folder is set for one that has only problems.
	folder string
	keeps  func(file string) bool
}

func (d *deployed) source(isContext bool) Source {
	return Source{Name: d.Describe().Folder, Renderer: d, Context: isContext, IsDeployed: true}
}

// Describe implements [render.Source].
func (d *deployed) Describe() render.Description {
	if d.Source == nil {
		return render.Description{Folder: d.folder}
	}
	return d.Source.Describe()
}

// Render implements [render.Source].
func (d *deployed) Render(ctx context.Context, target render.Target) render.Unit {
	unit := d.Unit.Unit
	if unit.SeesKubernetes && target.KubernetesMinor != d.Target.KubernetesMinor {
		target.APIs = d.Target.APIs
		unit = d.Source.Render(ctx, target)
	}
	// It has seen its cluster's CRDs, and its parts make no sense without what steers them.
	unit.AsksFor, unit.More = nil, nil
	if d.keeps != nil {
		unit.Objects = only(unit.Objects, func(o render.Object) bool { return d.keeps(o.Locate(nil).File) })
		unit.Problems = only(unit.Problems, func(p render.Problem) bool { return p.LeavesOut || d.keeps(p.File) })
		unit.Documents = only(unit.Documents, func(o render.Origin) bool { return d.keeps(o.File) })
		unit.Files = only(unit.Files, d.keeps)
	}
	return unit
}

func only[T any](all []T, keeps func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(one T) bool { return !keeps(one) })
}

// withVariables is an overlay of Flux's objects that something out of sight deploys, and may fill in.
type withVariables struct {
	render.Source
}

// Render implements [render.Source].
func (w withVariables) Render(ctx context.Context, target render.Target) render.Unit {
	unit := w.Source.Render(ctx, target)
	unit.Unknown = append(unit.Unknown, "${")
	return unit
}

// shareNames reports whether two landscapes have a deployment of the same name.
func shareNames(landscapes []*gitops.Landscape) bool {
	first := map[gitops.ID]*gitops.Landscape{}
	for _, l := range landscapes {
		for _, name := range l.Owners {
			if first[name] != nil && first[name] != l {
				return true
			}
			first[name] = l
		}
	}
	return false
}
