// Package find turns the paths of a run into plain files, Kustomize overlays and Helm charts.
package find

import (
	"cmp"
	"maps"
	"slices"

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
}

// Found holds the inputs of a run. Each list is sorted, and spells paths as they were named or walked to.
type Found struct {
	// Files are the plain files to check.
	Files []string
	// Context are the plain files that are only to be seen.
	Context []string
	// Overlays and Charts are folders to render.
	Overlays []string
	Charts   []string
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
	graph := newGraph(files, named.kustomizations, around.kustomizations)

	found := Found{Findings: named.findings, Skipped: named.skipped, Charts: slices.Sorted(maps.Values(named.charts))}
	found.Overlays = graph.overlaysUsing(named.covers)
	for path, name := range named.files {
		if reason := graph.whyUnread(path); reason != "" {
			found.Skipped = append(found.Skipped, result.Skipped{Where: name, Reason: reason})
		} else if !graph.used[path] && !values[path] {
			found.Files = append(found.Files, name)
		}
	}
	for path, name := range around.files {
		if named.files[path] == "" && !graph.used[path] && !values[path] && graph.whyUnread(path) == "" {
			found.Context = append(found.Context, name)
		}
	}
	slices.Sort(found.Files)
	slices.Sort(found.Context)
	slices.SortFunc(found.Skipped, func(a, b result.Skipped) int { return cmp.Compare(a.Where, b.Where) })
	slices.SortFunc(found.Findings, func(a, b finding.Finding) int { return cmp.Compare(a.File, b.File) })
	return found, nil
}
