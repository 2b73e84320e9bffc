package helm

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/load/render"
	"github.com/trellis/trellis/internal/load/render/rendertest"
)

// configMap starts a template whose object has the name.
func configMap(file, name string) string {
	return "-- " + file + " --\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: " + name + "}\n"
}

func subchart(dir, name string) string {
	return "-- " + dir + "/Chart.yaml --\napiVersion: v2\nname: " + name + "\nversion: 1.0.0\n"
}

// pack writes the files of a txtar archive as a packed chart.
func pack(t *testing.T, name, files string) {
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

func problemsOf(unit render.Unit) []string {
	var all []string
	for _, problem := range unit.Problems {
		all = append(all, rendertest.Summary(problem))
	}
	return all
}

func namesOf(unit render.Unit) []string {
	var all []string
	for _, object := range unit.Objects {
		all = append(all, object.Document.Root.Get("metadata", "name").Str())
	}
	slices.Sort(all)
	return all
}

func uncheckedOf(unit render.Unit) []string {
	var all []string
	for _, entry := range unit.Unchecked {
		all = append(all, filepath.ToSlash(entry.File)+": "+entry.Cause)
	}
	slices.Sort(all)
	return all
}
