package find

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/tree"

	"github.com/trellis/trellis/internal/load/helm"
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
	// used holds the files of all kustomizations, and usedFolders the folders that those stand in.
	used, usedFolders map[string]bool
}

type node struct {
	name     string
	files    []string
	includes []*node
	// fetches says that it names something remote, and charts are the folders of those that it inflates.
	fetches   bool
	charts    []string
	component bool
	broken    bool
	deployed  bool
	reached   bool
	overlay   bool
}

func newGraph(files *workspace.Workspace, isDeployed func(dir string) bool, groups ...[]place) *graph {
	g := &graph{workspace: files, nodes: map[string]*node{}, used: map[string]bool{}, usedFolders: map[string]bool{}}
	for _, file := range slices.Concat(groups...) {
		if n := g.load(filepath.Dir(file.path), file.path); n != nil && n.name == "" {
			n.name = filepath.Dir(file.name)
			n.deployed = !n.component && isDeployed(filepath.Dir(file.path))
			g.candidates = append(g.candidates, n)
		}
	}
	// Each is an overlay until another reaches it. That leaves one of a cycle, whose rendering reports it.
	// A component that is still unreached after that is rendered alone.
	for _, component := range []bool{false, true} {
		for _, n := range g.candidates {
			if !n.reached && n.component == component {
				n.reach()
				n.overlay = true
			}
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
	// Kustomize no longer takes bare paths under patches.
	isBare := func(patch tree.Node) bool { return patch.Kind == tree.String }
	n.broken = n.broken || slices.ContainsFunc(root.Get("patches").Items(), isBare)
	g.nodes[dir] = n
	if target, err := g.workspace.Resolve(file); err == nil && target != file {
		n.files = append(n.files, target)
	}
	for _, use := range kustomization.Uses(g.workspace, dir, root) {
		path := use.Path
		if use.IsRemote {
			n.fetches = true
			continue
		}
		if use.Action == kustomization.HelmChart {
			n.charts = append(n.charts, path)
		}
		if inner := kustomization.In(g.workspace, path); inner == "" || use.Action == kustomization.HelmChart {
			n.files = append(n.files, path)
		} else if included := g.load(path, inner); included != nil {
			n.includes = append(n.includes, included)
		}
	}
	for _, path := range n.files {
		g.used[path] = true
		g.usedFolders[filepath.Dir(path)] = true
	}
	return n
}

func (n *node) reach() {
	n.overlay = n.deployed
	if n.reached {
		return
	}
	n.reached = true
	for _, included := range n.includes {
		included.reach()
	}
}

// sources lists the files at any depth.
func (n *node) sources() (paths []string) {
	n.uses(func(path string) bool {
		paths = append(paths, path)
		return false
	}, map[*node]bool{})
	return paths
}

// mayFetch reports whether anything at any depth may come from a fetched source.
func (g *graph) mayFetch(n *node, seen map[*node]bool) bool {
	if seen[n] {
		return false
	}
	seen[n] = true
	return n.fetches || slices.ContainsFunc(n.charts, func(dir string) bool { return helm.MayFetch(g.workspace, dir) }) ||
		slices.ContainsFunc(n.includes, func(included *node) bool { return g.mayFetch(included, seen) })
}

func (n *node) uses(wanted func(path string) bool, seen map[*node]bool) bool {
	if seen[n] {
		return false
	}
	seen[n] = true
	return slices.ContainsFunc(n.files, wanted) ||
		slices.ContainsFunc(n.includes, func(included *node) bool { return included.uses(wanted, seen) })
}

// standingOf places a file that no kustomization uses.
func (g *graph) standingOf(w *walker, file place) Standing {
	standing := Standing{InChart: w.inChart[file.path]}
	home := filepath.Dir(file.path)
	for dir := home; len(g.nodes) > 0 && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if n := g.nodes[dir]; n != nil {
			standing.Kustomization = w.beside(file, n.files[0]).name
			standing.MayBeUsed = n.broken
			standing.Unused = !n.broken && g.usedFolders[home]
			break
		}
	}
	return standing
}
