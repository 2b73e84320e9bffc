package kustomize

import (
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
		return p.refuse(remote(at))
	}
	path, err := kustomization.Resolve(p.workspace, f.path, named)
	var info fs.FileInfo
	if err == nil {
		info, err = p.workspace.Stat(path)
	}
	mayBeFolder := step.Action == kustomization.Resource || step.Action == kustomization.PluginFile
	if mayBeFolder && kustomization.LooksRemote(named) {
		// Kustomize would try to clone it.
		p.replaced[step.Node] = "./" + named
	}
	switch {
	case errors.Is(err, fs.ErrNotExist) && p.target.IsGenerated != nil &&
		p.target.IsGenerated(filepath.Join(f.path, named)):
		message := fmt.Sprintf("%q is not there, and git ignores it, so it is made when the overlay is deployed", named)
		return p.refuse(at.OutOfReach(message, "make the file before the check"))
	case errors.Is(err, fs.ErrNotExist):
		const help = "correct the path, which starts at the kustomization's folder"
		return p.refuse(at.Failure(fmt.Sprintf("%q does not exist", named), help))
	case err != nil:
		return p.refuse(at.Failure(fmt.Sprintf("%q cannot be read: %s", named, workspace.Cause(err)), "make it readable"))
	case info.IsDir() && mayBeFolder:
		return p.openFolder(&folder{name: p.nameOf(f, named, path), path: path, parent: f, entry: v.entry}, step, at)
	case !info.Mode().IsRegular():
		return p.refuse(at.Failure(fmt.Sprintf("%q is not a regular file", named), "name a file"))
	}
	if !workspace.Contains(f.path, path) {
		p.names[path] = p.nameOf(f, named, path)
		message := fmt.Sprintf("%q lies outside the kustomization's folder, so kustomize refuses it", named)
		return p.refuse(at.Failure(message, "move the file, or give its folder a kustomization and include that"))
	}
	p.used[path] = true
	if step.Action != kustomization.Input && step.Action != kustomization.EnvFile {
		parsed := p.read(p.nameOf(f, named, path), path)
		return parsed != nil && p.take(v, step, parsed, source{file: p.names[path]})
	}
	if info.Size() > tree.MaxBytes {
		problem := at.Failure(fmt.Sprintf("%q is larger than the limit of %d MiB", named, tree.MaxBytes>>20), "")
		problem.Rule = finding.Limit
		return p.refuse(problem)
	}
	p.names[path] = p.nameOf(f, named, path)
	p.inputs[path] = true
	if step.Action == kustomization.EnvFile {
		p.readEnvFile(p.names[path], path)
	}
	return true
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

// remote leaves the address out, since it may hold a token.
func remote(at render.Origin) render.Problem {
	const help = "copy it into the repository (kustomize localize does), or " + helpRenderFirst
	return at.OutOfReach("the path is remote, and nothing is ever downloaded", help)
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
