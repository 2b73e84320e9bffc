package rendertest

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/load/remote"
)

// Pinned is a [remote.Pinned] that has what a test gives it. Its paths all have [StoreName] in them.
type Pinned struct {
	mutex  sync.Mutex
	paths  map[remote.Source]string
	missed []remote.Source
}

// StoreName is what no output may have.
const StoreName = "copy-in-store"

// Add stores a source: a file's text, or the txtar archive of a tree or of a chart in its folder.
func (p *Pinned) Add(t testing.TB, source remote.Source, content string) {
	t.Helper()
	path := filepath.Join(t.TempDir(), StoreName)
	switch source.Kind {
	case remote.File:
		require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	case remote.Git:
		require.NoError(t, txtar.Write(txtar.Parse([]byte(content)), path))
	case remote.Chart:
		Pack(t, path, content)
	}
	p.Set(source, path)
}

// Set gives a source its path. An empty one says that the server does not have it.
func (p *Pinned) Set(source remote.Source, path string) {
	if p.paths == nil {
		p.paths = map[remote.Source]string{}
	}
	p.paths[source] = path
}

// Lookup implements [remote.Pinned].
func (p *Pinned) Lookup(source remote.Source) (string, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	path, isPinned := p.paths[source]
	switch {
	case path != "":
		return path, nil
	case isPinned:
		return "", remote.ErrAbsent
	case !slices.Contains(p.missed, source):
		p.missed = append(p.missed, source)
	}
	return "", remote.ErrNotPinned
}

// Missed lists what was asked for and is not pinned, in that order.
func (p *Pinned) Missed() []remote.Source {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return slices.Clone(p.missed)
}

// Pack writes the files of a txtar archive as a packed chart.
func Pack(t testing.TB, name, files string) {
	t.Helper()
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	writer := tar.NewWriter(zipper)
	for _, file := range txtar.Parse([]byte(files)).Files {
		require.NoError(t, writer.WriteHeader(&tar.Header{Name: file.Name, Size: int64(len(file.Data)), Mode: 0o600}))
		_, err := writer.Write(file.Data)
		require.NoError(t, err)
	}
	require.NoError(t, writer.Close())
	require.NoError(t, zipper.Close())
	require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o700))
	require.NoError(t, os.WriteFile(name, packed.Bytes(), 0o600))
}
