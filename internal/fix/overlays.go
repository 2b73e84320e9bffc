package fix

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"

	"github.com/trellis/trellis/internal/load/find"

	"github.com/trellis/trellis/internal/load"
	"github.com/trellis/trellis/internal/load/kustomize"
	"github.com/trellis/trellis/internal/load/workspace"
)

// overlays finds those that use the files to edit, inside the run's paths or not.
type overlays struct {
	files *workspace.Workspace
	// marked says which bases are overlays too. It excludes nothing, since an excluded overlay can break as well.
	marked find.Options
	// names holds the first name of each file, by its real path.
	names map[string]string
	// searched are the files whose users have been looked for, and folders the real paths of those users.
	searched, folders map[string]bool
}

func newOverlays(files *workspace.Workspace, marked find.Options) *overlays {
	return &overlays{
		files: files, marked: marked,
		names: map[string]string{}, searched: map[string]bool{}, folders: map[string]bool{},
	}
}

// nameOf returns one name for a file that overlays reach by several.
func (o *overlays) nameOf(file string) string {
	path := o.files.RealPath(file)
	if o.names[path] == "" {
		o.names[path] = file
	}
	return o.names[path]
}

// using returns the overlays that use a file of these fixes or of earlier ones, named from the current folder.
func (o *overlays) using(fixes []offer) ([]kustomize.Overlay, error) {
	selection := load.Selection{Options: o.marked}
	for _, fix := range fixes {
		// The search does not find a base that the run builds alone, or an overlay that git ignores.
		for _, folder := range fix.finding.Via {
			o.folders[o.files.RealPath(folder)] = true
		}
		if !o.searched[fix.file] {
			o.searched[fix.file] = true
			selection.Paths = append(selection.Paths, fix.file)
			selection.Context = append(selection.Context, cmp.Or(o.files.GitRoot(o.files.RealPath(fix.file)), "."))
		}
	}
	inputs, err := load.Find(o.files, selection)
	if err != nil {
		return nil, err
	}
	for _, source := range inputs.Apart {
		if _, isOverlay := source.Renderer.(kustomize.Overlay); isOverlay {
			o.folders[o.files.RealPath(source.Name)] = true
		}
	}
	var found []kustomize.Overlay
	here := o.files.RealPath(".")
	for _, folder := range slices.Sorted(maps.Keys(o.folders)) {
		if relative, err := filepath.Rel(here, folder); err == nil {
			folder = relative
		}
		found = append(found, kustomize.Overlay(folder))
	}
	return found, nil
}
