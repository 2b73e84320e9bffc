package report

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/check/result"
)

func TestSARIFDropsTheLeastSevereBeyondItsLimit(t *testing.T) {
	assert.Empty(t, Omission("sarif", sarifResultLimit))
	assert.Empty(t, Omission("json", sarifResultLimit+1))

	r := many(sarifResultLimit + 2)
	r.Findings[0].Severity = result.Note
	r.Findings[1].Severity = result.Warning
	r.Findings[2].Severity = result.Warning
	var log sarifLog
	require.NoError(t, json.Unmarshal([]byte(written(t, "sarif", r)), &log))
	run := log.Runs[0]
	require.Len(t, run.Results, sarifResultLimit)
	assert.Equal(t, r.Findings[1].Fingerprint, run.Results[0].PartialFingerprints.Trellis)
	assert.Equal(t, r.Findings[3].Fingerprint, run.Results[1].PartialFingerprints.Trellis)
	assert.Contains(t, run.Invocations[0].Notifications[0].Message.Text, "the least severe 2 of 25002 findings")
}
