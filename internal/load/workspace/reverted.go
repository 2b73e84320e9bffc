package workspace

import (
	"errors"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// reverted is a store as it was before some changes. All its maps have real paths as their keys.
type reverted struct {
	now  store
	root string
	// restored has the files that were different or are gone, and hidden those that were not there.
	restored index
	hidden   map[string]bool
	// changed has both, changedBelow the folders above them too, and relisted the folders whose entries differ.
	changed, changedBelow, relisted map[string]bool
	// folders maps a path to its location.
	folders sync.Map
}

type location struct {
	path          string
	crossesChange bool
	err           error
}

func newReverted(now store, root string) *reverted {
	return &reverted{
		now: now, root: root, restored: index{}, hidden: map[string]bool{},
		changed: map[string]bool{}, changedBelow: map[string]bool{}, relisted: map[string]bool{},
	}
}

func (r *reverted) hide(path string) {
	r.hidden[path] = true
	r.mark(path, true)
}

func (r *reverted) restore(path string, was *entry) {
	if known := r.restored[filepath.ToSlash(path)]; known == nil || !was.IsDir() {
		r.restored.add(filepath.ToSlash(path), was)
	}
	info, err := r.now.lstat(path)
	isOtherwise := err != nil || info.Mode().Type() != was.mode.Type()
	r.mark(path, isOtherwise)
	// The folders above it may have gone with it.
	for folder := filepath.Dir(path); isOtherwise && folder != r.root; folder = filepath.Dir(folder) {
		if info, err := r.now.lstat(folder); err == nil && info.IsDir() {
			break
		}
		r.mark(folder, true)
	}
}

func (r *reverted) mark(path string, altersListing bool) {
	r.changed[path] = true
	if altersListing {
		r.relisted[filepath.Dir(path)] = true
	}
	for ; !r.changedBelow[path]; path = filepath.Dir(path) {
		r.changedBelow[path] = true
	}
}

// restoredAt returns nil for a path that is as it is now.
func (r *reverted) restoredAt(path string) *entry {
	if !r.changed[path] {
		return nil
	}
	return r.restored[filepath.ToSlash(path)]
}

// locate follows the links in a path as they were, and reports whether the way leads over something that has changed.
func (r *reverted) locate(path string, followsLast bool) (resolved string, crossesChange bool, err error) {
	found := r.follow(path, followsLast, 0)
	return found.path, found.crossesChange, found.err
}

func (r *reverted) follow(path string, followsLast bool, links int) location {
	above := filepath.Dir(path)
	if above == path {
		return location{path: path}
	}
	known, isKnown := r.folders.Load(above)
	if !isKnown {
		known, _ = r.folders.LoadOrStore(above, r.follow(above, true, links))
	}
	at := known.(location)
	at.path = filepath.Join(at.path, filepath.Base(path))
	at.crossesChange = at.crossesChange || r.changed[at.path]
	if r.hidden[at.path] {
		at.err = &fs.PathError{Op: "stat", Path: path, Err: fs.ErrNotExist}
	}
	if !followsLast || at.err != nil {
		return at
	}
	if info, err := r.describe(at.path); err != nil || info.Mode()&fs.ModeSymlink == 0 {
		return at
	}
	target, err := r.targetOf(at.path)
	if links >= mostLinks {
		err = &fs.PathError{Op: "stat", Path: path, Err: errors.New("too many links")}
	}
	if at.err = err; err != nil {
		return at
	}
	if !filepath.IsAbs(target) {
		target = filepath.Join(filepath.Dir(at.path), target)
	}
	end := r.follow(target, true, links+1)
	end.crossesChange = end.crossesChange || at.crossesChange
	return end
}

func (r *reverted) describe(resolved string) (fs.FileInfo, error) {
	if was := r.restoredAt(resolved); was != nil {
		return was, nil
	}
	return r.now.lstat(resolved)
}

func (r *reverted) targetOf(resolved string) (string, error) {
	if r.restoredAt(resolved) != nil {
		return r.restored.ReadLink(filepath.ToSlash(resolved))
	}
	return r.now.readLink(resolved)
}

// at does something with the real path.
func at[T any](r *reverted, path string, followsLast bool, do func(resolved string) (T, error)) (none T, err error) {
	resolved, _, err := r.locate(path, followsLast)
	if err != nil {
		return none, err
	}
	return do(resolved)
}

func (r *reverted) stat(path string) (fs.FileInfo, error)  { return at(r, path, true, r.describe) }
func (r *reverted) lstat(path string) (fs.FileInfo, error) { return at(r, path, false, r.describe) }
func (r *reverted) readLink(path string) (string, error)   { return at(r, path, false, r.targetOf) }

func (r *reverted) resolve(path string) (string, error) {
	return at(r, path, true, func(resolved string) (string, error) {
		_, err := r.describe(resolved)
		return resolved, err
	})
}

func (r *reverted) open(path string) (io.ReadCloser, error) {
	return at(r, path, true, func(resolved string) (io.ReadCloser, error) {
		if r.restoredAt(resolved) != nil {
			return r.restored.Open(filepath.ToSlash(resolved))
		}
		return r.now.open(resolved)
	})
}

func (r *reverted) readDir(path string) ([]fs.DirEntry, error) {
	return at(r, path, true, func(resolved string) ([]fs.DirEntry, error) {
		entries, err := r.now.readDir(resolved)
		if !r.changedBelow[resolved] {
			return entries, err
		}
		if was := r.restoredAt(resolved); was != nil && was.IsDir() {
			err = nil
		}
		isSame := func(file fs.DirEntry) bool {
			inner := filepath.Join(resolved, file.Name())
			return !r.hidden[inner] && r.restoredAt(inner) == nil
		}
		restored, _ := r.restored.ReadDir(filepath.ToSlash(resolved)) // Nothing in it may have been restored.
		entries = slices.DeleteFunc(entries, func(file fs.DirEntry) bool { return !isSame(file) })
		entries = append(entries, slices.DeleteFunc(restored, isSame)...)
		slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
		return entries, err
	})
}

func (r *reverted) onDisk(path string) bool {
	resolved, crossesChange, _ := r.locate(path, true)
	return !crossesChange && !r.changedBelow[resolved] && r.now.onDisk(path)
}
