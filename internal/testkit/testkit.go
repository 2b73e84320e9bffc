// Package testkit runs the checker on texts, for the tests of the packages that it is made of.
package testkit

import (
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
	_ "pgregory.net/rapid" // Declares the flag that init sets.
)

// Every run of a property test draws the same cases, unless -rapid.seed asks for others.
func init() { _ = flag.Set("rapid.seed", "1") }

// Files are texts by path.
type Files map[string]string

// Corpus returns the folder of the corpus's manifests, and skips the test without one.
func Corpus(t testing.TB) string {
	folder := os.Getenv("TRELLIS_CORPUS")
	if folder == "" {
		t.Skip("TRELLIS_CORPUS is not set")
	}
	return filepath.Join(folder, "manifests")
}

// Read returns the YAML files that the glob matches, and fails if there are none.
func Read(t require.TestingT, glob string) Files {
	names, err := filepath.Glob(glob)
	require.NoError(t, err)
	require.NotEmpty(t, names, glob)
	files := Files{}
	for _, name := range names {
		text, err := os.ReadFile(name)
		require.NoError(t, err)
		files[name] = string(text)
	}
	return files
}
