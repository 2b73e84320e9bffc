package source

import (
	"bytes"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/fluxcd/pkg/sourceignore"
	"github.com/fluxcd/pkg/sourceignore/gitignore"

	"github.com/trellis/trellis/internal/load/workspace"
)

// ignoreRules say which files Flux leaves out of a source.
type ignoreRules struct {
	files *workspace.Workspace
	// root is a real path.
	root string
	// last are those of the source's object, and inFolder those in force in each folder, by its path from the root.
	last     []gitignore.Pattern
	inFolder map[string][]gitignore.Pattern
	// hasPatterns reports whether any folder has some.
	hasPatterns func() bool
}

func newIgnoreRules(files *workspace.Workspace, root, inObject string) *ignoreRules {
	r := &ignoreRules{
		files: files, root: files.RealPath(root), inFolder: map[string][]gitignore.Pattern{},
		last: sourceignore.ReadPatterns(strings.NewReader(inObject), nil),
	}
	r.hasPatterns = sync.OnceValue(func() bool { return r.hasPatternsUnder(".") })
	return r
}

// Flux's own patterns are parsed once.
var (
	versionControl = sync.OnceValue(func() []gitignore.Pattern { return sourceignore.VCSPatterns(nil) })
	byDefault      = sync.OnceValue(func() gitignore.Matcher {
		return gitignore.NewMatcher(sourceignore.DefaultPatterns(nil))
	})
)

func (r *ignoreRules) matches(path string) bool {
	inside, err := filepath.Rel(r.root, path)
	if err != nil || !filepath.IsLocal(inside) {
		return false
	}
	patterns := slices.Concat(r.patternsIn(filepath.Dir(inside)), r.last)
	if gitignore.NewMatcher(slices.Concat(versionControl(), patterns)).Match(steps(inside), false) {
		return true
	}
	// Any pattern of the user's, in whichever folder, takes the place of the default ones.
	return len(patterns) == 0 && byDefault().Match(steps(inside), false) && !r.hasPatterns()
}

func (r *ignoreRules) hasPatternsUnder(dir string) bool {
	entries, _ := r.files.ReadDir(filepath.Join(r.root, dir)) // Git has no folder that cannot be read.
	return len(r.patternsIn(dir)) > 0 || slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		return entry.IsDir() && entry.Name() != ".git" && r.hasPatternsUnder(filepath.Join(dir, entry.Name()))
	})
}

func (r *ignoreRules) patternsIn(dir string) []gitignore.Pattern {
	patterns, known := r.inFolder[dir]
	if known {
		return patterns
	}
	if dir != "." {
		patterns = r.patternsIn(filepath.Dir(dir))
	}
	if file := filepath.Join(r.root, dir, sourceignore.IgnoreFile); r.files.IsFile(file) {
		text, _ := r.files.ReadFile(file) // Without it more is checked, not less.
		patterns = slices.Concat(patterns, sourceignore.ReadPatterns(bytes.NewReader(text), steps(dir)))
	}
	r.inFolder[dir] = patterns
	return patterns
}

func steps(path string) []string {
	if path == "." {
		return nil
	}
	return strings.Split(path, string(filepath.Separator))
}
