package schema_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/kube-openapi/pkg/validation/strfmt"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/validate/schema"
	"github.com/trellis/trellis/schemas"
)

func TestEveryEmbeddedSchemaParses(t *testing.T) {
	require.Contains(t, schemas.Kinds(), "SchedulerConfiguration")
	for _, kind := range schemas.Kinds() {
		data, found := schemas.For(kind)
		require.True(t, found, kind)
		_, err := schema.Parse(data)
		assert.NoError(t, err, kind)
	}
	_, found := schemas.For("../schemas")
	assert.False(t, found)
}

func TestKeywordsThatWouldNotBeEnforcedAreRefused(t *testing.T) {
	for _, text := range []string{`{"$ref": "other.json"}`, `{"additionalProperties": {"if": {}}}`} {
		_, err := schema.Parse([]byte(text))
		assert.ErrorContains(t, err, "unknown field", text)
	}
}

func TestPlainSchemasNeitherPruneNorDefault(t *testing.T) {
	s, err := schema.Parse([]byte(`{"required": ["a"], "properties": {
		"a": {"default": 1}, "b": {"type": "string"}, "c": {"additionalProperties": false}, "d": {"uniqueItems": true}}}`))
	require.NoError(t, err)
	assert.Equal(t, []string{"schema/type b", "schema/unknown-field c.x", "schema/invalid d[1]", "schema/invalid a"},
		places(s.Validate(parse(t, "{b: null, c: {x: 1}, d: [1, 1], other: 1}"))))
}

func TestFormatsAgreeWithTheAPIServers(t *testing.T) {
	samples := []string{
		"", "a", "A b", "a.example", "-a", "a_b", "/path", "https://example.com/a?b", "%zz", "a@example.com", "A <a@b>",
		"10.0.0.1", "010.0.0.1", "10.0.0.1/8", "::1", "::ffff:10.0.0.1", "::/0", "00:11:22:33:44:55", "YQ==", "YQ",
		"YWFh\nYQ==",
		"2026-01-31", "2026-02-30", "2026-01-31T12:00:00Z", "2026-01-31t12:00:00.5+01:00", "2026-01-31T24:00:00Z",
		"2026-01-31T12:00:00",
		"1h30m", "0", "3 days", "2wk", "5 months", "1y", "12", "#fff", "ABCDEF", "507f1f77bcf86cd799439011",
		"6ba7b810-9dad-11d1-80b4-00c04fd430c8", "6BA7B8109DAD31D180B400C04FD430C8", "6ba7b810-9dad-41d1-80b4-00c04fd430c8",
		"6ba7b810-9dad-51d1-70b4-00c04fd430c8", "6ba7b810-9dad-51d1-a0b4-00c04fd430c8",
	}
	for _, format := range []string{
		"uri", "email", "hostname", "ipv4", "ipv6", "cidr", "mac", "byte", "date", "date-time", "duration", "password",
		"uuid", "uuid3", "uuid4", "uuid5", "bsonobjectid", "hexcolor", "k8s-short-name", "k8s-long-name",
	} {
		s, err := schema.Parse(fmt.Appendf(nil, `{"format": %q}`, format))
		require.NoError(t, err)
		for _, sample := range samples {
			want, got := strfmt.Default.Validates(format,
				sample), len(s.Validate(&tree.Node{Kind: tree.String, Text: sample})) == 0
			// Host names are judged more kindly: the server's pattern has oddities, such as one dash at most in a lone label.
			assert.True(t, want == got || got && format == "hostname", "%s %q: the server says %t", format, sample, want)
		}
	}
}
