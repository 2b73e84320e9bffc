package fetch

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/load/helm"
	"github.com/trellis/trellis/internal/load/workspace"
)

// FuzzChartArchive holds that a chart which is let into the store can be read, and that nothing in it leads out.
func FuzzChartArchive(f *testing.F) {
	f.Add("app/templates/a.yaml", "", byte(tar.TypeReg), []byte("a: b"))
	f.Add("app/../../a", "", byte(tar.TypeReg), []byte{})
	f.Add(`app\..\..\a`, "", byte(tar.TypeReg), []byte{})
	f.Add("app/a/b", "../c", byte(tar.TypeSymlink), []byte{})
	f.Add("app/a", "/etc", byte(tar.TypeSymlink), []byte{})
	f.Add("app/Chart.yaml/a", "", byte(tar.TypeReg), []byte{})
	f.Add("app/charts/a.tgz", "", byte(tar.TypeReg), []byte("\x1f\x8b"))
	f.Fuzz(func(t *testing.T, name, target string, kind byte, content []byte) {
		member := &tar.Header{Name: name, Linkname: target, Typeflag: kind, Size: int64(len(content))}
		packed, err := chartWith(member, content)
		if err != nil {
			return
		}
		if _, err := vetChart(bytes.NewReader(packed)); err != nil {
			return
		}
		_, inside, _ := strings.Cut(strings.ReplaceAll(name, `\`, "/"), "/")
		assert.True(t, filepath.IsLocal(path.Join(".", inside)), "the path")
		if kind == tar.TypeSymlink {
			assert.True(t, !path.IsAbs(target) && filepath.IsLocal(path.Join(path.Dir(inside), target)), "the link")
		}
		files, err := helm.Unpack(workspace.Empty().With(map[string][]byte{"app.tgz": packed}), "app.tgz")
		require.NoError(t, err)
		beside, err := files.ReadDir(".")
		require.NoError(t, err)
		assert.Len(t, beside, 1)
	})
}

// chartWith fails for a member that no archive can have.
func chartWith(header *tar.Header, content []byte) ([]byte, error) {
	const manifest = "version: 1.0.0\n"
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	archive := tar.NewWriter(zipper)
	add := func(header *tar.Header, content []byte) error {
		if err := archive.WriteHeader(header); err != nil {
			return err
		}
		_, err := archive.Write(content)
		return err
	}
	err := errors.Join(
		add(&tar.Header{Name: "app/Chart.yaml", Size: int64(len(manifest))}, []byte(manifest)), add(header, content),
		archive.Close(), zipper.Close())
	return packed.Bytes(), err
}
