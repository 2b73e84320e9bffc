package find

import (
	"maps"
	"path/filepath"
	"slices"

	"github.com/trellis/trellis/internal/load/helm"
)

// claimValues adds the charts of the values files that were found, and returns the paths of all values files.
func (w *walker) claimValues(chartValues map[string][]string) map[string]bool {
	values := map[string]bool{}
	for _, chart := range slices.Sorted(maps.Keys(chartValues)) {
		for _, name := range chartValues[chart] {
			file := w.resolve(name)
			values[file.path] = true
			if found := w.files[file.path]; found != "" {
				w.addChart(w.beside(place{found, file.path}, w.resolve(chart).path))
			}
		}
	}
	return values
}

// claimDependents adds those of the other charts that have one of the found ones as a local dependency.
func (w *walker) claimDependents(others map[string]string) {
	found := maps.Clone(w.charts)
	isFound := func(dir string) bool { return found[w.workspace.Abs(dir)] != "" }
	for path, name := range others {
		if len(found) > 0 && slices.ContainsFunc(helm.LocalDependencies(w.workspace, path), isFound) {
			w.addChart(place{name, path})
		}
	}
}

// covers reports whether a file or a chart was named, or lies in a folder that was walked.
func (w *walker) covers(path string) bool {
	return w.files[path] != "" || w.charts[path] != "" || w.entered[filepath.Dir(path)]
}
