package remote

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"sync"

	"github.com/trellis/trellis/internal/load/workspace"
)

// Copies is the [Pinned] of a lock and a store. It verifies each copy once, when that is first asked for.
type Copies struct {
	lock  Lock
	store Store
	annex workspace.Annex
	// opened maps a Key to the function that returns its path.
	opened sync.Map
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
	open, _ := c.opened.LoadOrStore(key, sync.OnceValues(func() (string, error) {
		members, err := c.store.members(key.Kind, pin.Digest)
		if err != nil {
			return "", err
		}
		// Sources with the same content get different paths, so that a path tells its source.
		name := fmt.Sprintf("%.16x", sha256.Sum256(fmt.Appendf(nil, "%#v", key)))
		return filepath.Join(c.annex.Add(name, members), copyNames[key.Kind]), nil
	}))
	return open.(func() (string, error))()
}
