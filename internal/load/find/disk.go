package find

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/trellis/trellis/internal/load/render/kustomization"
)

const chartFile = "Chart.yaml"

// place is a file or folder. Its name is for the user, and its path is absolute and free of links.
type place struct {
	name, path string
}

func (p place) child(name string) place {
	return place{filepath.Join(p.name, name), filepath.Join(p.path, name)}
}

// disk answers questions about paths and the folders above them.
type disk struct {
	cwd, base string
	exclude   []string
	folders   map[string]*folder
}

// folder is what a path's surroundings hold. The chain of parents ends at the repository's root.
type folder struct {
	path          string
	parent        *folder
	repository    bool
	chart         bool
	kustomization string
}

func newDisk(opts Options) (*disk, error) {
	cwd, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	d := &disk{folders: map[string]*folder{}}
	d.cwd = d.resolve(cwd).path
	d.base = d.resolve(opts.Base).path
	for _, glob := range opts.Exclude {
		if !doublestar.ValidatePattern(glob) {
			return nil, fmt.Errorf("exclude: %q is not a valid glob", glob)
		}
		d.exclude = append(d.exclude, strings.TrimPrefix(path.Clean(glob), "/"))
	}
	return d, nil
}

func (d *disk) absolute(name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(d.cwd, name)
}

// resolve follows links. What has no path of its own, such as a shell's pipe, stands for itself.
func (d *disk) resolve(name string) place {
	resolved, err := filepath.EvalSymlinks(name)
	if err != nil {
		resolved = name
	}
	return place{name, d.absolute(resolved)}
}

// beside names a path that was reached from another: absolute if that one is, or else from the current folder.
func (d *disk) beside(from place, path string) place {
	if path == from.path {
		return place{filepath.Clean(from.name), path}
	}
	if name, err := filepath.Rel(d.cwd, path); err == nil && !filepath.IsAbs(from.name) {
		return place{name, path}
	}
	return place{path, path}
}

func (d *disk) folder(path string) *folder {
	if known := d.folders[path]; known != nil {
		return known
	}
	f := &folder{path: path, kustomization: kustomization.In(path)}
	_, err := os.Lstat(filepath.Join(path, ".git"))
	f.repository = err == nil
	info, err := os.Stat(filepath.Join(path, chartFile))
	f.chart = err == nil && !info.IsDir()
	if above := filepath.Dir(path); above != path && !f.repository {
		f.parent = d.folder(above)
	}
	d.folders[path] = f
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
func (d *disk) excludes(p place) bool {
	if len(d.exclude) == 0 {
		return false
	}
	named := d.absolute(p.name)
	return d.matches(p.path) || named != p.path && d.matches(named)
}

// matches tries the globs on an absolute path and on the folders that lead to it from the base.
func (d *disk) matches(absolute string) bool {
	relative, err := filepath.Rel(d.base, absolute)
	if err != nil {
		return false
	}
	for at := filepath.ToSlash(relative); at != "." && path.Base(at) != ".."; at = path.Dir(at) {
		for _, glob := range d.exclude {
			if doublestar.MatchUnvalidated(glob, at) {
				return true
			}
		}
	}
	return false
}

// contains reports whether a path is the folder or lies under it.
func contains(dir, path string) bool {
	rest, found := strings.CutPrefix(path, strings.TrimSuffix(dir, string(filepath.Separator)))
	return found && (rest == "" || rest[0] == filepath.Separator)
}
