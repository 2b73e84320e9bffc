package source

import (
	"fmt"
	"path/filepath"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/load/remote"
	"github.com/trellis/trellis/internal/load/render"
	"github.com/trellis/trellis/internal/load/workspace"
)

// Tree is the files of a source. It is for one goroutine.
type Tree struct {
	// Files has them under the Root, besides all of the target's. It is nil if the Problems say why there are none.
	Files *workspace.Workspace
	Root  string
	// Copy is set if the whole tree was fetched.
	Copy *render.Copy
	// Problems say what is missing from it.
	Problems []render.Problem

	isCertain bool
	ignored   *ignoreRules
	// originals is set if it was put together from other trees. It has each file and folder by its path from the Root.
	originals map[string]original
}

// original is a file or folder of this repository, or of a fetched one.
type original struct {
	name string
	from *render.Copy
}

// Open returns the files.
func (s Source) Open(target render.Target) *Tree {
	t := &Tree{Files: target.Files, isCertain: s.isCertain}
	switch {
	case s.obstacle != "":
		const help = "if the source is this repository, list it under ownSources in the settings"
		return &Tree{Problems: []render.Problem{s.at.OutOfReach("what it deploys is not checked: "+s.obstacle, help)}}
	case s.own != nil:
		t.Root = s.own.Path("")
	case s.fetched != nil:
		root, err := target.Fetched(*s.fetched)
		if err != nil {
			message := fmt.Sprintf("what is deployed from the source is not checked: %v", err)
			return &Tree{Problems: []render.Problem{s.at.OutOfReach(message, render.HelpFetch)}}
		}
		t.Root = target.Files.RealPath(root)
		t.Copy = &render.Copy{Entry: s.at, Root: t.Root, Name: remote.PublicURL(s.fetched.URL), Separator: "//"}
		if s.fetched.Version != "" {
			t.Copy.Suffix = "?ref=" + s.fetched.Version
		}
	}
	if t.Root != "" {
		t.ignored = newIgnoreRules(t.Files, t.Root, s.ignore)
	}
	if len(s.copies) > 0 || t.Root == "" {
		return s.assemble(target, t)
	}
	return t
}

// Path returns the name in Files of a path that an object gives. It cannot lead out of the Root.
func (t *Tree) Path(written string) string {
	return filepath.Join(t.Root, rooted(written))
}

// IsCertain reports whether Flux is sure to see the same files.
func (t *Tree) IsCertain() bool {
	return t.isCertain
}

// IsAssembled reports whether it was put together from other trees, so that its paths mean nothing to a user.
func (t *Tree) IsAssembled() bool {
	return t.originals != nil
}

// Original returns what a name in Files is a copy of, or else that name, with the fetched tree that holds it.
func (t *Tree) Original(name string) (string, *render.Copy) {
	if !t.IsAssembled() {
		return name, t.Copy
	}
	inside, _ := filepath.Rel(t.Root, name)
	if found, known := t.originals[inside]; known {
		return found.name, found.from
	}
	return inside, nil
}

// IsIgnored reports whether Flux leaves the file with this real path out of the source.
func (t *Tree) IsIgnored(path string) bool {
	return t.ignored != nil && t.ignored.matches(path)
}

// Lacks reports a path that is not in the source. That is a warning if Flux may see other files.
func (t *Tree) Lacks(at render.Origin, message, help string) render.Problem {
	problem := at.Failure(message, help)
	if len(t.Problems) > 0 {
		// It may be in the part that is missing.
		problem.Offline = true
		return problem
	}
	problem.Rule = finding.MissingPath
	if !t.isCertain {
		problem.Severity = finding.Warning
	}
	return problem
}

// Walk visits the names of the files under a folder that Flux has, in order. It enters only the folders for which
// enter, if set, returns true.
func (t *Tree) Walk(dir string, enter func(dir string) bool, visit func(file string)) {
	entries, _ := t.Files.ReadDir(dir) // Git has no folder that cannot be read.
	resolved := t.Files.RealPath(dir)
	for _, entry := range entries {
		switch name := filepath.Join(dir, entry.Name()); {
		case entry.Name() == ".git":
		case entry.IsDir():
			if enter == nil || enter(name) {
				t.Walk(name, enter, visit)
			}
		case t.Files.IsFile(name) && !t.IsIgnored(filepath.Join(resolved, entry.Name())):
			visit(name)
		}
	}
}
