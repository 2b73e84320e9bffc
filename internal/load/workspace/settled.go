package workspace

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"syscall"
)

// Settled returns the workspace for one run, during which nothing moves. It asks the disk about each path only once.
func (w *Workspace) Settled() *Workspace {
	if _, isDisk := w.files.(disk); !isDisk {
		return w
	}
	return &Workspace{files: &settled{}, dir: w.dir, realDir: w.realDir}
}

type settled struct {
	disk
	// folders maps the path of one to its real path.
	folders sync.Map
	// described maps a path to its description.
	described sync.Map
}

type description struct {
	info fs.FileInfo
	err  error
}

func (s *settled) lstat(path string) (fs.FileInfo, error) {
	known, isKnown := s.described.Load(path)
	if !isKnown {
		info, err := s.disk.lstat(path)
		known, _ = s.described.LoadOrStore(path, description{info, err})
	}
	return known.(description).info, known.(description).err
}

func (s *settled) stat(path string) (fs.FileInfo, error) {
	if info, err := s.lstat(path); err != nil || info.Mode()&fs.ModeSymlink == 0 {
		return info, err
	}
	return s.disk.stat(path)
}

// open spares a file that is known to be regular the four system calls with which Go would prepare to wait for it.
func (s *settled) open(path string) (io.ReadCloser, error) {
	known, _ := s.described.Load(path)
	if described, _ := known.(description); described.info != nil && described.info.Mode().IsRegular() {
		return os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	}
	return s.disk.open(path)
}

func (s *settled) resolve(path string) (string, error) {
	if resolved, isKnown := s.folders.Load(path); isKnown {
		return resolved.(string), nil
	}
	info, err := s.lstat(path)
	above := filepath.Dir(path)
	if err != nil {
		return "", err
	}
	// Windows also corrects the case of each part.
	if above == path || info.Mode()&fs.ModeSymlink != 0 || filepath.Separator != '/' {
		return s.disk.resolve(path)
	}
	if above, err = s.resolve(above); err != nil {
		return "", err
	}
	resolved := filepath.Join(above, filepath.Base(path))
	if info.IsDir() {
		s.folders.Store(path, resolved)
	}
	return resolved, nil
}
