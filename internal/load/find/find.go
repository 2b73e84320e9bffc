// Package find turns the paths of a run into plain files, Kustomize overlays and Helm charts.
package find

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"

	"github.com/trellis/trellis/internal/load/helm"

	"github.com/trellis/trellis/check/result"
	"github.com/trellis/trellis/internal/load/workspace"

	"github.com/trellis/trellis/internal/core/finding"
)

// Options are the settings that bear on finding files.
type Options struct {
	// Base is the folder that the globs of Exclude are relative to: by default the current one.
	Base    string
	Exclude []string
	// ChartValues lists the values files of each chart's folder. Both are paths as the command line would give them.
	ChartValues map[string][]string
	// Overlays has globs of the folders that are deployed although another kustomization includes them.
	Overlays []string
	// Tracked, if set, lists the ignored files that git tracks, from the root of a repository.
	Tracked func(root string) []string
	// IgnoresNothing says that git tracks every file there is.
	IgnoresNothing bool
}

// File is a plain file.
type File struct {
	Name string
	Standing
}

// Standing is what the surroundings of a plain file say about it.
type Standing struct {
	// Kustomization is the file of the nearest one at or above it, which does not use it.
	Kustomization string
	// Unused says that it stands among the files that the kustomization uses.
	Unused bool
	// InChart says that it lies in a chart's folder, where templates may read it.
	InChart bool
	// MayBeUsed says that the kustomization cannot be read.
	MayBeUsed bool
}

// Renderable is an overlay or a chart of the context.
type Renderable struct {
	Folder  string
	IsChart bool
	// Sources are the real paths of the files, and of the charts' folders, that its objects come from.
	Sources func() []string
	// MayFetch reports whether some may come from fetched sources as well.
	MayFetch func() bool
}

// Found holds the inputs of a run. Each list is sorted, and spells paths as they were named or walked to.
type Found struct {
	// Files are the plain files to check.
	Files []File
	// Context are the plain files that are only to be seen, and Around the other overlays and charts.
	Context []File
	Around  []Renderable
	// Overlays and Charts are folders to render.
	Overlays []string
	Charts   []string
	// PathOf has the real path of each plain file, by its name.
	PathOf map[string]string
	// SourcesOf has, by name, the Sources of each of those, as a [Renderable] has them.
	SourcesOf map[string]func() []string
	// MayFetch is likewise.
	MayFetch map[string]func() bool
	// Covers reports whether a real path is among those to check, and Excludes whether the settings leave a name out.
	// Sees reports whether a real folder has been walked, for checking or as context.
	Covers, Excludes, Sees func(string) bool
	// Findings report broken links and folders that cannot be read.
	Findings []finding.Finding
	Skipped  []result.Skipped
}

// Inputs finds what to check under paths, and what else to see under context. It fails when one of them is missing.
func Inputs(files *workspace.Workspace, paths, context []string, opts Options) (Found, error) {
	survey, err := newSurvey(files, opts)
	if err != nil {
		return Found{}, err
	}
	named, err := survey.walk(paths)
	if err != nil {
		return Found{}, err
	}
	around, err := survey.walk(context)
	if err != nil {
		return Found{}, err
	}
	values := named.claimValues(opts.ChartValues)
	named.claimDependents(around.charts)
	isDeployed := func(dir string) bool { return named.named[dir] || survey.isDeployed(dir) }
	graph := newGraph(files, isDeployed, named.kustomizations, around.kustomizations)

	found := Found{
		Findings: named.findings, Skipped: named.skipped, SourcesOf: map[string]func() []string{},
		PathOf: map[string]string{}, MayFetch: map[string]func() bool{},
		Covers: func(path string) bool {
			// A chart's folder is not walked, and all in it is checked with the chart.
			for inner, dir := path, filepath.Dir(path); dir != inner; inner, dir = dir, filepath.Dir(dir) {
				if named.charts[dir] != "" {
					return true
				}
			}
			return named.covers(path) || named.entered[path]
		},
		Excludes: func(name string) bool { return survey.excludes(survey.resolve(name)) },
		Sees:     func(dir string) bool { return named.entered[dir] || around.entered[dir] },
	}
	found.addOverlays(graph, named.covers)
	found.addCharts(graph, named, around, opts.ChartValues)
	for path, name := range named.files {
		switch {
		case graph.used[path] || values[path]:
		case isNeverManifest(name):
			found.Skipped = append(found.Skipped, result.Skipped{Where: name, Reason: "not a manifest"})
		default:
			found.PathOf[name] = path
			found.Files = append(found.Files, File{name, graph.standingOf(named, place{name, path})})
		}
	}
	for path, name := range around.files {
		if named.files[path] == "" && !graph.used[path] && !values[path] && !isNeverManifest(name) {
			found.PathOf[name] = path
			found.Context = append(found.Context, File{name, graph.standingOf(around, place{name, path})})
		}
	}
	byName := func(a, b File) int { return cmp.Compare(a.Name, b.Name) }
	slices.SortFunc(found.Files, byName)
	slices.SortFunc(found.Context, byName)
	slices.SortFunc(found.Around, func(a, b Renderable) int { return cmp.Compare(a.Folder, b.Folder) })
	slices.SortFunc(found.Skipped, func(a, b result.Skipped) int { return cmp.Compare(a.Where, b.Where) })
	slices.SortFunc(found.Findings, func(a, b finding.Finding) int { return cmp.Compare(a.File, b.File) })
	return found, nil
}

// addOverlays tells the overlays that use, at any depth, a file that is wanted from the others.
func (found *Found) addOverlays(g *graph, wanted func(path string) bool) {
	for _, n := range g.candidates {
		mayFetch := func() bool { return g.mayFetch(n, map[*node]bool{}) }
		switch {
		case !n.overlay:
		case n.uses(wanted, map[*node]bool{}):
			found.Overlays = append(found.Overlays, n.name)
			found.SourcesOf[n.name] = n.sources
			found.MayFetch[n.name] = mayFetch
		default:
			found.Around = append(found.Around, Renderable{Folder: n.name, Sources: n.sources, MayFetch: mayFetch})
		}
	}
	slices.Sort(found.Overlays)
}

// addCharts leaves a chart that a kustomization inflates to that one, unless the settings list it.
func (found *Found) addCharts(g *graph, named, around *walker, listed map[string][]string) {
	isListed := map[string]bool{}
	for chart := range listed {
		isListed[named.resolve(chart).path] = true
	}
	all := maps.Clone(around.charts)
	maps.Copy(all, named.charts)
	for path, name := range all {
		mayFetch := func() bool { return helm.MayFetch(g.workspace, path) }
		switch {
		case g.used[path] && !isListed[path]:
		case named.charts[path] != "":
			found.Charts = append(found.Charts, name)
			found.SourcesOf[name] = func() []string { return []string{path} }
			found.MayFetch[name] = mayFetch
		default:
			sources := func() []string { return append(helm.LocalDependencies(g.workspace, path), path) }
			found.Around = append(found.Around, Renderable{Folder: name, IsChart: true, Sources: sources, MayFetch: mayFetch})
		}
	}
	slices.Sort(found.Charts)
}
