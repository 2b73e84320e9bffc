package manifest_test

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/validate/manifest"
)

// oracleMinor is the release of the server whose verdicts the oracle holds.
const oracleMinor = 34

type oracleRow struct {
	Name, Manifest, File, Kind string
	Accepted                   bool
	Fields                     []string
}

func oracleRows(t *testing.T, name string) []oracleRow {
	text, err := os.ReadFile("../../../testdata/oracle/" + name)
	require.NoError(t, err)
	var rows []oracleRow
	for line := range bytes.Lines(text) {
		var row oracleRow
		require.NoError(t, json.Unmarshal(line, &row))
		rows = append(rows, row)
	}
	require.NotEmpty(t, rows)
	return rows
}

func objects(t testing.TB, text []byte) []*tree.Node {
	documents, err := tree.ParseAll(text)
	require.NoError(t, err)
	var roots []*tree.Node
	for _, document := range documents {
		if items := document.Root.Get("items").Items(); len(items) > 0 {
			for i := range items {
				roots = append(roots, &items[i])
			}
		} else if document.Root != nil {
			roots = append(roots, document.Root)
		}
	}
	return roots
}

func rejections(root *tree.Node) []finding.Finding {
	return slices.DeleteFunc(manifest.Check(root, oracleMinor).Findings, func(f finding.Finding) bool {
		// The server accepts these, with a warning.
		return f.Rule == finding.DeprecatedAPI || f.Rule == finding.DeprecatedField || f.Rule == finding.RemovedFeature
	})
}

func TestAgreesWithTheAPIServer(t *testing.T) {
	index := regexp.MustCompile(`\[\d+\]`)
	for _, row := range oracleRows(t, "apiserver.jsonl") {
		t.Run(row.Name, func(t *testing.T) {
			roots := objects(t, []byte(row.Manifest))
			require.Len(t, roots, 1)
			findings := rejections(roots[0])
			if row.Accepted {
				assert.Empty(t, findings)
				return
			}
			require.Len(t, findings, 1, "each manifest has one mistake")
			if len(row.Fields) == 0 {
				return
			}
			// The server leaves out some list indices, and stops at a map where the finding goes on to the entry.
			path := findings[0].Path
			want := tree.ParsePath(row.Fields[0]).String()
			spellings := []string{path.String(), path[:len(path)-1].String()}
			if !slices.Contains(spellings, want) {
				assert.Equal(t, index.ReplaceAllString(want, ""), index.ReplaceAllString(path.String(), ""))
			}
		})
	}
}

// manifestsUnder returns the objects of each YAML or JSON file in a folder.
func manifestsUnder(t testing.TB, folder string) map[string][]*tree.Node {
	files := map[string][]*tree.Node{}
	require.NoError(t, fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !slices.Contains([]string{".yaml", ".yml", ".json"}, filepath.Ext(name)) {
			return err
		}
		text, err := os.ReadFile(filepath.Join(folder, name))
		files[name] = objects(t, text)
		return err
	}))
	return files
}

func corpus(t testing.TB) string {
	folder := os.Getenv("TRELLIS_CORPUS")
	if folder == "" {
		t.Skip("TRELLIS_CORPUS is not set")
	}
	return filepath.Join(folder, "manifests")
}

func TestCorpusHasExactlyTheServersRejections(t *testing.T) {
	var want, got []string
	for _, row := range oracleRows(t, "corpus-rejected.jsonl") {
		want = append(want, strings.Join([]string{row.File, row.Kind, row.Name}, " "))
	}
	for file, roots := range manifestsUnder(t, corpus(t)) {
		for _, root := range roots {
			if len(rejections(root)) > 0 {
				got = append(got, strings.Join([]string{file, root.Get("kind").Str(), root.Get("metadata", "name").Str()}, " "))
			}
		}
	}
	assert.ElementsMatch(t, want, got)
}

func BenchmarkCheck(b *testing.B) {
	benchmark(b, "../../../hack/apiserver/testdata")
}

func BenchmarkCorpus(b *testing.B) {
	benchmark(b, corpus(b))
}

func benchmark(b *testing.B, folder string) {
	files := manifestsUnder(b, folder)
	b.ReportAllocs()
	for b.Loop() {
		for _, roots := range files {
			for _, root := range roots {
				manifest.Check(root, oracleMinor)
			}
		}
	}
}
