package fetch

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/load/remote"
	"github.com/trellis/trellis/internal/testkit/servers"
)

func at(url, ref string) remote.Source {
	return remote.Source{Kind: remote.Git, URL: url, Version: ref}
}

func startRemote(t *testing.T) (*servers.Server, *servers.Remote) {
	servers.Need(t, "git")
	server := servers.Start(t)
	return server, server.Remote("base")
}

func TestEachSortOfRef(t *testing.T) {
	_, origin := startRemote(t)
	first := origin.Commit("main", servers.Files{"a/b c.yaml": "first"})
	origin.Git("tag", "--annotate", "--message=", "v1", first)
	second := origin.Commit("main", servers.Files{"a/b c.yaml": "second"})
	other := origin.Commit("fix/cafe", servers.Files{"a/b c.yaml": "other"})
	origin.Git("branch", "cafe", other)
	commits := map[string]string{"first": first, "second": second, "other": other}
	for ref, want := range map[string]string{
		"": "second", "main": "second", "v1": "first", "refs/tags/v1": "first", first: "first", first[:7]: "first",
		"fix/cafe": "other", "cafe": "other",
	} {
		source := at(origin.URL, ref)
		r := newRepository(t, source)
		r.fetch()
		assert.Equal(t, want, r.read(source, "a/b c.yaml"), ref)
		assert.Equal(t, commits[want], r.pins()[source.Key()].Resolved, ref)
	}
	assert.ErrorContains(t, newRepository(t, at(origin.URL, "v2")).try(), "couldn't find remote ref v2")
	assert.ErrorContains(t, newRepository(t, at(origin.URL, "abcdef0")).try(), "no such commit")
}

func TestABranchStaysAtItsPin(t *testing.T) {
	_, origin := startRemote(t)
	origin.Commit("main", servers.Files{"a": "first"})
	source := at(origin.URL, "main")
	r := newRepository(t, source)
	r.fetch()
	origin.Commit("main", servers.Files{"a": "second"})
	r.emptyStore()
	r.fetch()
	assert.Equal(t, "first", r.read(source, "a"))

	origin.Git("update-ref", "refs/heads/main", origin.Commit("anew", servers.Files{"a": "third"}))
	origin.Git("gc", "--quiet", "--prune=now")
	r.emptyStore()
	assert.Regexp(t, `^git http://.*/base.git at main: .*no such commit.* --update$`, r.try())
	r.Update = true
	r.fetch()
	assert.Equal(t, "third", r.read(source, "a"))
}

func TestFilesAreAsCommitted(t *testing.T) {
	_, origin := startRemote(t)
	origin.Commit("main", servers.Files{
		".gitattributes": "* text eol=crlf filter=mark export-ignore\n",
		"a/file":         "one\n", "b/link": servers.Link + "../a/file", "c": servers.Link + "a",
	})
	source := at(origin.URL, "")
	r := newRepository(t, source)
	own := t.TempDir()
	t.Setenv("GIT_DIR", own)
	t.Setenv("GIT_OBJECT_DIRECTORY", own)
	t.Setenv("GIT_CONFIG_PARAMETERS", "'filter.mark.smudge=false' 'filter.mark.required=true'")
	r.fetch()
	assert.Equal(t, "one\n", r.read(source, "b/link"))
	assert.Equal(t, "one\n", r.read(source, "c/file"))
	left, err := os.ReadDir(own)
	require.NoError(t, err)
	assert.Empty(t, left)
}

func TestALinkMayNotLeaveTheTree(t *testing.T) {
	_, origin := startRemote(t)
	for _, target := range []string{"../../outside", "/outside", `..\..\outside`, "C:/outside"} {
		origin.Commit("main", servers.Files{"a/link": servers.Link + target})
		r := newRepository(t, at(origin.URL, ""))
		assert.ErrorContains(t, r.try(), `the link "a/link" leads out`, target)
		assert.Empty(t, r.stored())
	}
}

func TestSubmodules(t *testing.T) {
	server, origin := startRemote(t)
	library := server.Remote("library")
	commit := library.Commit("main", servers.Files{"a": "pinned"})
	library.Commit("main", servers.Files{"a": "later"})
	use := func(url string) {
		origin.Commit("main", servers.Files{
			".gitmodules": "[submodule \"x.y\"]\npath = vendor/x\nurl = " + url + "\n", "vendor/x": servers.Submodule + commit,
		})
	}
	source := at(origin.URL, "")
	for _, url := range []string{library.URL, "../library.git"} {
		use(url)
		r := newRepository(t, source)
		r.fetch()
		assert.Equal(t, "pinned", r.read(source, "vendor/x/a"))
	}
	use(library.Dir)
	assert.ErrorContains(t, newRepository(t, source).try(), `submodule "vendor/x": the URL's scheme`)
	source.SkipSubmodules = true
	newRepository(t, source).fetch()
}

