package render

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/workspace"
)

// HelpFetch is the advice for a source that [Target.Fetched] does not have.
const HelpFetch = "run trellis fetch"

// Copy is a fetched file, tree or chart. Its paths differ from machine to machine and nobody can edit its files, so
// it names them by their source and places them at the user's entry. A nil Copy stands for the user's own files.
type Copy struct {
	// Entry names the source, or a source that leads to it.
	Entry Origin
	// Root is its real path.
	Root string
	// A file is called by Name, Separator, its path from the Root, and Suffix. None of them has a credential.
	Name, Separator, Suffix string
}

// Holds reports whether a real path is part of the copy.
func (c *Copy) Holds(path string) bool {
	return c != nil && workspace.Contains(c.Root, path)
}

// NameOf returns what users are shown for a file or folder.
func (c *Copy) NameOf(path string) string {
	if c == nil {
		return path
	}
	inside := filepath.ToSlash(strings.TrimPrefix(path, c.Root))
	if inside == "" || !c.Holds(path) {
		return c.Name + c.Suffix
	}
	return c.Name + c.Separator + inside[1:] + c.Suffix
}

// Place returns where users are shown a place in one of its files.
func (c *Copy) Place(at Origin) Origin {
	if c == nil {
		return at
	}
	entry := c.Entry
	entry.Remote = c.NameOf(at.File)
	if at.Pos != (tree.Position{}) {
		entry.Remote += fmt.Sprintf(", line %d", at.Pos.Line)
	}
	return entry
}

// Hide takes its path out of another program's message.
func (c *Copy) Hide(message string) string {
	return strings.NewReplacer(c.Root+string(filepath.Separator), c.Name+c.Separator, c.Root, c.Name).Replace(message)
}

// Move returns a problem of one of its files as users are shown it.
func (c *Copy) Move(problem Problem) Problem {
	if c == nil {
		return problem
	}
	pos := tree.Position{Line: int32(problem.Line), Column: int32(problem.Column)}
	problem = c.Place(Origin{File: problem.File, Pos: pos}).Holding(problem)
	problem.Message = c.Hide(problem.Message)
	return problem
}
