package find

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/load/render"
	"github.com/trellis/trellis/internal/load/workspace"

	"github.com/trellis/trellis/internal/load/kustomize/kustomization"
)

// graph links kustomizations to the files and the other kustomizations that they use.
type graph struct {
	workspace *workspace.Workspace
	// nodes are keyed by real folder. One that holds no kustomization has nil.
	nodes map[string]*node
	// candidates are those that were walked to, in that order.
	candidates []*node
	// used holds the files of all kustomizations, and rendered those of the ones that an overlay reaches.
	used, rendered map[string]bool
}

type node struct {
	name      string
	files     []string
	includes  []*node
	component bool
	broken    bool
	reached   bool
	overlay   bool
}

func newGraph(files *workspace.Workspace, groups ...[]place) *graph {
	g := &graph{workspace: files, nodes: map[string]*node{}, used: map[string]bool{}, rendered: map[string]bool{}}
	for _, file := range slices.Concat(groups...) {
		if n := g.load(filepath.Dir(file.path), file.path); n != nil && n.name == "" {
			n.name = filepath.Dir(file.name)
			g.candidates = append(g.candidates, n)
		}
	}
	// Each is an overlay until another reaches it. That leaves one of a cycle, whose rendering reports it.
	for _, n := range g.candidates {
		if !n.reached && !n.component {
			g.reach(n)
			n.overlay = true
		}
	}
	return g
}

func (g *graph) load(dir, file string) *node {
	if n, known := g.nodes[dir]; known {
		return n
	}
	docs, err := render.Parse(g.workspace, file)
	root := render.First(docs).Root
	if strings.HasPrefix(root.Get("apiVersion").Str(), "kustomize.toolkit.fluxcd.io/") {
		// Flux's object of the same name is a plain manifest.
		g.nodes[dir] = nil
		return nil
	}
	n := &node{files: []string{file}, component: root.Get("kind").Str() == "Component", broken: err != nil}
	g.nodes[dir] = n
	if target, err := g.workspace.Resolve(file); err == nil && target != file {
		n.files = append(n.files, target)
	}
	for _, use := range kustomization.Uses(g.workspace, dir, root) {
		path := use.Path
		if inner := kustomization.In(g.workspace, path); inner == "" {
			n.files = append(n.files, path)
		} else if included := g.load(path, inner); included != nil {
			n.includes = append(n.includes, included)
		}
	}
	for _, path := range n.files {
		g.used[path] = true
	}
	return n
}

func (g *graph) reach(n *node) {
	n.overlay = false
	if n.reached {
		return
	}
	n.reached = true
	for _, path := range n.files {
		g.rendered[path] = true
	}
	for _, included := range n.includes {
		g.reach(included)
	}
}

// overlaysUsing returns the names of the overlays that use, at any depth, a file that is wanted.
func (g *graph) overlaysUsing(wanted func(path string) bool) []string {
	var names []string
	for _, n := range g.candidates {
		if n.overlay && n.uses(wanted, map[*node]bool{}) {
			names = append(names, n.name)
		}
	}
	slices.Sort(names)
	return names
}

func (n *node) uses(wanted func(path string) bool, seen map[*node]bool) bool {
	if seen[n] {
		return false
	}
	seen[n] = true
	return slices.ContainsFunc(n.files, wanted) ||
		slices.ContainsFunc(n.includes, func(included *node) bool { return included.uses(wanted, seen) })
}

// whyUnread returns the reason that a file is neither rendered nor plain, or "".
func (g *graph) whyUnread(path string) string {
	if g.used[path] {
		if g.rendered[path] {
			return ""
		}
		return "part of a Kustomize component that no overlay includes"
	}
	if n := g.nodes[filepath.Dir(path)]; n != nil && n.broken {
		return "may be a patch of the kustomization beside it, which cannot be read"
	}
	return ""
}
