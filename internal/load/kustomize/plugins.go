package kustomize

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/kustomize/kustomization"
)

// localConfig is the annotation that keeps an object out of a build's result.
const localConfig = "config.kubernetes.io/local-config"

// pluginFolder is a kustomization whose objects configure plugins, and which changes them on the way.
type pluginFolder struct {
	folder *folder
	// entry is what names it.
	entry *tree.Node
}

// changesObjects reports whether one of the folders does more than list resources.
func changesObjects(folders []*folder) bool {
	return slices.ContainsFunc(folders, func(f *folder) bool {
		root := f.source.doc.Root
		return root.Is(tree.Map) && len(root.Without("apiVersion", "kind", "metadata", "resources").Children) > 0
	})
}

// buildPlugins builds such folders ahead, vets the results and gives Kustomize those. A patch could otherwise write
// a remote path into a configuration.
func (p *plan) buildPlugins() error {
	for i, plugins := range p.pluginFolders {
		owner := plugins.folder.pluginsOf
		resources, err := p.build(plugins.folder)
		if err != nil {
			return err
		}
		text := []byte{}
		for _, built := range resources {
			doc, err := parseBuilt(built)
			if err != nil {
				return err
			}
			if p.vetPlugin(owner, plugins.folder, doc.Root) {
				text = fmt.Appendf(text, "---\n%s\n", doc.Root.JSON())
			} else {
				p.gaps = append(p.gaps, p.changeGap(owner))
			}
		}
		name := fmt.Sprintf(".trellis-plugins-%d.yaml", i)
		p.given[filepath.Join(owner.path, name)] = text
		p.replaced[plugins.entry] = name
	}
	return nil
}

func (p *plan) vetPlugin(owner, from *folder, config *tree.Node) bool {
	for _, step := range kustomization.PluginSteps(config) {
		switch named := step.Path(); {
		case step.Action == kustomization.Program || step.Action == kustomization.HelmChart:
			const message = "a patch turns a plugin into a program, and none is ever run"
			return p.refuse(from.start.OutOfReach(message, helpRenderFirst))
		case kustomization.IsRemote(p.workspace, owner.path, named):
			const message = "a patch writes a remote path into a plugin's configuration, and that is never fetched"
			return p.refuse(from.start.OutOfReach(message, helpRenderFirst))
		case named != "":
			path, err := kustomization.Resolve(p.workspace, owner.path, named)
			if err == nil && !p.used[path] && (owner.fetched == nil || owner.fetched.Holds(path)) && p.workspace.IsFile(path) {
				p.inputs[path] = true
			}
		}
	}
	return true
}
