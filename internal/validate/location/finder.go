package location

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/trellis/trellis/internal/core/parallel"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/remote"
	"github.com/trellis/trellis/internal/load/render"
	"github.com/trellis/trellis/internal/load/workspace"
	"github.com/trellis/trellis/internal/validate/custom"
)

// Finder finds the schemas of one run, each once. It is safe for concurrent use.
type Finder struct {
	Locations []Location
	// From has the files and what was fetched.
	From    render.Target
	found   parallel.Once[Type, Result]
	schemas custom.Schemas
}

// Result is what the locations have for a type.
type Result struct {
	// Schema is nil if there is none to use.
	Schema *Schema
	// Cause, if set, says why a location's schema is out of reach or of no use.
	Cause string
	// NeedsFetch says that a URL may yet have it.
	NeedsFetch bool
	// near is what a location has in its place.
	near neighbour
}

// Find returns the schema of the first location that has one.
func (f *Finder) Find(t Type) Result {
	return f.found.Do(t, func() Result { return f.search(t) })
}

func (f *Finder) search(t Type) (result Result) {
	if !t.isPlain() {
		return result
	}
	for _, l := range f.Locations {
		// A later URL is asked only once an earlier one has answered, but a folder may do until then.
		if l.isURL && result.NeedsFetch {
			continue
		}
		root, err := f.read(l, t)
		if err == nil {
			result.Schema, err = f.newSchema(t, root, l.name)
		}
		switch {
		case err == nil:
			return result
		case errors.Is(err, remote.ErrNotPinned):
			result.NeedsFetch = true
		case !errors.Is(err, fs.ErrNotExist):
			result.Cause = fmt.Sprintf("the schema of %s in %s cannot be used: %v", t.Kind, l.name, err)
			result.NeedsFetch = l.isURL && !errors.As(err, new(unusable))
			return result
		}
	}
	if !result.NeedsFetch {
		result.near = f.neighbourOf(t)
	}
	return result
}

// unusable is the error for a file that is there, and is no schema.
type unusable struct{ error }

// read fails with [fs.ErrNotExist] if the location has no schema for the type.
func (f *Finder) read(l Location, t Type) (*tree.Node, error) {
	for _, address := range l.addresses(t) {
		path := address
		if l.isURL {
			var err error
			path, err = f.From.Fetched(remote.Source{Kind: remote.File, URL: address, MayBeAbsent: true, IsSchema: true})
			if errors.Is(err, remote.ErrAbsent) {
				continue
			} else if err != nil {
				return nil, err
			}
		}
		docs, err := render.Parse(f.From.Files, path)
		if syntax, isSyntax := errors.AsType[*tree.Error](err); isSyntax {
			return nil, unusable{fmt.Errorf("it does not parse at line %d", syntax.Pos.Line)}
		}
		switch root := render.First(docs).Root; {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return nil, workspace.Cause(err)
		case !isForOtherGroup(root, t.Group):
			return root, nil
		}
	}
	return nil, fs.ErrNotExist
}

// isForOtherGroup matters for a layout that has only a part of the group, or none.
func isForOtherGroup(root *tree.Node, group string) bool {
	types := root.Get("x-kubernetes-group-version-kind").Items()
	for _, t := range types {
		if t.Get("group").Str() == group {
			return false
		}
	}
	return len(types) > 0
}
