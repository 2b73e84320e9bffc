package workspace

import (
	"errors"
	"io"
	"io/fs"
	"path/filepath"
	"strings"
)

// FS returns the files of a file system, whose root is the current folder. Nothing lies above it.
func FS(files fs.FS) *Workspace {
	root := imaginaryRoot()
	return &Workspace{files: mounted{files, root}, dir: root, realDir: root}
}

// Empty returns a workspace without files.
func Empty() *Workspace {
	return FS(newIndex())
}

// Emptied returns a workspace without files that has the same current folder.
func (w *Workspace) Emptied() *Workspace {
	return &Workspace{files: mounted{newIndex(), w.realDir}, dir: w.dir, realDir: w.realDir}
}

func imaginaryRoot() string {
	if filepath.Separator == '/' {
		return "/workspace"
	}
	return `C:\workspace`
}

// mounted is a file system that stands at a path.
type mounted struct {
	files fs.FS
	root  string
}

// inside returns the file system's own name for a path.
func (m mounted) inside(path string) (string, error) {
	if !Contains(m.root, path) {
		return "", &fs.PathError{Op: "stat", Path: path, Err: fs.ErrNotExist}
	}
	name, err := filepath.Rel(m.root, path)
	return filepath.ToSlash(name), err
}

// target is inside for what the path leads to.
func (m mounted) target(path string) (string, error) {
	path, err := m.resolve(path)
	if err != nil {
		return "", err
	}
	return m.inside(path)
}

const mostLinks = 40

func (m mounted) resolve(path string) (string, error) {
	for range mostLinks {
		next, err := m.followFirstLink(path)
		if err != nil || next == "" {
			return path, err
		}
		path = next
	}
	return "", &fs.PathError{Op: "stat", Path: path, Err: errors.New("too many links")}
}

// followFirstLink returns the path with its first link replaced, or "" if it has none.
func (m mounted) followFirstLink(path string) (string, error) {
	name, err := m.inside(path)
	if err != nil {
		return "", err
	}
	parts := strings.Split(name, "/")
	for i := range parts {
		start := strings.Join(parts[:i+1], "/")
		info, err := fs.Lstat(m.files, start)
		if err != nil {
			return "", err
		}
		if info.Mode()&fs.ModeSymlink == 0 {
			continue
		}
		target, err := fs.ReadLink(m.files, start)
		if !filepath.IsAbs(target) {
			target = filepath.Join(m.root, filepath.Dir(start), target)
		}
		return filepath.Join(target, filepath.Join(parts[i+1:]...)), err
	}
	return "", nil
}

func (m mounted) stat(path string) (fs.FileInfo, error) {
	name, err := m.target(path)
	if err != nil {
		return nil, err
	}
	return fs.Stat(m.files, name)
}

func (m mounted) lstat(path string) (fs.FileInfo, error) {
	if path == m.root {
		return m.stat(path)
	}
	folder, err := m.target(filepath.Dir(path))
	if err != nil {
		return nil, err
	}
	return fs.Lstat(m.files, filepath.ToSlash(filepath.Join(folder, filepath.Base(path))))
}

func (m mounted) readDir(path string) ([]fs.DirEntry, error) {
	name, err := m.target(path)
	if err != nil {
		return nil, err
	}
	return fs.ReadDir(m.files, name)
}

func (m mounted) open(path string) (io.ReadCloser, error) {
	name, err := m.target(path)
	if err != nil {
		return nil, err
	}
	return m.files.Open(name)
}

func (m mounted) readLink(path string) (string, error) {
	folder, err := m.target(filepath.Dir(path))
	if err != nil {
		return "", err
	}
	return fs.ReadLink(m.files, filepath.ToSlash(filepath.Join(folder, filepath.Base(path))))
}

func (mounted) onDisk(string) bool { return false }
