package filter_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/output/filter"
	"github.com/trellis/trellis/internal/core/finding"
)

// FuzzBaseline takes the text as a baseline, and then as the names in one.
func FuzzBaseline(f *testing.F) {
	for _, seed := range []string{
		"", "version: 1\naccepted:\n", "version: 2\naccepted: []\n", "version: 1\naccepted: [1, {}]\n",
		"version: 1\naccepted:\n- \"a.yaml ha/replicas 0123456789abcdef\"\n<<<<<<< ours\n",
		"version: 1\r\naccepted:\r\n- a 0123456789abcdef\r\n", "\"\n---\n\x00\xff\u2028\ufeff\u0085\U0001f600",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		baseline, err := filter.ParseBaseline("file", []byte(text))
		if err != nil {
			assert.True(t, strings.HasPrefix(err.Error(), "file:"), err)
		}
		for fingerprint := range baseline {
			assert.Regexp(t, "^[0-9a-f]{16}$", fingerprint)
		}

		named := &finding.Finding{Rule: finding.Syntax, File: text, Container: text, Object: finding.Object{Kind: text, Name: text}}
		named.Fingerprint = filter.Fingerprint(named, nil)
		written := filter.FormatBaseline([]*finding.Finding{named}, func(file string) string { return file })
		baseline, err = filter.ParseBaseline("file", written)
		require.NoError(t, err)
		assert.Equal(t, filter.Baseline{named.Fingerprint: true}, baseline)
		assert.True(t, filter.LooksLikeBaseline(written))
	})
}
