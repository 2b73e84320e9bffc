package remote

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var someDigest = "sha256:" + strings.Repeat("ab", 32)

var lockText = `# Written by trellis fetch. Commit it.
version: 1
sources:
  - kind: chart
    url: oci://example.com/charts
    name: app
    version: "1.10"
    resolved: 1.10.0
    digest: ` + someDigest + `
  - kind: file
    url: https://example.com/a.json
    query: 1f206b11c23e28cc
    absent: true
`

func TestTheLocksText(t *testing.T) {
	chart := Source{Kind: Chart, URL: "oci://example.com/charts/", Name: "app", Version: "1.10"}
	lock := Lock{
		Source{Kind: File, URL: "https://me:secret@example.com/a.json?x=1#y"}.Key(): {Absent: true},
		chart.Key(): {Resolved: "1.10.0", Digest: someDigest},
	}
	text, err := lock.Text()
	require.NoError(t, err)
	assert.Equal(t, lockText, string(text))
	for _, same := range []string{
		lockText, "\uFEFF" + lockText, strings.ReplaceAll(lockText, "\n", "\r\n"), "---\n" + lockText + "---\n",
		strings.Replace(lockText, `"1.10"`, "1.10", 1), lockText + strings.SplitAfter(lockText, "sources:\n")[1],
	} {
		parsed, err := ParseLock([]byte(same))
		require.NoError(t, err)
		assert.Equal(t, lock, parsed)
	}
}

func TestALockWithoutPins(t *testing.T) {
	written, err := Lock{}.Text()
	require.NoError(t, err)
	for _, text := range []string{string(written), "", "# Nothing.\n", "version: 1\n"} {
		lock, err := ParseLock([]byte(text))
		require.NoError(t, err, text)
		assert.Empty(t, lock)
	}
}

func TestAFaultInTheLockHasItsLine(t *testing.T) {
	for _, c := range []struct{ old, changed, want string }{
		{"version: 1\n", "version: 2\nnews: true\n", ":2: it has format version 2"},
		{"version: 1\n", "", ":1: it must say version: 1"},
		{"  - kind: file", "=======\r\n  - kind: file", ":10: a merge conflict"},
		{"absent: true", "absent: secret", ":13: this is not the YAML"},
		{"absent: true", "absent: true\n    absent: true", ":14: this is not the YAML"},
		{"absent: true", "secret: true", ":13: this field is unknown"},
		{"absent: true", "absent: false", ":10: a source needs either"},
		{"absent: true", "absent: true\n  -", ":4: each of the sources"},
		{"absent: true", "absent: true\n---\nversion: 1", ":14: it must be one document"},
		{someDigest, "sha256:../../secret", ":4: a source needs either"},
		{"kind: file", "kind: secret", ":10: a source needs a known kind"},
		{"sources:", "sources:\n  - {kind: file, url: 'https://example.com/a.json', query: 1f206b11c23e28cc, digest: '" +
			someDigest + "'}", ":11: this source is pinned twice"},
	} {
		_, err := ParseLock([]byte(strings.Replace(lockText, c.old, c.changed, 1)))
		require.ErrorContains(t, err, LockName+c.want)
		assert.NotContains(t, err.Error(), "secret")
	}
}

func TestPublicURL(t *testing.T) {
	for address, want := range map[string]string{
		"https://example.com/app@1.0/a.yaml":          "https://example.com/app@1.0/a.yaml",
		"https://secret@example.com:8443/a?secret#x":  "https://example.com:8443/a",
		"https://me:sec@ret@example.com":              "https://example.com",
		"https://me:sec/ret@example.com/a":            "https://example.com/a",
		"https://me:sec?ret@example.com/a":            "https://...",
		"https://example.com/%zz?to=a@b&token=secret": "https://...",
		"https://example.com?to=a@b":                  "https://example.com",
		"secret@example.com:org/repo.git":             "example.com:org/repo.git",
	} {
		assert.Equal(t, want, PublicURL(address))
	}
}
