// Package helm renders charts with the helm program, which downloads nothing and reaches no cluster.
package helm

import (
	"path/filepath"

	"github.com/trellis/trellis/internal/core/apply"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/render"
	"github.com/trellis/trellis/internal/load/workspace"
)

// Release is a chart with one set of values.
type Release struct {
	// Dir is the chart's folder or archive.
	Dir string
	// Copies hold those of the chart and the values that were fetched, which are then named by their real paths.
	Copies []*render.Copy
	// KubeVersion, if set, stands in for that of the target.
	KubeVersion string
	// Values are files. Later ones win.
	Values          []string
	Namespace, Name string
	// APIVersions are what this release sees besides the APIs of the target.
	APIVersions []string
	// Implied marks a release that no setting lists. An Optional one yields nothing if the chart refuses its values.
	Implied, Optional              bool
	Inline                         []InlineValues
	SkipCRDs, SkipHooks, SkipTests bool
	// SkipSchema leaves values.schema.json aside, and SkipDefaults the chart's own values.yaml.
	SkipSchema, SkipDefaults bool
	// Unknown are texts in the values that stand for what cannot be known offline.
	Unknown []string
	// Unfinished says that there may be further values, so that neither a failure nor what is missing is a fault.
	Unfinished bool
}

// InlineValues are written inside another file, such as a kustomization.
type InlineValues struct {
	// After counts the release's Values that apply before these.
	After    int
	File     string
	Document *tree.Document
	Root     *tree.Node
	// Locate, if set, stands in for File and Document. Its paths start at Root.
	Locate func(tree.Path) render.Origin
	// MayBeOverridden says that values which are not known apply after these.
	MayBeOverridden bool
}

// Describe implements [render.Source].
func (r Release) Describe() render.Description {
	about := render.Description{Folder: r.Dir, IsChart: true, Namespace: r.Namespace, Release: r.Name, Implied: r.Implied}
	about.Applied = apply.Way{Tool: apply.Helm, Method: apply.ServerSide}
	if fetched := r.copyOf(r.Dir); fetched != nil {
		about.Folder = fetched.Entry.File
	}
	for _, file := range r.Values {
		about.Values = append(about.Values, r.shown(file))
	}
	return about
}

// Releases returns the renderings of a chart's folder: those listed for it or else one with its own values, and one
// for each of its values files for chart-testing that is not listed.
func Releases(files *workspace.Workspace, chart string, listed []Release) []Release {
	var releases []Release
	isListed := map[string]bool{}
	folder := files.RealPath(chart)
	for _, release := range listed {
		if files.RealPath(release.Dir) != folder {
			continue
		}
		release.Dir = chart
		releases = append(releases, release)
		for _, file := range release.Values {
			isListed[files.RealPath(file)] = true
		}
	}
	if releases == nil {
		releases = []Release{{Dir: chart}}
	}
	forTests := testValues(files, chart)
	for i, release := range releases {
		if len(forTests) > 0 && len(release.Values)+len(release.Inline) == 0 {
			releases[i].Optional = true
		}
	}
	for _, file := range forTests {
		if !isListed[files.RealPath(file)] {
			releases = append(releases, Release{Dir: chart, Values: []string{file}, Implied: true})
		}
	}
	return releases
}

func testValues(files *workspace.Workspace, chart string) []string {
	var found []string
	entries, _ := files.ReadDir(filepath.Join(chart, "ci")) // Most charts have none.
	for _, entry := range entries {
		if file := filepath.Join(chart, "ci", entry.Name()); isTestValues("ci/"+entry.Name()) && files.IsFile(file) {
			found = append(found, file)
		}
	}
	return found
}
