package fetch

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/load/remote"
	"github.com/trellis/trellis/internal/testkit/servers"
)

func layerWith(t *testing.T, text string) servers.Layer {
	return servers.Layer{MediaType: "application/gzip", Content: servers.Archive(t, servers.Files{"./app/a.yaml": text})}
}

func TestArtifactsByTagRangeAndDigest(t *testing.T) {
	server := servers.Start(t)
	address, first := server.PushArtifact("shop", "v1.0.0", layerWith(t, "v1.0.0"))
	for _, tag := range []string{"latest", "1.9.0", "1.10.0_b7", "1.11.0-rc.1", "1.12.0-dev.1", "2.0.0", "3"} {
		server.PushArtifact("shop", tag, layerWith(t, tag))
	}
	for want, source := range map[string]remote.Source{
		"latest": {}, "3": {Version: "3"}, "v1.0.0": {Version: first}, "1.10.0_b7": {Version: "semver:1.x"},
		"2.0.0": {Version: "semver:*"}, "1.11.0-rc.1": {Version: "semver:>=1.0.0-0", TagFilter: "-rc"},
	} {
		source.Kind, source.URL = remote.Artifact, address
		r := newRepository(t, source)
		r.fetch()
		assert.Equal(t, want, r.read(source, "app/a.yaml"))
	}
}

func TestAPinnedArtifactOutlivesItsTag(t *testing.T) {
	server := servers.Start(t)
	address, digest := server.PushArtifact("shop", "main", layerWith(t, "old"))
	source := remote.Source{Kind: remote.Artifact, URL: address, Version: "main"}
	r := newRepository(t, source)
	r.fetch()
	assert.Equal(t, "main@"+digest, r.pins()[source.Key()].Resolved)
	server.PushArtifact("shop", "main", layerWith(t, "new"))
	r.emptyStore()
	r.fetch()
	assert.Equal(t, "old", r.read(source, "app/a.yaml"))
	r.Update = true
	r.fetch()
	assert.Equal(t, "new", r.read(source, "app/a.yaml"))
}

func TestAChartByAnyTag(t *testing.T) {
	server := servers.Start(t)
	packed := servers.Chart{Name: "cart", Version: "1.0.0+b7"}.Packed(t)
	layers := []servers.Layer{
		{MediaType: "text/plain", Content: "signed"}, {MediaType: servers.ChartLayer, Content: packed},
	}
	server.PushArtifact("other-name", "stable", layers...)
	address, digest := server.PushArtifact("other-name", "1.0.0_b7", layers...)
	for _, version := range []string{"stable", "1.0.0+b7", "semver:1.x", digest} {
		source := remote.Source{Kind: remote.Chart, URL: address, Version: version}
		r := newRepository(t, source)
		r.fetch()
		assert.Equal(t, packed, r.read(source, ""), version)
	}
}

func TestArtifactsThatAreRefused(t *testing.T) {
	server := servers.Start(t)
	address, _ := server.PushArtifact("shop", "good", layerWith(t, "a"))
	server.PushArtifact("shop", "text", servers.Layer{Content: "no archive at all"})
	server.PushArtifact("shop", "up", servers.Layer{Content: servers.Archive(t, servers.Files{"../a": "a"})})
	server.PushArtifact("shop", "long", servers.Layer{MediaType: strings.Repeat("a", 4<<20)})
	swapped := layerWith(t, "b")
	server.PushArtifact("shop", "swapped", swapped)
	// The byte that names the operating system is not covered by the archive's own checksum.
	server.Put(fmt.Sprintf("/v2/shop/blobs/sha256:%x", sha256.Sum256([]byte(swapped.Content))),
		swapped.Content[:9]+"\x03"+swapped.Content[10:])
	for want, source := range map[string]remote.Source{
		"does not have it":        {URL: address, Version: "gone"},
		"no tag is in that range": {URL: address, Version: "semver:9.x"},
		"the limit of 4 MiB":      {URL: address, Version: "long"},
		"not a tar+gzip":          {URL: address, Version: "text"},
		"leads out of its folder": {URL: address, Version: "up"},
		"mismatched digest":       {URL: address, Version: "swapped"},
		"no layer of that":        {URL: address, Version: "good", Name: "text/plain"},
		"without a tag":           {URL: address + ":good"},
		"cannot have credentials": {URL: withLogin(address, "user:hunter22")},
	} {
		source.Kind = remote.Artifact
		r := newRepository(t, source)
		err := r.try()
		require.ErrorContains(t, err, want)
		assert.NotContains(t, err.Error(), "hunter22")
		assert.Empty(t, r.stored(), want)
	}
}

func TestARegistryLoginIsUsed(t *testing.T) {
	server := servers.Start(t)
	address, _ := server.PushArtifact("shop", "latest", layerWith(t, "private"))
	server.Protect("/v2/shop/manifests/latest", "user", "hunter22")
	source := remote.Source{Kind: remote.Artifact, URL: address}
	r := newRepository(t, source)
	require.Error(t, r.try())
	settings := t.TempDir()
	t.Setenv("DOCKER_CONFIG", settings)
	logins := fmt.Sprintf(`{"auths": {%q: {"auth": %q}}}`,
		strings.TrimPrefix(server.URL, "http://"), base64.StdEncoding.EncodeToString([]byte("user:hunter22")))
	require.NoError(t, os.WriteFile(filepath.Join(settings, "config.json"), []byte(logins), 0o600))
	r.fetch()
	assert.Equal(t, "private", r.read(source, "app/a.yaml"))
}

func TestARegistryCannotLeadToPlainHTTP(t *testing.T) {
	server := servers.Start(t)
	address, _ := server.PushArtifact("shop", "latest", layerWith(t, "a"))
	server.Handle("/v2/shop/tags/list", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Link", "<"+server.Disguised()+`/more>; rel="next"`)
		_, _ = w.Write([]byte(`{"tags": ["1.0.0"]}`))
	})
	require.Error(t, newRepository(t, remote.Source{Kind: remote.Artifact, URL: address, Version: "semver:*"}).try())
	assert.NotContains(t, server.Requests(), "/more")
}

func TestGitByRange(t *testing.T) {
	servers.Need(t, "git")
	origin := servers.Start(t).Remote("shop")
	for _, tag := range []string{"v1.2.0", "v1.10.0", "v2.0.0", "nightly"} {
		origin.Git("tag", "--annotate", "--message=release", tag, origin.Commit("main", servers.Files{"a": tag}))
	}
	source := remote.Source{Kind: remote.Git, URL: origin.URL, Version: "semver:>=1.0.0 <2.0.0"}
	r := newRepository(t, source)
	r.fetch()
	assert.Equal(t, "v1.10.0", r.read(source, "a"))
	origin.Git("tag", "v1.11.0", "main")
	r.emptyStore()
	r.fetch()
	assert.Equal(t, "v1.10.0", r.read(source, "a"))
}
