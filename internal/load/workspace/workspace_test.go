package workspace_test

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/load/workspace"
)

func write(t *testing.T, name, text string) {
	t.Helper()
	require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o777))
	require.NoError(t, os.WriteFile(name, []byte(text), 0o666))
}

func repository(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	write(t, filepath.Join(dir, "app", "b.yaml"), "b")
	write(t, filepath.Join(dir, "app", "a b.yaml"), "a\n")
	require.NoError(t, os.Symlink("app", filepath.Join(dir, "live")))
	require.NoError(t, os.Symlink("loop", filepath.Join(dir, "loop")))
	for _, args := range [][]string{{"init"}, {"add", "."}, {"commit", "-m", "Start"}} {
		git := exec.Command("git",
			append([]string{"-C", dir, "-c", "user.name=t", "-c", "user.email=t@example.com"}, args...)...)
		require.NoError(t, git.Run())
	}
	return dir
}

func text(t *testing.T, files *workspace.Workspace, name string) string {
	t.Helper()
	content, err := files.ReadFile(name)
	require.NoError(t, err)
	return string(content)
}

func names(t *testing.T, files *workspace.Workspace, dir string) (found []string) {
	t.Helper()
	entries, err := files.ReadDir(dir)
	require.NoError(t, err)
	for _, entry := range entries {
		found = append(found, entry.Name())
	}
	return found
}

func TestAllBackingsAnswerAlike(t *testing.T) {
	dir := repository(t)
	disk, err := workspace.Disk(dir)
	require.NoError(t, err)
	revision, release, err := workspace.Revision(t.Context(), dir, "HEAD")
	require.NoError(t, err)
	defer release()
	backings := map[string]*workspace.Workspace{"disk": disk, "fs": workspace.FS(os.DirFS(dir)), "git": revision}
	for name, files := range backings {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, "a\n", text(t, files, "live/a b.yaml"))
			assert.Equal(t, []string{"a b.yaml", "b.yaml"}, names(t, files, "live"))
			resolved, err := files.Resolve("live/b.yaml")
			require.NoError(t, err)
			assert.Equal(t, files.Abs("app/b.yaml"), resolved)
			link, err := files.Lstat("live")
			require.NoError(t, err)
			assert.Equal(t, fs.ModeSymlink, link.Mode().Type())
			_, err = files.Stat("app/c.yaml")
			assert.ErrorIs(t, err, fs.ErrNotExist)
			assert.ErrorContains(t, err, " app/c.yaml: ")
			assert.False(t, files.IsFile("loop"))

			laid := files.With(map[string][]byte{"live/b.yaml": []byte("new"), "app/deep/c.yaml": []byte("c")})
			assert.Equal(t, "new", text(t, laid, "app/b.yaml"))
			assert.Equal(t, "c", text(t, laid, "app/deep/c.yaml"))
			assert.Equal(t, []string{"a b.yaml", "b.yaml", "deep"}, names(t, laid, "app"))
			assert.False(t, laid.OnDisk("app"))
			assert.Equal(t, name == "disk", laid.OnDisk("app/a b.yaml"))
			assert.Equal(t, "b", text(t, files, "app/b.yaml"))
		})
	}
}

func TestARevisionAndASteadyWorkspaceIgnoreLaterChanges(t *testing.T) {
	dir := filepath.Join(repository(t), "app")
	disk, err := workspace.Disk(dir)
	require.NoError(t, err)
	steady := disk.Steady()
	require.Equal(t, "b", text(t, steady, "b.yaml"))
	write(t, filepath.Join(dir, "b.yaml"), "changed")
	assert.Equal(t, "b", text(t, steady, "b.yaml"))

	revision, release, err := workspace.Revision(t.Context(), dir, "HEAD")
	require.NoError(t, err)
	defer release()
	assert.Equal(t, "b", text(t, revision, "../live/b.yaml"))
	_, _, err = workspace.Revision(t.Context(), dir, "--no-such-revision")
	assert.ErrorContains(t, err, "no-such-revision")
}
