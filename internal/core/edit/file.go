package edit

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// ErrChanged says that a file no longer holds the text that was edited.
var ErrChanged = errors.New("the file has changed since it was read")

// WriteFile replaces the content of a file that still holds the original, in
// one step. It follows symbolic links and keeps the mode. After an error the
// file is as it was.
func WriteFile(path string, original, result []byte) error {
	if err := replaceFile(path, original, result); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

func replaceFile(path string, original, result []byte) error {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	info, err := os.Stat(target)
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		return errors.New("it is not a regular file")
	}
	draft, err := os.CreateTemp(filepath.Dir(target), ".trellis-*")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name()) // After the renaming there is nothing to remove.
	if err := errors.Join(fill(draft, result, info), draft.Close()); err != nil {
		return err
	}
	// Compared last, so that little time is left for another writer.
	current, err := os.ReadFile(target)
	if err != nil {
		return err
	}
	if !bytes.Equal(current, original) {
		return ErrChanged
	}
	return os.Rename(draft.Name(), target)
}

func fill(draft *os.File, content []byte, like fs.FileInfo) error {
	if _, err := draft.Write(content); err != nil {
		return err
	}
	keepOwner(draft, like)
	return errors.Join(draft.Chmod(like.Mode()), draft.Sync())
}
