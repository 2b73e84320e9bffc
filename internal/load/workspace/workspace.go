// Package workspace is the one way to files: those on the disk, in an fs.FS or in a git revision, with others in
// memory laid over them. Names are as a user gives them, so they may be absolute or lead upwards.
package workspace

import (
	"errors"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
)

// store holds files under absolute, clean paths. All its methods but lstat and readLink follow links.
type store interface {
	stat(path string) (fs.FileInfo, error)
	lstat(path string) (fs.FileInfo, error)
	// readDir sorts by name.
	readDir(path string) ([]fs.DirEntry, error)
	open(path string) (io.ReadCloser, error)
	resolve(path string) (string, error)
	readLink(path string) (string, error)
	// onDisk reports whether another program that opens the path sees the same, at any depth.
	onDisk(path string) bool
}

// Workspace is a set of files and a current folder. It is safe for concurrent use.
type Workspace struct {
	files store
	// dir is the current folder as it was named, and realDir the same without links.
	dir, realDir string
}

// Dir returns the absolute current folder, as it was named.
func (w *Workspace) Dir() string {
	return w.dir
}

// Abs returns the absolute path of a name. It follows no links but those that lead to the current folder.
func (w *Workspace) Abs(name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(w.realDir, name)
}

// Stat follows links.
func (w *Workspace) Stat(name string) (fs.FileInfo, error) {
	info, err := w.files.stat(w.Abs(name))
	return info, named(err, name)
}

// Lstat describes a link itself.
func (w *Workspace) Lstat(name string) (fs.FileInfo, error) {
	info, err := w.files.lstat(w.Abs(name))
	return info, named(err, name)
}

// ReadDir sorts by name.
func (w *Workspace) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := w.files.readDir(w.Abs(name))
	return entries, named(err, name)
}

// Open opens a file, which may be a pipe.
func (w *Workspace) Open(name string) (io.ReadCloser, error) {
	file, err := w.files.open(w.Abs(name))
	return file, named(err, name)
}

// ReadFile returns all of a file.
func (w *Workspace) ReadFile(name string) ([]byte, error) {
	file, err := w.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := io.ReadAll(file)
	return text, named(err, name)
}

// Resolve returns the one absolute path that all ways to a file or folder share.
func (w *Workspace) Resolve(name string) (string, error) {
	path, err := w.files.resolve(w.Abs(name))
	return path, named(err, name)
}

// RealPath is the same for all names of a file. What cannot be resolved stands for itself.
func (w *Workspace) RealPath(name string) string {
	if resolved, err := w.Resolve(name); err == nil {
		name = resolved
	}
	return w.Abs(name)
}

// IsFile reports whether the name leads to a regular file.
func (w *Workspace) IsFile(name string) bool {
	info, err := w.Stat(name)
	return err == nil && info.Mode().IsRegular()
}

// Present returns those of the names that lead to something.
func (w *Workspace) Present(names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		_, err := w.Stat(name)
		return err != nil
	})
}

// OnDisk reports whether another program that is given the name's absolute path sees what the workspace has there.
func (w *Workspace) OnDisk(name string) bool {
	return w.files.onDisk(w.Abs(name))
}

// named makes an error speak of the name that the user gave.
func named(err error, name string) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return &fs.PathError{Op: failure.Op, Path: name, Err: failure.Err}
	}
	return err
}

// Cause drops the operation and the path from an error.
func Cause(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	return err
}

// Contains reports whether a path is the folder or lies under it.
func Contains(dir, path string) bool {
	if len(path) < len(dir) || path[:len(dir)] != dir {
		return false
	}
	return len(path) == len(dir) || path[len(dir)] == filepath.Separator || dir[len(dir)-1] == filepath.Separator
}
