package remote

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"hash"
	"io"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/trellis/trellis/internal/load/workspace"
)

// Store is the absolute folder on the disk that has each copy as one file, named by its digest.
type Store string

// Folder holds the copies.
func (s Store) Folder() string {
	return filepath.Join(string(s), "sha256")
}

// Path returns the file of a copy.
func (s Store) Path(digest string) string {
	return filepath.Join(s.Folder(), strings.TrimPrefix(digest, "sha256:"))
}

// Digest spells a SHA-256 sum as the lock does.
func Digest(sum hash.Hash) string {
	return fmt.Sprintf("sha256:%x", sum.Sum(nil))
}

// members verifies a copy, and lists it as a folder.
func (s Store) members(kind Kind, digest string) ([]workspace.Member, error) {
	path := s.Path(digest)
	disk, err := workspace.Disk(string(s))
	if err != nil {
		return nil, unreadable(err)
	}
	if !disk.IsFile(path) {
		_, err := disk.Stat(path)
		return nil, unreadable(err)
	}
	file, err := disk.Open(path)
	if err != nil {
		return nil, unreadable(err)
	}
	defer file.Close()
	part := func(offset, size int64) workspace.Member {
		return workspace.Member{Size: size, Content: func() ([]byte, error) {
			content, err := workspace.ReadPart(path, offset, size)
			return content, workspace.Cause(err)
		}}
	}
	var members []workspace.Member
	sum := sha256.New()
	if name := copyNames[kind]; name == "" {
		members, err = listMembers(io.TeeReader(file, sum), part)
	} else {
		var size int64
		size, err = io.Copy(sum, file)
		members = append(members, part(0, size))
		members[0].Path = name
	}
	if err != nil || Digest(sum) != digest {
		return nil, ErrDamaged
	}
	return members, nil
}

func unreadable(err error) error {
	switch {
	case err == nil:
		return ErrDamaged
	case errors.Is(err, fs.ErrNotExist):
		return ErrNotStored
	default:
		return fmt.Errorf("its copy in the store cannot be read: %w", workspace.Cause(err))
	}
}
