package kustomize

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/kustomize/kustomization"
	"github.com/trellis/trellis/internal/load/remote"
	"github.com/trellis/trellis/internal/load/render"
)

// linkPrefix starts the made-up names that Kustomize is given in place of addresses.
const linkPrefix = ".trellis-remote-"

// openRemote takes the fetched copy of what a step names.
func (p *plan) openRemote(v visit, step kustomization.Step) bool {
	address, at := step.Address(), v.from.origin(step.Node)
	if address == (kustomization.Address{}) {
		const help = "write an https address of a file, or that of a folder in a git repository"
		return p.refuse(at.OutOfReach("the path is remote, and not one that Kustomize can load here", help))
	}
	if address.File != "" {
		mayBeFolder := address.Repository != ""
		fetched, err := p.fetchFile(address.File, mayBeFolder, at)
		switch {
		case err == nil && (!mayBeFolder || p.holdsObjects(fetched.Root)):
			p.link(v.folder, step, fetched.Root)
			return p.openFile(v, step, location{name: fetched.Root, path: fetched.Root, fetched: fetched})
		case err != nil && (!mayBeFolder || !errors.Is(err, remote.ErrAbsent)):
			return p.refuse(notFetched(at, "file", err))
		}
	}
	return p.openRepository(v, step, address)
}

func (p *plan) openRepository(v visit, step kustomization.Step, address kustomization.Address) bool {
	at := v.from.origin(step.Node)
	if v.from.fetched != nil && strings.HasPrefix(address.Repository, "file://") {
		return p.refuse(leavesRepository(at))
	}
	fetched := &render.Copy{Entry: at, Name: remote.PublicURL(address.Repository), Separator: "//"}
	if address.Ref != "" {
		fetched.Suffix = "?ref=" + address.Ref
	}
	repository := remote.Source{
		Kind: remote.Git, URL: address.Repository, Version: address.Ref, SkipSubmodules: address.SkipSubmodules,
	}
	if err := p.fetch(repository, fetched); err != nil {
		return p.refuse(notFetched(at, "repository", err))
	}
	dir, err := p.workspace.Resolve(filepath.Join(fetched.Root, address.Folder))
	if err != nil || !fetched.Holds(dir) || p.workspace.IsFile(dir) {
		message := fmt.Sprintf("the remote repository has no folder %q", address.Folder)
		return p.refuse(at.Failure(message, "correct the path or the ref"))
	}
	p.link(v.folder, step, dir)
	inner := &folder{location: location{name: dir, path: dir, fetched: fetched}, parent: v.folder, entry: v.entry}
	return p.openFolder(inner, step, at)
}

func (p *plan) fetchFile(url string, mayBeAbsent bool, at render.Origin) (*render.Copy, error) {
	fetched := &render.Copy{Entry: at, Name: remote.PublicURL(url)}
	return fetched, p.fetch(remote.Source{Kind: remote.File, URL: url, MayBeAbsent: mayBeAbsent}, fetched)
}

// fetch gives the copy its root.
func (p *plan) fetch(source remote.Source, fetched *render.Copy) error {
	root, err := p.target.Fetched(source)
	if err == nil {
		fetched.Root = p.workspace.RealPath(root)
		p.copies = append(p.copies, fetched)
	}
	return err
}

// askAhead looks up the file of a step that is not taken, so that one round of fetching gets all of an entry.
func (p *plan) askAhead(step kustomization.Step) {
	if address := step.Address(); address.File != "" && address.Repository == "" {
		_, _ = p.target.Fetched(remote.Source{Kind: remote.File, URL: address.File}) // The entry has its problem.
	}
}

// holdsObjects tells manifests from the page that a server shows for a repository.
func (p *plan) holdsObjects(path string) bool {
	docs, _ := render.Parse(p.workspace, path)
	return slices.ContainsFunc(docs, func(doc *tree.Document) bool { return doc.Root.Get("kind").IsSet() })
}

// link has Kustomize find a copy under a name in the folder, so that it never sees the address.
func (p *plan) link(f *folder, step kustomization.Step, target string) {
	p.links[p.rename(f, step)] = target
}

// rename gives a step a made-up name in place of its path, and returns where that leads.
func (p *plan) rename(f *folder, step kustomization.Step) string {
	if p.linkNames[step.Node] == "" {
		p.linkNames[step.Node] = fmt.Sprint(linkPrefix, len(p.linkNames), "-")
	}
	name := p.linkNames[step.Node]
	p.replaced[step.Node] = name
	if step.Action == kustomization.Input {
		key, _, isKeyed := strings.Cut(step.Node.Str(), "=")
		if !isKeyed {
			key = path.Base(key)
		}
		p.replaced[step.Node] = key + "=" + name
	}
	return filepath.Join(f.path, name)
}

// hideCopies puts their sources in place of the paths and made-up names in a message of Kustomize's.
func (p *plan) hideCopies(message string) string {
	for link, target := range p.links {
		message = strings.ReplaceAll(message, link, target)
	}
	for link, target := range p.links {
		message = strings.ReplaceAll(message, filepath.Base(link), target)
	}
	for _, fetched := range p.copies {
		message = fetched.Hide(message)
	}
	return message
}

// notFetched leaves the address out, since it may hold a token.
func notFetched(at render.Origin, what string, err error) render.Problem {
	return at.OutOfReach(fmt.Sprintf("the remote %s is not checked: %v", what, err), render.HelpFetch)
}

func leavesRepository(at render.Origin) render.Problem {
	return at.Failure("a remote base names a path outside its repository", helpRemoteFault)
}

const helpRemoteFault = "choose a version of the remote source that does not have this fault"
