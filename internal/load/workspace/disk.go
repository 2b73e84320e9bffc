package workspace

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Disk returns the files of the operating system, seen from a folder. An empty one is the working directory.
func Disk(dir string) (*Workspace, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	realDir, err := filepath.EvalSymlinks(dir)
	if err != nil {
		return nil, err
	}
	return &Workspace{files: disk{}, dir: dir, realDir: realDir}, nil
}

type disk struct{}

func (disk) stat(path string) (fs.FileInfo, error)      { return os.Stat(path) }
func (disk) lstat(path string) (fs.FileInfo, error)     { return os.Lstat(path) }
func (disk) readDir(path string) ([]fs.DirEntry, error) { return os.ReadDir(path) }
func (disk) open(path string) (io.ReadCloser, error)    { return os.Open(path) }
func (disk) resolve(path string) (string, error)        { return filepath.EvalSymlinks(path) }
func (disk) readLink(path string) (string, error)       { return os.Readlink(path) }
func (disk) onDisk(string) bool                         { return true }

// ReadPart returns some bytes of a file on the disk.
func ReadPart(path string, offset, size int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	part := make([]byte, size)
	_, err = file.ReadAt(part, offset)
	return part, err
}
