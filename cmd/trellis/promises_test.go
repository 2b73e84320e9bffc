package main

import (
	"encoding/json"
	"encoding/xml"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/check"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/remote"
	"github.com/trellis/trellis/internal/load/render/rendertest"
	"github.com/trellis/trellis/internal/testkit/servers"
)

// offlineCommands has each command that reports on a repository, in each of its formats. The format comes last.
func offlineCommands() (commands [][]string) {
	for _, entry := range []struct {
		command string
		formats []string
	}{
		{"render", []string{"yaml", "json"}},
		{"diff HEAD", check.DiffFormats()},
		{"survive", check.SurvivalFormats()},
		{"check", check.Formats()},
		{"check --since HEAD", check.Formats()},
		{"check --hook --context . .", check.Formats()},
		{"upgrade kubernetes 1.31 1.33", check.Formats()},
		{"upgrade gardener 1.117 1.118", check.Formats()},
	} {
		for _, format := range entry.formats {
			commands = append(commands, append(strings.Fields(entry.command), "--format", format))
		}
	}
	return commands
}

// enterChange goes into a new repository that has committed one archive and staged another, with a store of its own.
func enterChange(t *testing.T, before, after string) {
	t.Helper()
	t.Setenv("HOME", t.TempDir())
	t.Setenv("TRELLIS_CACHE", t.TempDir())
	rendertest.Enter(t, before)
	commitAll(t, ".")
	for _, file := range txtar.Parse([]byte(after)).Files {
		require.NoError(t, os.WriteFile(file.Name, file.Data, 0o666))
	}
	require.NoError(t, exec.Command("git", "add", "-A").Run())
}

// enterPromises goes into promises.txtar. Its server has the remote file, and refuses the rest in hostile words.
func enterPromises(t *testing.T) *servers.Server {
	t.Helper()
	servers.Need(t, "git", "helm")
	server := servers.Start(t)
	fill := strings.NewReplacer(
		"SECRET", word, "TEXT", strconv.Quote(hostile), "SERVER", strings.TrimPrefix(server.URL, "http://")).Replace
	server.Put("/raw/v1.1.yaml", fill("{apiVersion: v1, kind: Secret, metadata: {name: TEXT}, data: {a: SECRET!}}"))
	server.Handle("/git/far.git/info/refs", func(w http.ResponseWriter, _ *http.Request) {
		http.Error(w, hostile, http.StatusForbidden)
	})
	archive := fill(fixture(t, "promises.txtar"))
	enterChange(t, archive, strings.ReplaceAll(archive, "v1.0", "v1.1"))
	return server
}

func TestEveryCommandHidesSecretsKeepsTextAsTextAndOnlyFetchAsksAServer(t *testing.T) {
	server := enterPromises(t)
	for _, command := range [][]string{{"fetch", "--frozen"}, {"fetch", "--since", "HEAD"}} {
		got := run("", command...)
		assert.Contains(t, got.stderr, "<script>", command)
		assertInert(t, got.stdout+got.stderr, command...)
		assertNoSecret(t, got.stdout+got.stderr, command)
	}
	lock, err := os.ReadFile(remote.LockName)
	require.NoError(t, err)
	assert.Contains(t, string(lock), "/raw/v1.1.yaml")
	assertNoSecret(t, string(lock), nil)
	require.NotEmpty(t, server.Requests())

	for _, command := range offlineCommands() {
		if command[0] == "check" || command[0] == "upgrade" {
			command = slices.Insert(command, 1, "--verbose")
		}
		got := run("", command...)
		require.Less(t, got.status, 2, got.stderr)
		assert.Contains(t, got.stdout, "%", "%q should show the hostile text", command)
		assertInert(t, got.stdout+got.stderr, command...)
		assertWellFormed(t, got.stdout, command)
		assertNoSecret(t, got.stdout+got.stderr, command)
		assert.Empty(t, server.Requests(), command)
	}
}

