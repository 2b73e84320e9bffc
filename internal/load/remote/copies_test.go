package remote

import (
	"bytes"
	"crypto/sha256"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/load/workspace"
)

const storedFolder = "file 3 a/b c\x00one" + "link 5 in\x00a/b c" + "link 4 out\x00../x" + "file 0 z\x00"

func stored(t *testing.T, content string) (Store, Pin) {
	store, sum := Store(t.TempDir()), sha256.New()
	sum.Write([]byte(content))
	require.NoError(t, os.Mkdir(store.Folder(), 0o777))
	require.NoError(t, os.WriteFile(store.Path(Digest(sum)), []byte(content), 0o666))
	return store, Pin{Digest: Digest(sum)}
}

func TestTheBytesOfAStoredFolderStay(t *testing.T) {
	var folder bytes.Buffer
	require.NoError(t, WriteMember(&folder, "a/b c", false, 3, strings.NewReader("one and more")))
	require.NoError(t, WriteMember(&folder, "in", true, 5, strings.NewReader("a/b c")))
	assert.Equal(t, "file 3 a/b c\x00onelink 5 in\x00a/b c", folder.String())
}

func TestEveryWorkspaceReadsACopy(t *testing.T) {
	source := Source{Kind: Git, URL: "https://example.com/a"}
	store, pin := stored(t, storedFolder)
	disk, err := workspace.Disk(t.TempDir())
	require.NoError(t, err)
	for _, own := range []*workspace.Workspace{disk, workspace.FS(fstest.MapFS{})} {
		copies, files := Open(own, Lock{source.Key(): pin}, store)
		files = files.With(map[string][]byte{"own": []byte("two")}).Steady()
		root, err := copies.Lookup(source)
		require.NoError(t, err)
		assert.NotContains(t, root, string(store))
		assert.False(t, files.OnDisk(root))
		texts := map[string]string{root + "/a/b c": "one", root + "/in": "one", root + "/z": "", "own": "two"}
		for name, want := range texts {
			text, err := files.ReadFile(name)
			require.NoError(t, err)
			assert.Equal(t, want, string(text))
		}
		_, err = files.Stat(filepath.Join(root, "out"))
		assert.ErrorIs(t, err, fs.ErrNotExist)
	}
}

func TestWhatALookupFailsWith(t *testing.T) {
	lookup := func(store Store, pin Pin, source Source) error {
		copies, _ := Open(workspace.Empty(), Lock{{Kind: source.Kind, URL: "a"}: pin}, store)
		_, err := copies.Lookup(source)
		return err
	}
	for _, kind := range []Kind{File, Git, Chart} {
		store, pin := stored(t, storedFolder)
		source := Source{Kind: kind, URL: "a"}
		require.NoError(t, lookup(store, pin, source))
		assert.Equal(t, ErrNotPinned, lookup(store, pin, Source{Kind: kind, URL: "a?other"}))
		assert.Equal(t, ErrNotPinned, lookup(store, Pin{Absent: true}, source))
		assert.Equal(t, ErrAbsent, lookup(store, Pin{Absent: true}, Source{Kind: kind, URL: "a", MayBeAbsent: true}))
		assert.Equal(t, ErrNotStored, lookup(store, Pin{Digest: someDigest}, source))
		assert.Equal(t, ErrNotStored, lookup(store+"-gone", pin, source))
		for _, damaged := range []string{
			"", storedFolder[:20], storedFolder + "x", strings.Replace(storedFolder, "one", "two", 1), "file -1 a\x00",
		} {
			require.NoError(t, os.WriteFile(store.Path(pin.Digest), []byte(damaged), 0o666))
			assert.Equal(t, ErrDamaged, lookup(store, pin, source), "%q", damaged)
		}
	}
}
