package filter_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/trellis/trellis/check/result"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/output/filter"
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
			assert.Regexp(t, "^[0-9a-f]{16}$", fingerprint.String())
		}

		named := result.Finding{
			Rule: finding.Syntax, File: text, Container: text, Object: finding.Object{Kind: text, Name: text},
		}
		fingerprint := filter.FingerprintOf(&finding.Finding{Object: named.Object}, nil)
		named.Fingerprint = fingerprint.String()
		written := filter.FormatBaseline(slices.Values([]result.Finding{named}), func(file string) string { return file })
		baseline, err = filter.ParseBaseline("file", written)
		require.NoError(t, err)
		assert.Equal(t, filter.Baseline{fingerprint: true}, baseline)
		assert.True(t, filter.LooksLikeBaseline(written))
	})
}