func TestTheUsersMirrorsAndSSHWork(t *testing.T) {
	server, origin := startRemote(t)
	origin.Commit("main", servers.Files{"a": "one"})
	mirrored := at(server.URL+"/elsewhere", "")
	bySSH := []remote.Source{at("git@localhost:"+origin.Dir, ""), at("ssh://git@localhost"+origin.Dir, "")}
	r := newRepository(t, append(bySSH, mirrored)...)
	settings := "[url \"" + origin.Dir + "\"]\ninsteadOf = " + mirrored.URL + "\n"
	require.NoError(t, os.WriteFile(filepath.Join(os.Getenv("HOME"), ".gitconfig"), []byte(settings), 0o666))
	// In place of ssh, this runs here what would be run on the host.
	t.Setenv("GIT_SSH_COMMAND", `sh -c 'eval "$2"' ssh`)
	t.Setenv("GIT_SSH_VARIANT", "simple")
	r.fetch()
	for _, source := range append(bySSH, mirrored) {
		assert.Equal(t, "one", r.read(source, "a"))
	}
	assert.Empty(t, server.Requests())
}

func TestAPasswordIsNeverAskedFor(t *testing.T) {
	server, origin := startRemote(t)
	origin.Commit("main", servers.Files{"a": "one"})
	server.Protect("/git/base.git/info/refs", "someone", "hunter2")
	assert.ErrorContains(t, newRepository(t, at(origin.URL, "")).try(), "prompts disabled")
	err := newRepository(t, at(withLogin(origin.URL, "someone:hunter3"), "")).try()
	require.ErrorContains(t, err, "Authentication failed")
	assert.NotRegexp(t, "someone|hunter", err.Error())
	r := newRepository(t, at(withLogin(origin.URL, "someone:hunter2"), ""))
	r.fetch()
	assert.NotRegexp(t, "someone|hunter", r.lockText())
}

func TestGitIsNotRedirectedToPlainHTTP(t *testing.T) {
	server, origin := startRemote(t)
	origin.Commit("main", servers.Files{"a": "one"})
	server.Handle("/moved/info/refs", redirect(server.Disguised()+"/git/base.git/info/refs?service=git-upload-pack"))
	require.Error(t, newRepository(t, at(server.URL+"/moved", "")).try())
	assert.Equal(t, []string{"/moved/info/refs"}, server.Requests())
}

func TestWhatGitIsNeverGiven(t *testing.T) {
	const valid = "https://localhost/x"
	// Without a program, whatever gets past the checks fails in another way.
	try := func(url, ref string) string {
		r := newRepository(t, at(url, ref))
		r.Git = ""
		return r.try().Error()
	}
	assert.Contains(t, try(valid, "v1.0+build"), "it needs git")
	for _, url := range []string{
		"--upload-pack=x", "-x:y", "ext::x", "fd::0", "file:///x", "/x", "../x", "C:/x", "ssh://-x/y", "ssh://-x@localhost/y",
		"-x@localhost:y", "localhost:-x", "http://0.0.0.0/x", "git://0.0.0.0/x", "git://localhost#@0.0.0.0/x", valid + "\n",
	} {
		assert.NotContains(t, try(url, ""), "it needs git", url)
	}
	for _, ref := range []string{"--upload-pack=x", "-x", "+main", "main:other", "refs/*", "^main", "a b", "main~1"} {
		assert.Contains(t, try(valid, ref), "the ref is not", ref)
	}
}

func TestAnInterruptEndsGitAndLeavesNothing(t *testing.T) {
	server, origin := startRemote(t)
	r := newRepository(t, at(origin.URL, ""))
	scratch := t.TempDir()
	t.Setenv("TMPDIR", scratch)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	server.Handle("/git/base.git/info/refs", func(_ http.ResponseWriter, request *http.Request) {
		interrupt()
		<-request.Context().Done()
	})
	_, err := Run(ctx, r.Job)
	require.ErrorIs(t, err, context.Canceled)
	left, err := os.ReadDir(scratch)
	require.NoError(t, err)
	assert.Empty(t, left)
	assert.Empty(t, r.stored())
	assert.Empty(t, r.lockText())
}

func TestAServerOfPlainFiles(t *testing.T) {
	_, origin := startRemote(t)
	origin.Commit("main", servers.Files{"a": "one"})
	origin.Git("update-server-info")
	server := httptest.NewServer(http.FileServer(http.Dir(origin.Dir)))
	defer server.Close()
	source := at(server.URL, "main")
	r := newRepository(t, source)
	r.fetch()
	assert.Equal(t, "one", r.read(source, "a"))
}

func TestAnOversizedTreeIsRefusedUnread(t *testing.T) {
	_, origin := startRemote(t)
	origin.Commit("main", servers.Files{"a": strings.Repeat("0", 1<<20)})
	entries := "100644 blob " + origin.Git("rev-parse", "main:a")
	// Each level holds the one below it many times over.
	for range 2 {
		var listing strings.Builder
		for i := range 32 {
			fmt.Fprintf(&listing, "%s\t%d\n", entries, i)
		}
		entries = "040000 tree " + origin.Feed(listing.String(), "mktree")
	}
	origin.Git("update-ref", "refs/heads/main", origin.Git("commit-tree", "-m", "large", strings.Fields(entries)[2]))
	r := newRepository(t, at(origin.URL, ""))
	assert.ErrorContains(t, r.try(), "the tree has over 512 MiB")
	assert.Empty(t, r.stored())
}
