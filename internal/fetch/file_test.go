package fetch

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/load/remote"
	"github.com/trellis/trellis/internal/testkit/servers"
)

func redirect(to string) http.HandlerFunc {
	return http.RedirectHandler(to, http.StatusFound).ServeHTTP
}

func TestAFailedFileIsNamedAndTheOthersArePinned(t *testing.T) {
	server := servers.Start(t)
	good := file(server.Put("/good", "one"))
	server.Put("/plain", "two")
	for url, want := range map[string]string{
		server.URL + "/gone": "does not have it (404)",
		server.Handle("/broken", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(500) }): "answers 500",
		server.Handle("/cut", func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Length", "10")
		}): "unexpected EOF",
		server.Handle("/announced", func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Length", strconv.Itoa(largestFile+1))
		}): "over 64 MiB",
		server.Handle("/endless", func(w http.ResponseWriter, _ *http.Request) {
			for block, err := make([]byte, 1<<20), error(nil); err == nil; {
				_, err = w.Write(block)
			}
		}): "over 64 MiB",
		server.Handle("/loop", redirect("/loop")):                     "redirected over 10 times",
		server.Disguised() + "/plain":                                 "only on loopback",
		server.Handle("/away", redirect(server.Disguised()+"/plain")): "only on loopback",
		"file://" + t.TempDir():                                       "scheme must be",
	} {
		r := newRepository(t, good, file(url))
		err := r.try()
		assert.ErrorContains(t, err, "file "+url+": ")
		assert.ErrorContains(t, err, want)
		assert.Equal(t, []remote.Key{good.Key()}, r.pins().Keys(), url)
		assert.Len(t, r.stored(), 1, url)
	}
	assert.NotContains(t, server.Requests(), "/plain")
}

func TestOnlyNotFoundIsPinnedAsAbsent(t *testing.T) {
	server := servers.Start(t)
	busy := server.Handle("/busy", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(429) })
	absent := schema(server.URL + "/absent")
	r := newRepository(t, absent, schema(busy))
	assert.ErrorContains(t, r.try(), "answers 429")
	assert.Equal(t, remote.Lock{absent.Key(): {Absent: true}}, r.pins())
}

func TestARepositorysPageIsNoFile(t *testing.T) {
	server := servers.Start(t)
	perhaps := func(url string) remote.Source { return remote.Source{Kind: remote.File, URL: url, MayBeAbsent: true} }
	page, private := perhaps(server.Put("/page", "\n<!DOCTYPE html>")), perhaps(server.Put("/private", "a: b"))
	server.Protect("/private", "someone", "hunter2")
	manifest := perhaps(server.Put("/manifest", "kind: List"))
	r := newRepository(t, page, private, manifest)
	r.fetch()
	assert.True(t, r.pins()[page.Key()].Absent)
	assert.True(t, r.pins()[private.Key()].Absent)
	assert.Equal(t, "kind: List", r.read(manifest, ""))
	cut := server.Handle("/cut", func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Content-Length", "9") })
	assert.ErrorContains(t, newRepository(t, perhaps(cut)).try(), "unexpected EOF")
	assert.ErrorContains(t, newRepository(t, schema(private.URL)).try(), "answers 401")
}

func TestCredentialsAreUsedAndNeverShown(t *testing.T) {
	server := servers.Start(t)
	url := server.Handle("/a", func(w http.ResponseWriter, request *http.Request) {
		_, _ = io.WriteString(w, request.URL.Query().Get("token")+request.Referer())
	})
	server.Protect("/a", "someone", "hunter2")
	url = withLogin(url, "someone:hunter2")
	one, two := file(url+"?token=secret1"), file(url+"?token=secret2")
	moved := file(withLogin(server.Handle("/moved", redirect("/a?token=x")), "someone:hunter2") + "?token=secret3")
	r := newRepository(t, one, two, moved)
	r.fetch()
	assert.Equal(t, "secret1", r.read(one, ""))
	assert.Equal(t, "secret2", r.read(two, ""))
	assert.Equal(t, "x", r.read(moved, ""))
	server.Stop()
	r.emptyStore()
	err := r.need(one, file(withLogin(server.URL, "someone:hunter2/x")), remote.Source{Kind: remote.Git, URL: url}).try()
	require.Error(t, err)
	assert.NotRegexp(t, "someone|hunter2|secret", err.Error()+r.lockText())
}

func TestHTTPSIsVerifiedAndNeverGivenUp(t *testing.T) {
	plain := servers.Start(t)
	routes := http.NewServeMux()
	routes.HandleFunc("/a", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "one") })
	routes.Handle("/down", redirect(plain.Put("/a", "two")))
	secure := httptest.NewTLSServer(routes)
	defer secure.Close()
	d := newDownloader(newRepository(t).Job)
	_, err := d.intoStore(t.Context(), file(secure.URL+"/a"), remote.Pin{})
	assert.ErrorContains(t, err, "certificate")
	d.client.Transport = secure.Client().Transport
	_, err = d.intoStore(t.Context(), file(secure.URL+"/a"), remote.Pin{})
	require.NoError(t, err)
	_, err = d.intoStore(t.Context(), file(secure.URL+"/down"), remote.Pin{})
	assert.ErrorContains(t, err, "from https to http")
	assert.Empty(t, plain.Requests())
}
