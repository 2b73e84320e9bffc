package fetch

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/load/remote"
	"github.com/trellis/trellis/internal/load/workspace"
)

// TestMain keeps the tests from the proxies and the settings of whoever runs them.
func TestMain(m *testing.M) {
	for _, variable := range os.Environ() {
		name, _, _ := strings.Cut(variable, "=")
		for _, part := range []string{"_PROXY", "GIT_", "HELM_", "XDG_", "DOCKER_"} {
			if strings.Contains(strings.ToUpper(name), part) {
				_ = os.Unsetenv(name)
			}
		}
	}
	_ = os.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	os.Exit(m.Run())
}

// repository has a lock and a store, and needs some sources.
type repository struct {
	t *testing.T
	Job
}

func newRepository(t *testing.T, needs ...remote.Source) *repository {
	t.Setenv("HOME", t.TempDir())
	files, err := workspace.Disk(t.TempDir())
	require.NoError(t, err)
	r := &repository{t: t, Job: Job{
		Files: files, IsWhole: true, LockFile: files.Abs(remote.LockName), Git: "git", Helm: "helm",
		Progress: func(int, int, remote.Key, error) {},
	}}
	r.Lock = func() (remote.Lock, error) { return remote.ReadLock(files, r.LockFile) }
	r.emptyStore()
	return r.need(needs...)
}

func (r *repository) need(sources ...remote.Source) *repository {
	r.Survey = func(_ *workspace.Workspace, pinned remote.Pinned, _ bool) (bool, error) {
		for _, source := range sources {
			_, _ = pinned.Lookup(source)
		}
		return true, nil
	}
	return r
}

func (r *repository) emptyStore() {
	r.Store = remote.Store(filepath.Join(r.t.TempDir(), "store"))
}

// try returns the failures of the sources as one.
func (r *repository) try() error {
	outcome, err := Run(context.Background(), r.Job)
	require.NoError(r.t, err)
	return errors.Join(outcome.Failures...)
}

func (r *repository) fetch() {
	r.t.Helper()
	require.NoError(r.t, r.try())
}

func (r *repository) pins() remote.Lock {
	lock, err := r.Lock()
	require.NoError(r.t, err)
	return lock
}

// lockText is empty without a lock.
func (r *repository) lockText() string {
	text, _ := os.ReadFile(r.LockFile)
	return string(text)
}

// stored lists all that is among the copies, drafts too.
func (r *repository) stored() []os.DirEntry {
	entries, _ := os.ReadDir(r.Store.Folder())
	return entries
}

// read returns a source's copy, or a file in it.
func (r *repository) read(source remote.Source, inside string) string {
	r.t.Helper()
	copies, files := remote.Open(workspace.Empty(), r.pins(), r.Store)
	path, err := copies.Lookup(source)
	require.NoError(r.t, err)
	text, err := files.ReadFile(filepath.Join(path, inside))
	require.NoError(r.t, err)
	return string(text)
}

func file(url string) remote.Source {
	return remote.Source{Kind: remote.File, URL: url}
}

func schema(url string) remote.Source {
	return remote.Source{Kind: remote.File, URL: url, MayBeAbsent: true, IsSchema: true}
}

func withLogin(url, login string) string {
	return strings.Replace(url, "://", "://"+login+"@", 1)
}
