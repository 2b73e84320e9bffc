//go:build unix

package edit_test

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/core/edit"
)

func fileWith(t *testing.T, content string) string {
	path := filepath.Join(t.TempDir(), "app.yaml")
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func assertAloneWith(t *testing.T, path, want string) {
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, want, string(content))
	files, err := os.ReadDir(filepath.Dir(path))
	require.NoError(t, err)
	assert.Len(t, files, 1)
}

func TestWriteFileKeepsLinkModeAndOwner(t *testing.T) {
	path := fileWith(t, "old")
	link := filepath.Join(t.TempDir(), "link.yaml")
	require.NoError(t, os.Symlink(path, link))
	require.NoError(t, os.Chmod(path, 0o457))
	owner := os.Getuid()
	if owner == 0 {
		owner = 1234
		require.NoError(t, os.Chown(path, owner, -1))
	}

	require.NoError(t, edit.WriteFile(link, []byte("old"), []byte("new")))

	assertAloneWith(t, path, "new")
	target, err := os.Readlink(link)
	require.NoError(t, err)
	assert.Equal(t, path, target)
	info, err := os.Stat(path)
	require.NoError(t, err)
	assert.Equal(t, fs.FileMode(0o457), info.Mode())
	assert.EqualValues(t, owner, info.Sys().(*syscall.Stat_t).Uid)
}

func TestWriteFileRefusesAChangedFile(t *testing.T) {
	path := fileWith(t, "theirs")
	require.ErrorIs(t, edit.WriteFile(path, []byte("old"), []byte("new")), edit.ErrChanged)
	require.ErrorIs(t, edit.WriteFile(path+".gone", nil, nil), fs.ErrNotExist)
	require.ErrorContains(t, edit.WriteFile(filepath.Dir(path), nil, nil), "not a regular file")
	assertAloneWith(t, path, "theirs")
}

// A limit on this process's file size fails a write halfway, even for root.
func TestFailingWriteLeavesTheOriginal(t *testing.T) {
	path := fileWith(t, "old")
	var usual syscall.Rlimit
	require.NoError(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	require.NoError(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: usual.Max}))
	err := edit.WriteFile(path, []byte("old"), bytes.Repeat([]byte("x"), 2<<20))
	require.NoError(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual))

	require.ErrorIs(t, err, syscall.EFBIG)
	assertAloneWith(t, path, "old")
}
