package find

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/load/workspace"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/trellis/trellis/internal/load/kustomize/kustomization"
)

const chartFile = "Chart.yaml"

// place is a file or folder. Its name is for the user, and its path is absolute and free of links.
type place struct {
	name, path string
}

func (p place) child(name string) place {
	return place{filepath.Join(p.name, name), filepath.Join(p.path, name)}
}

// survey answers questions about paths and the folders above them.
type survey struct {
	workspace         *workspace.Workspace
	cwd, base         string
	exclude, overlays []string
	tracked           func(root string) []string
	ignoresNothing    bool
	// kept has, for each repository, the ignored files that git tracks and the folders above them.
	kept    map[string]map[string]bool
	folders map[string]*folder
}

// folder is what a path's surroundings hold. The chain of parents ends at the repository's root.
type folder struct {
	path          string
	parent        *folder
	repository    bool
	chart         bool
	kustomization string
}

func newSurvey(files *workspace.Workspace, opts Options) (*survey, error) {
	s := &survey{workspace: files, cwd: files.Abs("."), folders: map[string]*folder{}}
	s.base = s.resolve(opts.Base).path
	s.overlays = opts.Overlays
	s.tracked = opts.Tracked
	s.ignoresNothing = opts.IgnoresNothing
	s.kept = map[string]map[string]bool{}
	for _, glob := range opts.Exclude {
		if !doublestar.ValidatePattern(glob) {
			return nil, fmt.Errorf("exclude: %q is not a valid glob", glob)
		}
		s.exclude = append(s.exclude, strings.TrimPrefix(path.Clean(glob), "/"))
	}
	return s, nil
}

// resolve follows links. What has no path of its own, such as a shell's pipe, stands for itself.
func (s *survey) resolve(name string) place {
	return place{name, s.workspace.RealPath(name)}
}

// beside names a path that was reached from another: absolute if that one is, or else from the current folder.
func (s *survey) beside(from place, path string) place {
	if path == from.path {
		return place{filepath.Clean(from.name), path}
	}
	if name, err := filepath.Rel(s.cwd, path); err == nil && !filepath.IsAbs(from.name) {
		return place{name, path}
	}
	return place{path, path}
}

func (s *survey) folder(path string) *folder {
	if known := s.folders[path]; known != nil {
		return known
	}
	f := &folder{path: path, kustomization: kustomization.In(s.workspace, path)}
	_, err := s.workspace.Lstat(filepath.Join(path, ".git"))
	f.repository = err == nil
	info, err := s.workspace.Stat(filepath.Join(path, chartFile))
	f.chart = err == nil && !info.IsDir()
	if above := filepath.Dir(path); above != path && !f.repository {
		f.parent = s.folder(above)
	}
	s.folders[path] = f
	return f
}

// enclosingChart returns the nearest chart that is not a subchart, or nil.
func (f *folder) enclosingChart() *folder {
	var chart *folder
	for ; f != nil; f = f.parent {
		if chart == nil && f.chart {
			chart = f
		}
		if f.parent != nil && f.parent.chart && isChartPart(filepath.Base(f.path)) {
			chart = f.parent
		}
	}
	return chart
}

// isChartPart reports whether Helm reads everything in a chart's folder of this name.
func isChartPart(name string) bool {
	return name == "charts" || name == "templates" || name == "crds"
}

// excludes reports whether a glob matches the place, by its name or its path.
func (s *survey) excludes(p place) bool {
	if len(s.exclude) == 0 {
		return false
	}
	named := s.workspace.Abs(p.name)
	return s.matches(p.path) || named != p.path && s.matches(named)
}

// matches tries the globs on an absolute path and on the folders that lead to it from the base.
func (s *survey) matches(absolute string) bool {
	relative, err := filepath.Rel(s.base, absolute)
	if err != nil {
		return false
	}
	for at := filepath.ToSlash(relative); at != "." && path.Base(at) != ".."; at = path.Dir(at) {
		for _, glob := range s.exclude {
			if doublestar.MatchUnvalidated(glob, at) {
				return true
			}
		}
	}
	return false
}

// isDeployed reports whether the settings mark a real folder as an overlay.
func (s *survey) isDeployed(dir string) bool {
	relative, _ := filepath.Rel(s.base, dir) // No glob matches a folder that has no path from there.
	return slices.ContainsFunc(s.overlays, func(glob string) bool {
		return doublestar.MatchUnvalidated(strings.TrimPrefix(path.Clean(glob), "/"), filepath.ToSlash(relative))
	})
}
