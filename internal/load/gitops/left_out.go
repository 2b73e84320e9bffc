package gitops

import (
	"path/filepath"
	"slices"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/load/render"
	"github.com/trellis/trellis/internal/load/workspace"
)

// territory has the real folders whose Kustomizations and Applications one would expect to be deployed.
type territory struct {
	// built are those that a deployment builds, and picked those from which one takes such objects.
	built, picked map[string]bool
}

func (t territory) add(f *follower) {
	for _, v := range f.last.visits {
		t.built[f.Files.RealPath(v.Source.Describe().Folder)] = true
		if v.from.parent == nil || v.IsCostly {
			continue
		}
		for _, folder := range upwards(filepath.Dir(f.Files.RealPath(v.from.Locate(nil).File))) {
			if workspace.Contains(folder, f.group.home) {
				break
			}
			t.picked[folder] = true
		}
	}
}

// holds never takes a cluster's own folder. An overlay beside those that are picked may be another cluster's start.
func (t territory) holds(g *group) bool {
	isOutside := func(e entry) bool {
		return !slices.ContainsFunc(upwards(filepath.Dir(e.Path)), func(folder string) bool {
			return t.built[folder] || t.picked[folder] && e.Source == nil
		})
	}
	return !g.isCluster && !slices.ContainsFunc(g.entries, isOutside)
}

func (f *follower) reportLeftOut(report func(reached, render.Problem)) {
	const message = "its surroundings are deployed without it, so it is checked without a parent's patches and variables"
	for _, r := range f.last.objects {
		if r.parent == nil && f.toolOf(r.ID) != nil {
			report(r, r.Locate(nil).Problem(finding.UnusedFile, message, ""))
		}
	}
}
