package workspace

import (
	"io"
	"io/fs"
	"path/filepath"
	"strings"
	"sync"
)

// Annex is a set of folders that can be attached to any workspace, and can grow while that is read. Their paths are
// imaginary, and no link leads out of one. The zero value is empty.
type Annex struct {
	folders sync.Map // name → mounted
}

// Member is a file or a link in a folder of an [Annex]. The content of a link is its target.
type Member struct {
	// Path has slashes.
	Path    string
	IsLink  bool
	Size    int64
	Content func() ([]byte, error)
}

func annexRoot() string {
	return filepath.Join(filepath.Dir(imaginaryRoot()), ".trellis-fetched")
}

// Add returns the absolute path of a new folder with the members.
func (a *Annex) Add(name string, members []Member) string {
	files := newIndex()
	for _, member := range members {
		added := &entry{mode: 0o644, size: member.Size, content: member.Content}
		if member.IsLink {
			added.mode |= fs.ModeSymlink
		}
		files.add(member.Path, added)
	}
	root := filepath.Join(annexRoot(), name)
	a.folders.Store(name, mounted{files, root})
	return root
}

// Attach returns the workspace with the folders of the annex besides its own.
func (w *Workspace) Attach(annex *Annex) *Workspace {
	files := annexed{own: w.files, annex: annex, prefix: annexRoot() + string(filepath.Separator)}
	return &Workspace{files: files, dir: w.dir, realDir: w.realDir}
}

type annexed struct {
	own    store
	annex  *Annex
	prefix string
}

func (a annexed) storeOf(path string) store {
	if inside, found := strings.CutPrefix(path, a.prefix); found {
		name, _, _ := strings.Cut(inside, string(filepath.Separator))
		if folder, found := a.annex.folders.Load(name); found {
			return folder.(mounted)
		}
	}
	return a.own
}

func (a annexed) stat(path string) (fs.FileInfo, error)      { return a.storeOf(path).stat(path) }
func (a annexed) lstat(path string) (fs.FileInfo, error)     { return a.storeOf(path).lstat(path) }
func (a annexed) readDir(path string) ([]fs.DirEntry, error) { return a.storeOf(path).readDir(path) }
func (a annexed) open(path string) (io.ReadCloser, error)    { return a.storeOf(path).open(path) }
func (a annexed) resolve(path string) (string, error)        { return a.storeOf(path).resolve(path) }
func (a annexed) readLink(path string) (string, error)       { return a.storeOf(path).readLink(path) }
func (a annexed) onDisk(path string) bool                    { return a.storeOf(path).onDisk(path) }
