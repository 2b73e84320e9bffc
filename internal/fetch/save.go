package fetch

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/lockedfile"

	"github.com/trellis/trellis/internal/load/remote"
)

// writeWhole fills a new file in the folder, and renames it to the path that fill returns. After an error nothing is
// left of it.
func writeWhole(folder string, fill func(io.Writer) (path string, err error)) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	draft, err := os.CreateTemp(folder, ".trellis-*")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name()) // After the renaming there is nothing to remove.
	defer draft.Close()
	path, err := fill(draft)
	if err != nil {
		return err
	}
	if err := errors.Join(draft.Chmod(0o644), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}

// saveLock makes this job's changes in the lock as it is by now, so that those of another fetch stay.
func (f *fetching) saveLock(after remote.Lock) error {
	if err := os.MkdirAll(string(f.Store), 0o777); err != nil {
		return err
	}
	unlock, err := lockedfile.MutexAt(filepath.Join(string(f.Store), "saving")).Lock()
	if err != nil {
		return err
	}
	defer unlock()
	current, err := f.Lock()
	if err != nil {
		return err
	}
	for key := range f.before {
		if _, stays := after[key]; !stays {
			delete(current, key)
		}
	}
	for key, pin := range after {
		if pin != f.before[key] {
			current[key] = pin
		}
	}
	text, err := current.Text()
	if err != nil {
		return err
	}
	err = writeWhole(filepath.Dir(f.LockFile), func(draft io.Writer) (string, error) {
		_, err := draft.Write(text)
		return f.LockFile, err
	})
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", remote.LockName, err)
	}
	return nil
}
