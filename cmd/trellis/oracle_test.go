package main

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/testkit"
)

func TestDefaultAgreesWithGardener(t *testing.T) {
	for oracle := range testkit.ConfigurationOracles() {
		text, err := os.ReadFile(filepath.Join("..", "..", "testdata", "oracle", oracle))
		require.NoError(t, err)
		for line := range strings.Lines(string(text)) {
			var want struct {
				Name, Input    string
				Defaulted      json.RawMessage
				UpstreamErrors []string
			}
			require.NoError(t, json.Unmarshal([]byte(line), &want))
			t.Run(oracle+"/"+want.Name, func(t *testing.T) {
				assert.JSONEq(t, string(want.Defaulted), run(want.Input, "default", "--format", "json", "-").stdout)
				asYAML := run(want.Input, "default", "-").stdout
				assert.JSONEq(t, string(want.Defaulted), run(asYAML, "default", "--format", "json", "-").stdout)

				var paths []string
				for _, f := range run(want.Input, "check", "--format", "json", "-").findings(t) {
					if f.Rule == "config/invalid" {
						paths = append(paths, testkit.GardenerPath(f.Path))
					}
				}
				for i, path := range want.UpstreamErrors {
					want.UpstreamErrors[i] = tree.ParsePath(path).String()
				}
				assert.Subset(t, paths, want.UpstreamErrors)
				assert.Subset(t, want.UpstreamErrors, paths)
			})
		}
	}
}

// assertHookAgrees checks each file as the pre-commit hook does, and compares that with a run over the folder.
func assertHookAgrees(t *testing.T, folder string, flags ...string) {
	t.Helper()
	// That warning counts the checked objects of a kind, and stands at the first of them.
	const perRun = "--disable=coverage/no-schema"
	t.Chdir(folder)
	check := append([]string{"check", perRun, "--format", "json"}, flags...)
	whole := run("", check...).findings(t)
	require.NotEmpty(t, whole)
	require.NoError(t, filepath.WalkDir(".", func(file string, _ fs.DirEntry, err error) error {
		if slices.Contains([]string{".yaml", ".yml", ".json"}, filepath.Ext(file)) {
			elsewhere := func(f reported) bool { return f.File != file }
			alone := run("", slices.Concat(check, []string{"--context", ".", file})...).findings(t)
			assert.Equal(t, slices.DeleteFunc(slices.Clone(whole), elsewhere), slices.DeleteFunc(alone, elsewhere), file)
		}
		return err
	}))
}

func TestHookAgreesWithWholeRun(t *testing.T) {
	assertHookAgrees(t, filepath.Join("..", "..", "testdata", "cases"), "--profile", "strict")
}

func TestCorpusHookAgreesWithWholeRun(t *testing.T) {
	corpus := os.Getenv("TRELLIS_CORPUS")
	if corpus == "" {
		t.Skip("TRELLIS_CORPUS is not set")
	}
	assertHookAgrees(t, filepath.Join(corpus, "manifests"), "--enable", "*/*")
}
