package gitops

import (
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/trellis/trellis/internal/load/workspace"
)

// Repository is the one that is checked, as a cluster's tool sees it.
type Repository struct {
	Files *workspace.Workspace
	// Root is the folder at which the paths in objects start, as a name from the current folder.
	Root string
	// Addresses are those of its git remotes.
	Addresses []string
	// Own and Foreign are what the settings say is this repository, and is not: URLs, and the names of Flux's sources.
	Own, Foreign []string
	// Home is the folder in which the cluster's first objects were found.
	Home string

	// top is the root of the git repository, which may be above Root.
	top string
	// realPaths, if set, keeps those of the paths that objects give, with "" for a missing one.
	realPaths *sync.Map
}

// Path returns the name of a file or folder as an object gives it. It cannot lead out of the root.
func (r *Repository) Path(written string) string {
	return filepath.Join(r.Root, filepath.Join("/", filepath.FromSlash(written)))
}

// SeenBy returns the repository as a source has it from which these paths are deployed. A cluster may get a folder as
// an artifact, and the same folder by its full path from git.
func (r *Repository) SeenBy(paths []string) *Repository {
	whole := *r
	whole.Root = r.top
	leadsToRoot := func(path string) bool {
		return whole.Has(path) && workspace.Contains(r.resolve(r.Root), r.resolve(whole.Path(path)))
	}
	if r.top == "" || r.top == r.Root || slices.ContainsFunc(paths, r.Has) || !slices.ContainsFunc(paths, leadsToRoot) {
		return r
	}
	return &whole
}

// Has reports whether the path that an object gives exists.
func (r *Repository) Has(written string) bool {
	return r.resolve(r.Path(written)) != ""
}

func (r *Repository) resolve(name string) string {
	if r.realPaths != nil {
		if path, isKept := r.realPaths.Load(name); isKept {
			return path.(string)
		}
	}
	path, err := r.Files.Resolve(name)
	if err != nil {
		path = ""
	}
	if r.realPaths != nil {
		r.realPaths.Store(name, path)
	}
	return path
}

// Ownership says whether a source is the repository that is checked.
type Ownership uint8

// The answers.
const (
	Foreign Ownership = iota
	// Likely is a guess from the paths. A path that is missing may then be no fault.
	Likely
	Certain
)

// Owns judges a source by its URL and its name, either of which may be empty, and by all the paths that the cluster
// deploys from it. A clone's remote is often a fork or a mirror, so an unknown URL decides nothing.
func (r *Repository) Owns(address, name string, paths []string) Ownership {
	isNamed := func(setting string) bool { return setting == name || IsSameAddress(setting, address) }
	switch {
	case slices.ContainsFunc(r.Foreign, isNamed):
		return Foreign
	case slices.ContainsFunc(r.Own, isNamed), slices.ContainsFunc(r.Addresses, isNamed):
		return Certain
	}
	// Every repository has a root, and many have folders of these names.
	tellsNothing := func(path string) bool {
		return slices.Contains([]string{"/", "/deploy", "/config", "/manifests", "/kustomize", "/charts", "/k8s"},
			filepath.ToSlash(filepath.Join("/", path)))
	}
	present, missing := 0, 0
	for _, path := range slices.Compact(slices.Sorted(slices.Values(paths))) {
		switch home := r.resolve(r.Home); {
		case !r.Has(path):
			missing++
		case path != "" && filepath.Join("/", path) != "/" && leadsToEntry(r.resolve(r.Path(path)), home):
			// The cluster deploys its own entry point from there.
			return Certain
		case !tellsNothing(path) || len(r.Addresses) == 0:
			present++
		}
	}
	const manyPaths = 3
	switch {
	case present >= manyPaths && present > manyPaths*missing:
		return Certain
	case present > 0 && present >= missing:
		return Likely
	}
	return Foreign
}

// leadsToEntry reports whether a deployed folder holds a cluster's home, or is a part of one under clusters.
func leadsToEntry(folder, home string) bool {
	return workspace.Contains(folder, home) ||
		filepath.Base(filepath.Dir(home)) == "clusters" && workspace.Contains(home, folder)
}

var scpAddress = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:[^@/]+@)?([^:/]+):([^/].*)$`)
})

// IsSameAddress reports whether two URLs lead to one repository, whatever their protocol, user and port.
func IsSameAddress(a, b string) bool {
	plain := func(address string) string {
		address = scpAddress().ReplaceAllString(address, "ssh://$1/$2")
		parsed, err := url.Parse(address)
		if err != nil || parsed.Host == "" {
			return ""
		}
		return strings.ToLower(parsed.Hostname() + strings.TrimSuffix(strings.TrimSuffix(parsed.Path, "/"), ".git"))
	}
	return plain(a) != "" && plain(a) == plain(b)
}
