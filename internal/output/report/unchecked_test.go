package report

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/check/result"
)

func withGaps() *Report {
	return &Report{
		Summary: result.Summary{Files: 5, Objects: 3, Skipped: 2, WithoutCRD: 87},
		Unchecked: []result.Unchecked{
			{Kind: result.Resource, File: "a.yaml", Line: 1, Cause: "no CRD"},
			{Kind: result.Document, File: "b.yaml", Line: 1, Cause: "encrypted"},
			{Kind: result.Document, File: "b.yaml", Line: 9, Cause: "encrypted"},
			{Kind: result.File, File: "c.yaml", Cause: "too large"},
			{Kind: result.Chart, File: "chart", Cause: "no helm"},
			{Kind: result.Chart, File: "chart", Partly: true, Cause: "a missing dependency"},
			{Kind: result.Overlay, File: "dev", Partly: true, Cause: "a remote base"},
			{Kind: result.Overlay, File: "prod", Partly: true, Cause: "a remote base"},
			{Kind: result.Overlay, File: "prod", Partly: true, Cause: "a plugin"},
		},
	}
}

func TestSummarySaysWhatWasNotChecked(t *testing.T) {
	for _, format := range []string{"text", "concise", "github", "markdown"} {
		assert.Contains(t, written(t, format, withGaps()), "No findings in 3 objects from 5 files (2 skipped). "+
			"Not checked: part of 2 overlays, 1 chart, 1 file, 2 documents, the fields of 87 objects without a CRD; "+
			"check --verbose lists them.\n", format)
	}
}

func TestJSONListsUncheckedWithoutResources(t *testing.T) {
	for _, findings := range [][]result.Finding{nil, sample().Findings} {
		r := withGaps()
		r.Findings = findings
		var decoded struct{ Unchecked []result.Unchecked }
		require.NoError(t, json.Unmarshal([]byte(written(t, "json", r)), &decoded))
		assert.Equal(t, r.Unchecked[1:], decoded.Unchecked)

		r.Unchecked = r.Unchecked[:1]
		assert.NotContains(t, written(t, "json", r), `"unchecked"`)
	}
}
