package check_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/check"
	"github.com/trellis/trellis/internal/testkit/servers"
)

func TestEveryInputFindsTheLock(t *testing.T) {
	servers.Need(t, "git")
	server := servers.Start(t)
	server.Put("/example.com/widget_v1.json", `{"type": "object", "properties": {"size": {"type": "integer"}}}`)
	widget := []byte("{apiVersion: example.com/v1, kind: Widget, metadata: {name: w}, size: large}")
	root := t.TempDir()
	git := func(args ...string) {
		options := []string{"-C", root, "-c", "user.name=test", "-c", "user.email=test@example.com"}
		output, err := exec.Command("git", append(options, args...)...).CombinedOutput()
		require.NoError(t, err, "%s", output)
	}
	git("init")
	require.NoError(t, os.Mkdir(filepath.Join(root, "app"), 0o777))
	require.NoError(t, os.WriteFile(filepath.Join(root, "app", "widget.yaml"), widget, 0o666))
	inFolder := check.Options{Dir: filepath.Join(root, "app"), Store: t.TempDir(), SchemaLocations: []string{server.URL}}
	checker, err := check.New(inFolder)
	require.NoError(t, err)
	fetched, err := checker.Fetch(t.Context(), check.Paths("."), check.FetchOptions{})
	require.NoError(t, err)
	assert.Equal(t, &check.Fetched{Pinned: 1, Downloaded: 1, Added: 1}, fetched)
	git("add", ".")
	git("commit", "--message=start")

	rule := func(options check.Options, input check.Input) string {
		result, err := check.Run(t.Context(), input, options)
		require.NoError(t, err)
		require.Len(t, result.Findings, 1)
		return result.Findings[0].Rule
	}
	inFS := check.Options{FS: os.DirFS(root), Store: t.TempDir(), SchemaLocations: inFolder.SchemaLocations}
	checker, err = check.New(inFS)
	require.NoError(t, err)
	_, err = checker.Fetch(t.Context(), check.Paths("."), check.FetchOptions{})
	require.ErrorContains(t, err, "must be frozen")
	_, err = checker.Fetch(t.Context(), check.Paths("."), check.FetchOptions{Frozen: true})
	require.NoError(t, err)
	server.Stop()
	assert.Equal(t, "schema/type", rule(inFS, check.Paths("app")))
	assert.Equal(t, "schema/type", rule(inFolder, check.Paths(".")))
	assert.Equal(t, "schema/type", rule(inFolder, check.Bytes("other.yaml", widget)))
	withoutStore := inFolder
	withoutStore.Store = ""
	assert.Equal(t, "coverage/no-schema", rule(withoutStore, check.Paths(".")))

	require.NoError(t, os.Remove(filepath.Join(root, ".trellis.lock")))
	assert.Equal(t, "coverage/no-schema", rule(inFolder, check.Paths(".")))
	assert.Equal(t, "schema/type", rule(inFolder, check.Input{Paths: []string{"."}, Revision: "HEAD"}))
}
