package kustomization

import (
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/render"
	"github.com/trellis/trellis/internal/load/workspace"
)

// Use is a file or a folder that a kustomization names, and what it does with it.
type Use struct {
	// Path is the real one.
	Path   string
	Action Action
	// IsRemote marks a use of something that has to be fetched, and so has no path.
	IsRemote bool
}

// Uses returns the files and folders that the kustomization in the real folder dir names, itself
// or through its plugins' configurations. It leaves out what is missing, which rendering reports.
func Uses(files *workspace.Workspace, dir string, root *tree.Node) []Use {
	u := uses{files: files, dir: dir, root: root, opened: map[string]bool{}}
	u.add(Steps(root))
	return u.paths
}

type uses struct {
	files  *workspace.Workspace
	dir    string
	root   *tree.Node
	paths  []Use
	opened map[string]bool
}

func (u *uses) add(steps []Step) {
	for _, step := range steps {
		if step.Action == InlinePlugin {
			docs, _ := tree.ParseAll([]byte(step.Node.Text))
			u.addPlugins(docs)
		}
		if path := u.local(u.dir, step); path != "" {
			u.paths = append(u.paths, Use{Path: path, Action: step.Action})
			if step.Action == PluginFile {
				u.openPlugins(path)
			}
		} else if LooksRemote(step.Path()) || step.Action == HelmChart && step.Node.Get("repo").IsSet() {
			u.paths = append(u.paths, Use{Action: step.Action, IsRemote: true})
		}
	}
}

// openPlugins reads a file of configurations, or those that a folder's kustomization lists.
func (u *uses) openPlugins(path string) {
	if u.opened[path] {
		return
	}
	u.opened[path] = true
	file := In(u.files, path)
	if file == "" {
		docs, _ := render.Parse(u.files, path)
		u.addPlugins(docs)
		return
	}
	docs, _ := render.Parse(u.files, file)
	for _, step := range Steps(render.First(docs).Root) {
		if inner := u.local(path, step); inner != "" && step.Action == Resource {
			u.openPlugins(inner)
		}
	}
}

func (u *uses) addPlugins(docs []*tree.Document) {
	for _, doc := range docs {
		for _, config := range Objects(doc.Root) {
			u.add(PluginSteps(config))
		}
	}
}

func (u *uses) local(dir string, step Step) string {
	if step.Action == HelmChart {
		return ChartOf(u.files, dir, u.root, step.Node)
	}
	if step.Path() == "" || IsRemote(u.files, dir, step.Path()) {
		return ""
	}
	path, _ := Resolve(u.files, dir, step.Path())
	return path
}
