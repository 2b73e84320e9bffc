package workspace

import (
	"bytes"
	"io/fs"
	"maps"
	"path"
	"slices"
	"time"
)

// index is a file system whose entries are known, and whose contents are fetched when they are opened.
// Its keys are paths with slashes.
type index map[string]*entry

// entry is a file, a link or a folder, and its own fs.FileInfo.
type entry struct {
	name     string
	mode     fs.FileMode
	size     int64
	content  func() ([]byte, error)
	children map[string]*entry
}

func (e *entry) Name() string       { return e.name }
func (e *entry) Size() int64        { return e.size }
func (e *entry) Mode() fs.FileMode  { return e.mode }
func (e *entry) ModTime() time.Time { return time.Time{} }
func (e *entry) IsDir() bool        { return e.mode.IsDir() }
func (e *entry) Sys() any           { return nil }

func newIndex() index {
	return index{".": {name: ".", mode: fs.ModeDir | 0o755}}
}

// add lists an entry and the folders above it.
func (x index) add(name string, added *entry) {
	added.name = path.Base(name)
	x[name] = added
	above := path.Dir(name)
	if above == name {
		return
	}
	if x[above] == nil {
		x.add(above, &entry{mode: fs.ModeDir | 0o755})
	}
	if x[above].children == nil {
		x[above].children = map[string]*entry{}
	}
	x[above].children[added.name] = added
}

func (x index) find(operation, name string) (*entry, error) {
	if found := x[name]; found != nil {
		return found, nil
	}
	return nil, &fs.PathError{Op: operation, Path: name, Err: fs.ErrNotExist}
}

// Stat and Lstat are alike, since the callers have followed the links.
func (x index) Stat(name string) (fs.FileInfo, error)  { return x.find("stat", name) }
func (x index) Lstat(name string) (fs.FileInfo, error) { return x.find("lstat", name) }

func (x index) ReadDir(name string) ([]fs.DirEntry, error) {
	folder, err := x.find("open", name)
	if err != nil {
		return nil, err
	}
	var entries []fs.DirEntry
	for _, child := range slices.Sorted(maps.Keys(folder.children)) {
		entries = append(entries, fs.FileInfoToDirEntry(folder.children[child]))
	}
	return entries, nil
}

func (x index) ReadLink(name string) (string, error) {
	link, err := x.find("readlink", name)
	if err != nil {
		return "", err
	}
	target, err := link.content()
	return string(target), err
}

func (x index) Open(name string) (fs.File, error) {
	found, err := x.find("open", name)
	if err != nil {
		return nil, err
	}
	if found.content == nil {
		return nil, &fs.PathError{Op: "read", Path: name, Err: fs.ErrInvalid}
	}
	text, err := found.content()
	return openEntry{bytes.NewReader(text), found}, err
}

type openEntry struct {
	*bytes.Reader
	entry *entry
}

func (o openEntry) Stat() (fs.FileInfo, error) { return o.entry, nil }
func (openEntry) Close() error                 { return nil }
