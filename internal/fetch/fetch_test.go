package fetch

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/load/remote"
	"github.com/trellis/trellis/internal/load/workspace"
	"github.com/trellis/trellis/internal/testkit/servers"
)

func TestASecondFetchDownloadsNothing(t *testing.T) {
	server := servers.Start(t)
	r := newRepository(t, file(server.Put("/a", "one")), schema(server.URL+"/missing"))
	r.fetch()
	assert.Equal(t, []string{"/a", "/missing"}, server.Requests())
	asCheckedOut := "\uFEFF" + strings.ReplaceAll(r.lockText(), "\n", "\r\n")
	require.NoError(t, os.WriteFile(r.LockFile, []byte(asCheckedOut), 0o666))
	r.fetch()
	assert.Empty(t, server.Requests())
	assert.Equal(t, asCheckedOut, r.lockText())
}

func TestAChangedFileIsRefusedUntilAnUpdate(t *testing.T) {
	server := servers.Start(t)
	source := file(server.Put("/a", "one"))
	r := newRepository(t, source)
	r.fetch()
	pinned := r.lockText()
	server.Put("/a", "two")
	r.emptyStore()
	assert.Regexp(t, `^file http://.*/a: .* no longer has the digest .* --update$`, r.try())
	assert.Equal(t, pinned, r.lockText())
	assert.Empty(t, r.stored())
	r.Update = true
	r.fetch()
	assert.Equal(t, "two", r.read(source, ""))
}

func TestAFailedUpdateKeepsThePin(t *testing.T) {
	server := servers.Start(t)
	r := newRepository(t, file(server.Put("/a", "one")))
	r.fetch()
	pinned := r.lockText()
	server.Stop()
	r.Update = true
	require.Error(t, r.try())
	assert.Equal(t, pinned, r.lockText())
}

func TestADamagedCopyIsReplaced(t *testing.T) {
	source := file(servers.Start(t).Put("/a", "one"))
	r := newRepository(t, source)
	r.fetch()
	require.NoError(t, os.WriteFile(r.Store.Path(r.pins()[source.Key()].Digest), []byte("eno"), 0o666))
	r.Frozen = true
	r.fetch()
	assert.Equal(t, "one", r.read(source, ""))
}

func TestFrozenFailsForAnyChangeAndWritesNothing(t *testing.T) {
	server := servers.Start(t)
	a, b := file(server.Put("/a", "one")), file(server.Put("/b", "two"))
	r := newRepository(t, a)
	r.fetch()
	pinned := r.lockText()
	server.Requests()
	r.emptyStore()
	r.Frozen = true
	assert.ErrorContains(t, r.need(a, b).try(), "/b: it is not pinned")
	assert.Equal(t, []string{"/a"}, server.Requests())
	assert.ErrorContains(t, r.need().try(), "/a: it is pinned, but nothing needs it")
	assert.Equal(t, pinned, r.lockText())
}

func TestPinsGoOnlyWhenAllWasSeen(t *testing.T) {
	server := servers.Start(t)
	old, current := file(server.Put("/a", "one")), file(server.Put("/b", "two"))
	for name, c := range map[string]struct {
		change func(*repository)
		stays  bool
	}{
		"whole":            {func(*repository) {}, false},
		"a folder":         {func(r *repository) { r.IsWhole = false }, true},
		"a source fails":   {func(r *repository) { r.need(current, file(server.URL+"/gone")) }, true},
		"a file is unread": {func(r *repository) { r.Survey = incomplete }, true},
		"unread, --update": {func(r *repository) { r.Survey, r.Update = incomplete, true }, false},
	} {
		r := newRepository(t, old)
		r.fetch()
		c.change(r.need(current))
		_ = r.try()
		_, stays := r.pins()[old.Key()]
		assert.Equal(t, c.stays, stays, name)
	}
}

func incomplete(*workspace.Workspace, remote.Pinned, bool) (bool, error) { return false, nil }

func TestSchemasWaitForWhatMayBringTheirCRD(t *testing.T) {
	server := servers.Start(t)
	base := file(server.Put("/base", "a CRD"))
	r := newRepository(t)
	r.Survey = func(_ *workspace.Workspace, pinned remote.Pinned, _ bool) (bool, error) {
		if _, err := pinned.Lookup(base); err != nil {
			_, _ = pinned.Lookup(schema(server.URL + "/schema"))
		}
		return true, nil
	}
	r.fetch()
	assert.Equal(t, []string{"/base"}, server.Requests())
}

func TestEndlessNeedsAreRefused(t *testing.T) {
	server := servers.Start(t)
	r := newRepository(t)
	r.Survey = func(_ *workspace.Workspace, pinned remote.Pinned, _ bool) (bool, error) {
		for i := 0; ; i++ {
			if _, err := pinned.Lookup(file(server.Put(fmt.Sprint("/", i), ""))); err != nil {
				return true, nil
			}
		}
	}
	_, err := Run(t.Context(), r.Job)
	assert.ErrorContains(t, err, "after 40 rounds")
	var many []remote.Source
	for i := range mostSources + 1 {
		many = append(many, file(fmt.Sprint(server.URL, "/", i)))
	}
	server.Requests()
	_, err = Run(t.Context(), r.need(many...).Job)
	assert.ErrorContains(t, err, "over 5000 sources")
	assert.Empty(t, server.Requests())
	assert.Empty(t, r.lockText())
}

func TestAnInterruptLeavesLockAndStoreWhole(t *testing.T) {
	server := servers.Start(t)
	first := file(server.Put("/a", "one"))
	r := newRepository(t, first)
	r.fetch()
	pinned := r.lockText()
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	stall := func(w http.ResponseWriter, request *http.Request) {
		_, _ = w.Write(make([]byte, 1<<16))
		interrupt()
		<-request.Context().Done()
	}
	_, err := Run(ctx, r.need(first, file(server.Handle("/slow", stall))).Job)
	require.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, pinned, r.lockText())
	assert.Len(t, r.stored(), 1)
}

func TestFetchesAtTheSameTimeKeepEachOthersPins(t *testing.T) {
	server := servers.Start(t)
	shared := file(server.Put("/shared", "all"))
	r := newRepository(t)
	r.IsWhole = false
	var fetches sync.WaitGroup
	for i := range 8 {
		job := r.need(shared, file(server.Put(fmt.Sprint("/", i), fmt.Sprint(i)))).Job
		fetches.Go(func() {
			_, err := Run(t.Context(), job)
			assert.NoError(t, err)
		})
	}
	fetches.Wait()
	assert.Len(t, r.pins(), 9)
	assert.Len(t, r.stored(), 9)
}
