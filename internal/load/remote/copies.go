package remote

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"

	"github.com/trellis/trellis/internal/core/parallel"
	"github.com/trellis/trellis/internal/load/workspace"
)

// Copies is the [Pinned] of a lock and a store. It verifies each copy once, when that is first asked for.
type Copies struct {
	lock   Lock
	store  Store
	annex  workspace.Annex
	opened parallel.Once[Key, openedCopy]
}

type openedCopy struct {
	path string
	err  error
}

// Open returns the copies for one run, and the workspace with them in it.
func Open(files *workspace.Workspace, lock Lock, store Store) (*Copies, *workspace.Workspace) {
	copies := &Copies{lock: lock, store: store}
	return copies, files.Attach(&copies.annex)
}

// Lookup implements [Pinned].
func (c *Copies) Lookup(source Source) (string, error) {
	key := source.Key()
	pin, isPinned := c.lock[key]
	switch {
	case !isPinned, pin.Absent && !source.MayBeAbsent:
		return "", ErrNotPinned
	case pin.Absent:
		return "", ErrAbsent
	}
	opened := c.opened.Do(key, func() openedCopy {
		members, err := c.store.members(key.Kind, pin.Digest)
		if err != nil {
			return openedCopy{err: err}
		}
		// Sources with the same content get different paths, so that a path tells its source.
		name := fmt.Sprintf("%.16x", sha256.Sum256(fmt.Appendf(nil, "%#v", key)))
		return openedCopy{path: filepath.Join(c.annex.Add(name, members), copyNames[key.Kind])}
	})
	return opened.path, opened.err
}
