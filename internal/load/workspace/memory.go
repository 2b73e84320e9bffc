package workspace

import (
	"bytes"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// With returns the workspace with the texts in place of the files of those names, or besides the others.
func (w *Workspace) With(texts map[string][]byte) *Workspace {
	if len(texts) == 0 {
		return w
	}
	laid := layered{store: w.files, above: index{}}
	for name, text := range texts {
		path := w.Abs(name)
		for _, way := range []string{path, laid.realPath(path)} {
			content := func() ([]byte, error) { return text, nil }
			laid.above.add(filepath.ToSlash(way), &entry{mode: 0o644, size: int64(len(text)), content: content})
		}
	}
	return &Workspace{files: laid, dir: w.dir, realDir: w.realDir}
}

// layered is a store with files in memory over it. Each is listed under the path that was given, and the real one.
type layered struct {
	store
	above index
}

// realPath follows the links in as much of the path as exists below.
func (l layered) realPath(path string) string {
	if resolved, err := l.store.resolve(path); err == nil {
		return resolved
	}
	if folder := filepath.Dir(path); folder != path {
		return filepath.Join(l.realPath(folder), filepath.Base(path))
	}
	return path
}

func (l layered) inMemory(path string) *entry {
	return l.above[filepath.ToSlash(path)]
}

func (l layered) stat(path string) (fs.FileInfo, error) {
	if found := l.inMemory(path); found != nil {
		return found, nil
	}
	return l.store.stat(path)
}

func (l layered) lstat(path string) (fs.FileInfo, error) {
	info, err := l.store.lstat(path)
	if found := l.inMemory(path); found != nil && (err != nil || info.Mode().IsRegular()) {
		return found, nil
	}
	return info, err
}

func (l layered) readDir(path string) ([]fs.DirEntry, error) {
	entries, err := l.store.readDir(path)
	if l.inMemory(path) == nil {
		return entries, err
	}
	added, err := l.above.ReadDir(filepath.ToSlash(path))
	entries = append(entries, added...)
	slices.SortStableFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return slices.CompactFunc(entries, func(a, b fs.DirEntry) bool { return a.Name() == b.Name() }), err
}

func (l layered) open(path string) (io.ReadCloser, error) {
	if l.inMemory(path) != nil {
		return l.above.Open(filepath.ToSlash(path))
	}
	return l.store.open(path)
}

func (l layered) resolve(path string) (string, error) {
	if l.inMemory(path) != nil {
		return l.realPath(path), nil
	}
	return l.store.resolve(path)
}

func (l layered) onDisk(path string) bool {
	return l.inMemory(path) == nil && l.store.onDisk(path)
}

// Steady returns the workspace with each regular file staying as it was when it was first read.
func (w *Workspace) Steady() *Workspace {
	return &Workspace{files: &steady{store: w.files}, dir: w.dir, realDir: w.realDir}
}

type steady struct {
	store
	texts sync.Map // path → []byte
}

func (s *steady) open(path string) (io.ReadCloser, error) {
	known, found := s.texts.Load(path)
	if !found {
		file, err := s.store.open(path)
		if info, statErr := s.stat(path); err != nil || statErr != nil || !info.Mode().IsRegular() {
			return file, err
		}
		defer file.Close()
		text, err := io.ReadAll(file)
		if err != nil {
			return nil, err
		}
		known, _ = s.texts.LoadOrStore(path, text)
	}
	return io.NopCloser(bytes.NewReader(known.([]byte))), nil
}
