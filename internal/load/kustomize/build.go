package kustomize

import (
	"cmp"
	"context"
	"path/filepath"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/kustomize/kustomization"
	"github.com/trellis/trellis/internal/load/render"
	"github.com/trellis/trellis/internal/load/workspace"
)

// Build is a folder as a deployment tool builds it: with a kustomization that the tool has edited or generated.
type Build struct {
	// Dir is the folder. It may be empty if there are only Objects.
	Dir string
	// Copy is set if Dir lies in a fetched tree.
	Copy *render.Copy
	// At is what asks for the build. A fault that cannot be traced further stands there.
	At render.Origin
	// IsGenerated makes a new kustomization of the Resources, which are files and folders as seen from Dir.
	IsGenerated bool
	Resources   []string
	// Objects are further resources. They imply IsGenerated.
	Objects []render.Object
	Edits   []Edit

	// Root, if set, is the folder that no path may lead out of.
	Root string
	// Unrestricted lets a kustomization name files outside its own folder.
	Unrestricted bool
	// IsIgnored, if set, reports whether the tool never gets to see the file or folder with this real path.
	IsIgnored func(path string, isDir bool) bool
	// Original is set if the Root was put together from other folders, and says what a real path in it is a copy of.
	Original func(path string) (name string, from *render.Copy)
}

// Describe implements [render.Source].
func (b Build) Describe() render.Description {
	return render.Description{Folder: b.Dir}
}

// Render implements [render.Source]. What cannot be built is left out.
func (b Build) Render(ctx context.Context, target render.Target) render.Unit {
	b.Dir = cmp.Or(b.Dir, ".")
	b.IsGenerated = b.IsGenerated || b.Objects != nil
	if b.Root != "" {
		b.Root = target.Files.RealPath(b.Root)
	}
	known := newSources(target)
	known.request = &b
	if b.Copy != nil {
		known.rootCopies = []*render.Copy{b.Copy}
	}
	unit := known.render(ctx, b.Dir)
	// Alone, its parts would lack what the tool adds to them.
	unit.More = nil
	return unit
}

// startOf returns the root folder of a plan.
func (s *sources) startOf(dir, path string) (*folder, render.Origin) {
	switch b := s.request; {
	case b == nil:
		return &folder{location: location{name: dir, path: path}}, render.StartOf(dir)
	case s.isAssembled(path):
		return &folder{location: s.original(path)}, b.At
	case b.Copy != nil:
		return &folder{location: location{name: path, path: path, fetched: b.Copy}}, b.At
	default:
		return &folder{location: location{name: dir, path: path}}, b.At
	}
}

func (s *sources) isUnrestricted() bool {
	return s.request != nil && s.request.Unrestricted
}

func (s *sources) isAssembled(path string) bool {
	return s.request != nil && s.request.Original != nil && workspace.Contains(s.request.Root, path)
}

func (s *sources) original(path string) location {
	name, from := s.request.Original(path)
	return location{name: name, path: path, fetched: from}
}

// withheld says why the tool does not have what a folder names, or returns "".
func (s *sources) withheld(f *folder, path string, isDir bool) string {
	switch b := s.request; {
	case b == nil || b.Root == "" || !workspace.Contains(b.Root, f.path):
		return ""
	case !workspace.Contains(b.Root, path):
		return "lies outside the source"
	case b.IsIgnored != nil && b.IsIgnored(path, isDir):
		return "is left out of the source by its ignore rules"
	}
	return ""
}

// layOver gives the root folder the kustomization that the tool makes of the written one, which may be nil.
func (p *plan) layOver(f *folder, written *source) {
	if p.edited == nil {
		p.edited = new(p.editedSource(f, written))
	}
	f.source = *p.edited
	name := kustomization.Names()[0]
	if written == nil {
		f.start = p.request.At
	} else {
		name = filepath.Base(kustomization.In(p.workspace, f.path))
	}
	p.inflated[filepath.Join(f.path, name)] = &file{docs: []*tree.Document{f.source.doc}, steers: true}
}

// takeGiven makes resources of the objects in memory.
func (p *plan) takeGiven(f *folder) {
	if f.parent == nil && p.request != nil {
		p.takeRendered(f, p.request.Objects, nil, ".trellis-objects.yaml")
	}
}
