package kustomize

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/kustomize/kustomization"
	"github.com/trellis/trellis/internal/load/render"
	"github.com/trellis/trellis/internal/load/workspace"
)

// open takes the file or folder that a step names.
func (p *plan) open(v visit, step kustomization.Step) bool {
	f, named, at := v.folder, step.Path(), v.from.origin(step.Node)
	if named == "" {
		return true
	}
	if kustomization.IsRemote(p.workspace, f.path, named) {
		return p.openRemote(v, step)
	}
	if p.escapes(f, named) {
		return p.refuse(leavesRepository(at))
	}
	path, err := kustomization.Resolve(p.workspace, f.path, named)
	var info fs.FileInfo
	if err == nil {
		info, err = p.workspace.Stat(path)
	}
	mayBeFolder := step.MayBeFolder()
	if mayBeFolder && kustomization.LooksRemote(named) {
		// Kustomize would try to clone it.
		p.replaced[step.Node] = "./" + named
	}
	switch {
	case errors.Is(err, fs.ErrNotExist) && f.fetched == nil && p.target.IsGenerated != nil &&
		p.target.IsGenerated(filepath.Join(f.path, named)):
		message := fmt.Sprintf("%q is not there, and git ignores it, so it is made when the overlay is deployed", named)
		return p.refuse(at.OutOfReach(message, "make the file before the check"))
	case errors.Is(err, fs.ErrNotExist):
		const help = "correct the path, which starts at the kustomization's folder"
		return p.refuse(at.Failure(fmt.Sprintf("%q does not exist", named), help))
	case err != nil:
		return p.refuse(at.Failure(fmt.Sprintf("%q cannot be read: %s", named, workspace.Cause(err)), "make it readable"))
	case p.withheld(f, path, info.IsDir()) != "":
		message := fmt.Sprintf("%q %s", named, p.withheld(f, path, info.IsDir()))
		return p.refuse(at.Failure(message, "move it to where the source has it"))
	case info.IsDir() && mayBeFolder:
		return p.openFolder(&folder{location: p.locationOf(f, named, path), parent: f, entry: v.entry}, step, at)
	case !info.Mode().IsRegular():
		return p.refuse(at.Failure(fmt.Sprintf("%q is not a regular file", named), "name a file"))
	}
	if !workspace.Contains(f.path, path) && !p.isUnrestricted() {
		p.noteName(p.locationOf(f, named, path))
		message := fmt.Sprintf("%q lies outside the kustomization's folder, so kustomize refuses it", named)
		return p.refuse(at.Failure(message, "move the file, or give its folder a kustomization and include that"))
	}
	return p.openFile(v, step, p.locationOf(f, named, path))
}

func (p *plan) openFile(v visit, step kustomization.Step, file location) bool {
	p.used[file.path] = true
	if step.Action != kustomization.Input && step.Action != kustomization.EnvFile {
		parsed := p.read(file)
		from := source{file: cmp.Or(p.names[file.path], file.name), fetched: file.fetched}
		return parsed != nil && p.take(v, step, parsed, from)
	}
	if info, err := p.workspace.Stat(file.path); err == nil && info.Size() > tree.MaxBytes {
		named := step.Path()
		if file.fetched != nil {
			named = file.shown()
		}
		message := fmt.Sprintf("%q is larger than the limit of %d MiB", named, tree.MaxBytes>>20)
		problem := v.from.origin(step.Node).Failure(message, "")
		problem.Rule = finding.Limit
		return p.refuse(problem)
	}
	p.noteName(file)
	p.inputs[file.path] = true
	p.inputSteps = append(p.inputSteps, inputStep{v.folder, step, file.path})
	return step.Action != kustomization.EnvFile || p.readEnvFile(file)
}

// inputStep is one by which a generator reads the file with this real path.
type inputStep struct {
	folder *folder
	step   kustomization.Step
	path   string
}

// separateInputs gives a generator its own copy of a file that also steers Kustomize, which must see that one vetted.
func (p *plan) separateInputs() {
	texts := map[string][]byte{}
	for _, input := range p.inputSteps {
		if parsed := p.files[input.path]; parsed == nil || !parsed.steers {
			continue
		}
		if texts[input.path] == nil {
			texts[input.path], _ = vettedFiles{plan: p}.ReadFile(input.path) // It has been read before.
		}
		delete(p.given, input.path)
		delete(p.inputs, input.path)
		name := p.rename(input.folder, input.step)
		delete(p.links, name)
		p.given[name] = texts[input.path]
	}
}

func (p *plan) openFolder(inner *folder, step kustomization.Step, at render.Origin) bool {
	if step.Action == kustomization.Resource {
		inner.pluginsOf = inner.parent.pluginsOf
		return p.include(inner, at)
	}
	// Its patches may turn any configuration into a strategic merge.
	p.usesSchema = true
	inner.pluginsOf = inner.parent
	before := len(p.visited)
	if !p.include(inner, at) {
		return false
	}
	if changesObjects(p.visited[before:]) {
		p.pluginFolders = append(p.pluginFolders, pluginFolder{inner, step.Node})
	}
	return true
}

// escapes reports whether a fetched kustomization names something outside its repository, there or not.
func (p *plan) escapes(f *folder, named string) bool {
	path := filepath.Join(f.path, named)
	if p.isAssembled(f.path) {
		return filepath.IsAbs(named) || !p.isAssembled(p.workspace.RealPath(path))
	}
	return f.fetched != nil && (filepath.IsAbs(named) || !f.fetched.Holds(p.workspace.RealPath(path)))
}

func (p *plan) locationOf(f *folder, named, path string) location {
	if p.isAssembled(path) {
		return p.original(path)
	}
	if f.fetched != nil {
		return location{name: path, path: path, fetched: f.fetched}
	}
	return location{name: p.nameOf(f, named, path), path: path}
}

// nameOf spells a path from the folder's name, unless links would make that spelling lead elsewhere.
func (p *plan) nameOf(f *folder, named, path string) string {
	name := filepath.Join(f.name, named)
	if !filepath.IsAbs(named) && !strings.Contains(named, "..") {
		return name
	}
	if reached, _ := p.workspace.Resolve(name); reached == path {
		return name
	}
	if relative, err := filepath.Rel(p.workspace.Abs("."), path); err == nil && !filepath.IsAbs(f.name) {
		return relative
	}
	return path
}
