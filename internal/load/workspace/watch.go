package workspace

import (
	"io"
	"io/fs"
)

// Watch returns the files of either side of the change. Whenever they give an answer that the other side may not, they
// call noteDifference.
func (c *Change) Watch(files *Workspace, noteDifference func()) *Workspace {
	return &Workspace{files: watched{files.files, c.reverted, noteDifference}, dir: files.dir, realDir: files.realDir}
}

type watched struct {
	store
	change         *reverted
	noteDifference func()
}

// note takes the folders whose answer differs besides the paths that have changed.
func (w watched) note(path string, folders map[string]bool) {
	if Contains(annexRoot(), path) {
		return
	}
	if resolved, crossesChange, _ := w.change.locate(path, true); crossesChange || folders[resolved] {
		w.noteDifference()
	}
}

func (w watched) stat(path string) (fs.FileInfo, error) {
	w.note(path, nil)
	return w.store.stat(path)
}

func (w watched) lstat(path string) (fs.FileInfo, error) {
	w.note(path, nil)
	return w.store.lstat(path)
}

func (w watched) readDir(path string) ([]fs.DirEntry, error) {
	w.note(path, w.change.relisted)
	return w.store.readDir(path)
}

func (w watched) open(path string) (io.ReadCloser, error) {
	w.note(path, nil)
	return w.store.open(path)
}

func (w watched) resolve(path string) (string, error) {
	w.note(path, nil)
	return w.store.resolve(path)
}

// onDisk is asked before another program reads the path, and all below it.
func (w watched) onDisk(path string) bool {
	w.note(path, w.change.changedBelow)
	return w.store.onDisk(path)
}
