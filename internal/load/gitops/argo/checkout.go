package argo

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/gitops"
	"github.com/trellis/trellis/internal/load/remote"
	"github.com/trellis/trellis/internal/load/render"
	"github.com/trellis/trellis/internal/load/workspace"
)

const ociScheme = "oci://"

// checkout is the files behind a repoURL. Paths inside it have slashes, and start at its root.
type checkout struct {
	files *workspace.Workspace
	root  string
	// fetched is nil for this repository.
	fetched *render.Copy
	// doubt says why Argo CD may see other files than these.
	doubt string
	// isGuess says that they may be those of another repository altogether.
	isGuess bool
}

// open takes this repository's files, or else a fetched copy. It reports what it cannot have.
func (r *rendering) open(address, revision *tree.Node) (checkout, bool) {
	if r.restsOnUnknown(address) {
		return checkout{}, false
	}
	version := textOf(revision)
	if ownership := r.ownership[address.Str()]; ownership != gitops.Foreign {
		own := checkout{files: r.target.Files, root: r.repository.Root}
		own.isGuess = ownership == gitops.Likely
		if own.isGuess {
			own.doubt = "unless the repoURL is that of another repository"
		} else if !slices.Contains([]string{"", "HEAD", "main", "master"}, strings.TrimPrefix(version, "refs/heads/")) {
			own.doubt = "though the revision that is named may have it"
		}
		return own, true
	}
	if r.restsOnUnknown(revision) {
		return checkout{}, false
	}
	if address.Str() == "" {
		r.leaveOut(address, "a source has no repoURL", "name the repository")
		return checkout{}, false
	}
	source := remoteSource(address.Text, version)
	root, err := r.target.Fetched(source)
	if err != nil {
		const help = render.HelpFetch + ", or list the URL under ownSources if it is that of this repository"
		r.leaveOut(address, "the repository is not rendered: "+err.Error(), help)
		return checkout{}, false
	}
	fetched := &render.Copy{
		Entry: r.of(address), Root: r.target.Files.RealPath(root), Name: remote.PublicURL(address.Text), Separator: "//",
	}
	return checkout{files: r.target.Files, root: fetched.Root, fetched: fetched}, true
}

func remoteSource(address, revision string) remote.Source {
	source := remote.Source{Kind: remote.Git, URL: address, Version: revision}
	if strings.HasPrefix(address, ociScheme) {
		source.Kind = remote.Artifact
	}
	switch {
	case revision == "HEAD":
		source.Version = ""
	case strings.ContainsAny(revision, "*^~<>= ") || strings.HasSuffix(revision, ".x"):
		source.Version = remote.RangePrefix + revision
	}
	return source
}

// textOf also reads a version that YAML takes for a number.
func textOf(node *tree.Node) string {
	return cmp.Or(node, &tree.Node{}).Text
}

// name returns the workspace's name for a path.
func (c checkout) name(inside string) string {
	return filepath.Join(c.root, filepath.FromSlash(inside))
}

// has reports whether a path exists, and stays inside when links are followed.
func (c checkout) has(inside string) bool {
	_, err := c.files.Stat(c.name(inside))
	return err == nil && workspace.Contains(c.files.RealPath(c.root), c.files.RealPath(c.name(inside)))
}

func (c checkout) hasFile(inside string) bool {
	return c.has(inside) && c.files.IsFile(c.name(inside))
}

// packedChart returns the folder that an artifact has round its files if it is a chart, and else the root.
func (c checkout) packedChart() string {
	entries, _ := c.files.ReadDir(c.root) // Rendering the root reports it.
	if len(entries) == 1 && c.hasFile(path.Join(entries[0].Name(), chartFile)) {
		return entries[0].Name()
	}
	return "."
}

func (c checkout) locator(file string, doc *tree.Document) func(tree.Path) render.Origin {
	return func(field tree.Path) render.Origin {
		node, _ := doc.Root.Nearest(field)
		return c.fetched.Place(render.Origin{File: file, Pos: node.KeyPos, Document: doc})
	}
}

// walk visits what a folder holds, in the order of names. It enters the folders for which visit returns true, but no
// links.
func (c checkout) walk(folder string, visit func(inside string, isFolder bool) bool) error {
	entries, err := c.files.ReadDir(c.name(folder))
	for _, entry := range entries {
		inside := path.Join(folder, entry.Name())
		if entry.Name() != ".git" && visit(inside, entry.IsDir()) && entry.IsDir() {
			err = cmp.Or(err, c.walk(inside, visit))
		}
	}
	return err
}

// matching lists the files that pass a test, among those that the fixed part of a pattern allows.
func (c checkout) matching(pattern string, matches func(inside string) bool) (files []string) {
	start := path.Clean(fixedPart(pattern))
	if c.hasFile(start) && matches(start) {
		return []string{start}
	}
	if !c.has(start) {
		return nil
	}
	// What cannot be read does not match, and an empty result is reported.
	_ = c.walk(start, func(inside string, isFolder bool) bool {
		if !isFolder && matches(inside) && c.hasFile(inside) {
			files = append(files, inside)
		}
		return true
	})
	return files
}

// reportMissing says that the checkout lacks the folder or file that a field names.
func (r *rendering) reportMissing(from checkout, field *tree.Node, what, inside string) {
	holder := "this repository"
	if from.fetched != nil {
		holder = from.fetched.Name
	}
	message := fmt.Sprintf("%s has no %s %q", holder, what, inside)
	if slices.ContainsFunc(r.Secrets, func(secret string) bool { return strings.Contains(message, secret) }) {
		message = "the source has no such " + what
	}
	problem := r.of(field).Problem(finding.MissingPath, message, "")
	problem.LeavesOut = true
	if strings.ContainsAny(field.Str(), "{<") {
		from.doubt = "unless something fills in its placeholder first"
	}
	if from.doubt != "" {
		problem.Message += ", " + from.doubt
		problem.Severity = finding.Warning
	}
	r.report(problem)
}
