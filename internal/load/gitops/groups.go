package gitops

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/load/workspace"
)

// entry is an input with objects of a tool.
type entry struct {
	*Input
	outline
}

// group is the entries that seem to be for one cluster.
type group struct {
	// home is the real path of the folder or file that holds them.
	home    string
	entries []entry
	// isCluster says that the layout shows all that is in the home to be for this cluster.
	isCluster bool
	// isLeftOut says that the entries lie among what is deployed without them, as after a line of a kustomization is
	// commented out. What would deploy them may patch them too.
	isLeftOut bool
}

// groupsOf returns first those that no other seems to deploy.
func (s *Survey) groupsOf(entries []entry) (groups []*group) {
	byHome := map[string]*group{}
	for _, e := range entries {
		home, isCluster := s.homeOf(e)
		if byHome[home] == nil {
			byHome[home] = &group{home: home, isCluster: isCluster}
		}
		byHome[home].entries = append(byHome[home].entries, e)
	}
	for _, home := range slices.Sorted(maps.Keys(byHome)) {
		groups = append(groups, byHome[home].split()...)
	}
	deployers := map[string][]*group{}
	for _, g := range groups {
		paths := g.paths()
		root := s.rootOf(g.home, paths)
		for _, path := range paths {
			folder := filepath.Join(root, filepath.Join("/", path))
			deployers[folder] = append(deployers[folder], g)
		}
	}
	rank := map[*group]int{}
	for _, g := range groups {
		if !g.isCluster {
			rank[g]++
		}
		// Releases alone are mostly what something else deploys.
		if len(g.paths()) == 0 && !g.isCluster {
			rank[g]++
		}
		for _, folder := range upwards(g.entries[0].Path) {
			if slices.ContainsFunc(deployers[folder], func(other *group) bool { return other != g }) {
				rank[g] += 3
			}
		}
	}
	slices.SortStableFunc(groups, func(a, b *group) int { return cmp.Compare(rank[a], rank[b]) })
	return groups
}

func (g *group) paths() (paths []string) {
	for _, e := range g.entries {
		paths = append(paths, e.paths...)
	}
	return paths
}

// upwards returns a path and all the folders above it.
func upwards(path string) []string {
	all := []string{path}
	for above := filepath.Dir(path); above != path; path, above = above, filepath.Dir(above) {
		all = append(all, above)
	}
	return all
}

// homeOf goes by the layouts of Flux's own guides: a folder that was bootstrapped, or one in a folder of clusters.
func (s *Survey) homeOf(e entry) (home string, isCluster bool) {
	top := s.topOf(e.Path)
	for _, path := range upwards(e.Path) {
		if s.Files.IsFile(filepath.Join(path, "flux-system", "gotk-sync.yaml")) {
			return path, true
		}
		if path == top {
			break
		}
	}
	for _, path := range upwards(e.Path) {
		if path == top {
			break
		}
		if filepath.Base(filepath.Dir(path)) == "clusters" {
			return path, true
		}
	}
	switch {
	case e.Source != nil:
		return e.Path, false
	case len(e.paths) == 0 && !slices.ContainsFunc(e.ids, func(id ID) bool { return id.Kind != "HelmRelease" }):
		// Releases and their sources are often kept in different folders.
		return top, false
	}
	return filepath.Dir(e.Path), false
}

// split parts entries that define the same object, since those are for different clusters.
func (g *group) split() []*group {
	definer := map[ID]*Input{}
	collides := false
	for _, e := range g.entries {
		for _, id := range e.ids {
			collides = collides || definer[id] != nil && definer[id] != e.Input
			definer[id] = e.Input
		}
	}
	if !collides {
		return []*group{g}
	}
	byHome := map[string]*group{}
	for _, e := range g.entries {
		below, _ := filepath.Rel(g.home, e.Path)
		first, _, _ := strings.Cut(below, string(filepath.Separator))
		home := filepath.Join(g.home, first)
		if byHome[home] == nil {
			byHome[home] = &group{home: home, isCluster: g.isCluster && home != e.Path}
		}
		byHome[home].entries = append(byHome[home].entries, e)
	}
	var parts []*group
	for _, home := range slices.Sorted(maps.Keys(byHome)) {
		if home == g.home {
			parts = append(parts, byHome[home])
		} else {
			parts = append(parts, byHome[home].split()...)
		}
	}
	return parts
}

// topOf returns the root of the path's git repository, or else the current folder if that holds it.
func (s *Survey) topOf(path string) string {
	if root := s.Files.GitRoot(path); root != "" {
		return root
	}
	if here := s.Files.RealPath("."); workspace.Contains(here, path) {
		return here
	}
	return upwards(path)[len(upwards(path))-1]
}

// rootOf returns the real folder at which the paths of a home's objects start. That is the top, unless more of them
// exist from a folder below it, as in an example inside another repository.
func (s *Survey) rootOf(home string, paths []string) string {
	count := func(root string) (present int) {
		for _, path := range paths {
			if inner := filepath.Join("/", path); inner != string(filepath.Separator) {
				if _, err := s.Files.Stat(filepath.Join(root, inner)); err == nil {
					present++
				}
			}
		}
		return present
	}
	top := s.topOf(home)
	best, most := top, count(top)
	if best == filepath.Dir(best) && !s.Files.IsFile(home) && top != s.Files.RealPath(".") {
		best = home
	}
	for _, folder := range upwards(home) {
		if most == len(paths) || folder == top && s.Files.GitRoot(top) != "" {
			break
		}
		if present := count(folder); present > most {
			best, most = folder, present
		}
	}
	return best
}
