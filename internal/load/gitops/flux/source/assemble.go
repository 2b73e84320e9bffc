package source

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/trellis/trellis/internal/load/render"
	"github.com/trellis/trellis/internal/load/workspace"
)

// assembly is a tree that is being put together.
type assembly struct {
	*Tree
	members map[string]workspace.Member
}

// assemble lays the source's copies over its own files, if it has any.
func (s Source) assemble(target render.Target, own *Tree) *Tree {
	a := assembly{&Tree{isCertain: s.isCertain, originals: map[string]original{}}, map[string]workspace.Member{}}
	if own.Root != "" {
		own.Walk(own.Root, nil, func(file string) { a.add(own, file, own.inside(file)) })
	}
	for _, c := range s.copies {
		from := c.source.Open(target)
		a.Problems, a.isCertain = append(a.Problems, from.Problems...), a.isCertain && from.isCertain
		if from.Files != nil {
			a.copy(c, from)
		}
	}
	var annex workspace.Annex
	var members []workspace.Member
	for _, member := range a.members {
		members = append(members, member)
	}
	slices.SortFunc(members, func(a, b workspace.Member) int { return strings.Compare(a.Path, b.Path) })
	a.Root = annex.Add("artifact", members)
	a.Files = target.Files.Attach(&annex)
	return a.Tree
}

// inside returns the path of a name from the root, with slashes.
func (t *Tree) inside(name string) string {
	inside, _ := filepath.Rel(t.Root, name) // It was made from the root.
	return filepath.ToSlash(inside)
}

func (a assembly) copy(c copying, from *Tree) {
	start, matched := from.Path(fixedStart(c.from)), false
	take := func(file string) {
		to, found := a.destination(c, from.inside(file))
		if !found || c.excludes(from.inside(file)) {
			return
		}
		matched = true
		if _, isThere := a.members[to]; c.strategy == "Extract" || c.strategy == "Merge" && isThere {
			message := fmt.Sprintf("a copy with the strategy %s is not followed", c.strategy)
			a.Problems = append(a.Problems, c.at.OutOfReach(message, ""))
			return
		}
		a.add(from, file, to)
	}
	if from.Files.IsFile(start) {
		matched = true
		take(start)
	}
	from.Walk(start, nil, take)
	if !matched && !c.isOptional {
		a.Problems = append(a.Problems, from.Lacks(c.at, "the source has no file to copy there", "correct the path"))
	}
}

// destination returns where a file goes, as with cp. Only a pattern that ends in /** loses its folders.
func (a assembly) destination(c copying, file string) (_ string, found bool) {
	to, from := path.Join("/", c.to), path.Clean(c.from)
	switch isFolder := strings.HasSuffix(c.to, "/") || a.isFolder(to[1:]); {
	case c.folder() != "":
		file = strings.TrimPrefix("/"+file, c.folder())
	case isPattern(from):
		// What the pattern matches may be a folder above the file.
		depth, parts := strings.Count(from, "/")+1, strings.Split(file, "/")
		if matches, _ := path.Match(from, path.Join(parts[:min(depth, len(parts))]...)); !matches {
			return "", false
		}
	case file == from && !isFolder:
		file = ""
	default:
		file = strings.TrimPrefix(file, path.Dir(from)+"/")
	}
	return path.Join(to, file)[1:], true
}

func (a assembly) isFolder(inside string) bool {
	_, isFile := a.members[inside]
	_, isThere := a.originals[filepath.FromSlash(inside)]
	return inside == "" || isThere && !isFile
}

// excludes tries each pattern from the source's root and from the copied folder, on the file and its folders.
func (c copying) excludes(file string) bool {
	return slices.ContainsFunc(c.exclude, func(pattern string) bool {
		for name := file; name != "."; name = path.Dir(name) {
			for _, spelling := range []string{name, strings.TrimPrefix(name, fixedStart(c.from)+"/"), path.Base(name)} {
				if matches, _ := doublestar.Match(pattern, spelling); matches {
					return true
				}
			}
		}
		return false
	})
}

func (a assembly) add(from *Tree, file, to string) {
	info, err := from.Files.Stat(file)
	if err != nil {
		return
	}
	content := func() ([]byte, error) { return from.Files.ReadFile(file) }
	a.members[to] = workspace.Member{Path: to, Size: info.Size(), Content: content}
	name, fetched := from.Original(file)
	to = filepath.FromSlash(to)
	a.originals[to] = original{name, fetched}
	// A folder is called after that of its first file.
	for to != "." {
		to, name = filepath.Dir(to), filepath.Dir(name)
		if _, known := a.originals[to]; !known {
			a.originals[to] = original{name, fetched}
		}
	}
}
