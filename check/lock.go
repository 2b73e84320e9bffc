package check

import (
	"cmp"
	"path/filepath"

	"github.com/trellis/trellis/internal/load/remote"
	"github.com/trellis/trellis/internal/load/workspace"
	"github.com/trellis/trellis/internal/pipeline"
)

// lockFile returns the absolute path of the lock: beside the settings file, or else at the root of the repository, or
// else in the current folder.
func (c *Checker) lockFile() string {
	here := c.files.Abs(".")
	folder := cmp.Or(c.files.GitRoot(here), here)
	// Settings from a pipe or a device have no folder to speak of.
	if s := c.stages.Settings; s.File != "" && c.files.IsFile(s.Absolute(s.File)) {
		folder = c.files.RealPath(s.Base)
	}
	return filepath.Join(folder, remote.LockName)
}

// store returns the absolute folder of Options.Store, which is on the disk whatever the files are.
func (c *Checker) store() (remote.Store, error) {
	if c.options.FS == nil {
		return remote.Store(c.files.Abs(c.options.Store)), nil
	}
	folder, err := filepath.Abs(c.options.Store)
	return remote.Store(folder), err
}

// lockReader reads the lock among a run's files, such as those of a revision, or else the checker's own.
func (c *Checker) lockReader(files *workspace.Workspace) func() (remote.Lock, error) {
	path := c.lockFile()
	if !files.IsFile(path) {
		files = c.files
	}
	return func() (remote.Lock, error) { return remote.ReadLock(files, path) }
}

// lockOf returns no lock if there is no store.
func (c *Checker) lockOf(files *workspace.Workspace) (remote.Lock, error) {
	if c.options.Store == "" {
		return nil, nil
	}
	return c.lockReader(files)()
}

// addFetched lets a request see what the lock names.
func (c *Checker) addFetched(request *pipeline.Request) error {
	lock, err := c.lockOf(request.Files)
	if err != nil {
		return err
	}
	return c.addPinned(request, lock)
}

func (c *Checker) addPinned(request *pipeline.Request, lock remote.Lock) error {
	if len(lock) == 0 {
		return nil
	}
	store, err := c.store()
	request.Remote, request.Files = remote.Open(request.Files, lock, store)
	return err
}