// assertWellFormed finds text of the user's that has become a part of the format.
func assertWellFormed(t *testing.T, output string, command []string) {
	t.Helper()
	switch command[len(command)-1] {
	case "json", "sarif", "gitlab":
		assert.True(t, json.Valid([]byte(output)), command)
	case "yaml":
		_, err := tree.ParseAll([]byte(output))
		assert.NoError(t, err, command)
	case "junit":
		assert.NoError(t, xml.Unmarshal([]byte(output), new(struct{})), command)
		assert.NotContains(t, output, "<script>", command)
	case "markdown":
		assert.NotContains(t, proseOf(output), "<", command)
	case "html":
		assert.NotContains(t, output, "<script>]]>", command)
	}
}

func TestEveryCommandGivesTheSameBytesOnAnyNumberOfCores(t *testing.T) {
	enterPromises(t)
	on := func(cores string, args ...string) string {
		command := exec.CommandContext(t.Context(), "trellis", args...)
		command.Env = append(os.Environ(), "GOMAXPROCS="+cores)
		// Standard error is left out, since fetch lists downloads there as they end.
		output, _ := command.Output()
		require.NotEmpty(t, output, args)
		return string(output)
	}
	fetchOn := func(cores string) string {
		require.NoError(t, os.RemoveAll(remote.LockName))
		summary := on(cores, "fetch")
		lock, err := os.ReadFile(remote.LockName)
		require.NoError(t, err)
		return summary + string(lock)
	}
	assert.Equal(t, fetchOn("1"), fetchOn("8"))
	for _, command := range offlineCommands() {
		// The other formats of a report show a part of what these do.
		if format := command[len(command)-1]; format == "json" || format == "text" || command[0] == "diff" {
			assert.Equal(t, on("1", command...), on("8", command...), command)
		}
	}
}

// Each gap is there before the change too, so that it brings no new finding.
func TestEveryCommandSaysWhatItCouldNotCheck(t *testing.T) {
	servers.Need(t, "git")
	const (
		rest = "-- .trellis.yaml --\n{version: 1, schemaLocations: [default], disable: [coverage/*]}\n" +
			"-- account.yaml --\n{apiVersion: v1, kind: ServiceAccount, metadata: {name: a}}\n"
		ciphertext = "ENC[AES256_GCM,data:v1.0,iv:a,tag:a,type:str]"
		saysSo     = `Not (checked|compared|read)|not rendered|"unchecked": \[\s*\{`
	)
	server := servers.Start(t)
	for name, test := range map[string]struct{ files, fetchSays string }{
		"syntax": {"-- a.yaml --\napiVersion: v1\nkind: [v1.0\n", "Not everything could be read"},
		"limit": {
			"-- a.yaml --\napiVersion: v1\nkind: Pod\nv1.0: " +
				strings.Repeat("[", tree.MaxDepth) + strings.Repeat("]", tree.MaxDepth),
			"Not everything could be read",
		},
		"not fetched": {"-- a/kustomization.yaml --\nresources: [" + server.URL + "/v1.0.yaml]\n", "not pinned"},
		"encrypted": {
			"-- a.yaml --\napiVersion: " + ciphertext + "\nkind: " + ciphertext + "\nsops:\n  mac: " + ciphertext + "\n",
			"0 sources pinned",
		},
	} {
		t.Run(name, func(t *testing.T) {
			enterChange(t, rest+test.files, strings.ReplaceAll(test.files, "v1.0", "v1.1"))
			for _, command := range offlineCommands() {
				got := run("", command...)
				require.Less(t, got.status, 2, got.stderr)
				// Standard output of these has no place for it.
				if command[0] == "render" || command[len(command)-1] == "gitlab" {
					assert.Regexp(t, saysSo, got.stderr, command)
				} else {
					assert.Regexp(t, saysSo, got.stdout, command)
				}
			}
			got := run("", "fetch", "--frozen")
			assert.Contains(t, got.stdout+got.stderr, test.fetchSays)
		})
	}
}
