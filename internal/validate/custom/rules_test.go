package custom_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/validate/custom"
)

// crdWith returns a CRD of Widget with a schema for spec, and with further keys of its version.
func crdWith(t testing.TB, spec, more string) *tree.Node {
	t.Helper()
	return parse(t, `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition,
		metadata: {name: widgets.example.com},
		spec: {group: example.com, scope: Namespaced, names: {kind: Widget, plural: widgets},
		versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object,
		properties: {spec: `+spec+`, status: {type: object, properties: {phase: {type: string, default: New}}}}}},
		`+more+`}]}}`)
}

func lines(findings []finding.Finding) string {
	var list []string
	for _, found := range findings {
		list = append(list, strings.TrimSpace(string(found.Severity)+" "+found.Path.String()+": "+found.Message))
	}
	return strings.Join(list, "\n")
}

const ruled = `{type: object, x-kubernetes-validations: [
		{rule: self.low <= self.high, message: low may not exceed high, fieldPath: .low},
		{rule: "!has(self.word) || self.word.size() > 9", messageExpression: "'too short: ' + self.word"},
		{rule: "!has(self.wait) || duration(self.wait) > duration('0s')", message: wait must be positive},
		{rule: self.low == oldSelf.low}],
	properties: {low: {type: integer}, high: {type: integer, default: 10}, word: {type: string}, wait: {type: string},
		mode: {type: string, enum: [a]}, size: {type: integer, minimum: 1},
		items: {type: array, items: {type: string, x-kubernetes-validations: [{rule: self != 'x', message: no x}]}}}}`

func TestRules(t *testing.T) {
	definition := custom.NewDefinition(crdWith(t, ruled, ""))
	const tooHigh = "spec.low: low breaks a rule: low may not exceed high"
	for spec, want := range map[string]string{
		"{low: 10}":                "",
		"{low: 11}":                tooHigh,
		"{low: 11, high: null}":    tooHigh,
		"{}":                       "spec: spec lacks a field that a rule reads: low may not exceed high",
		"{low: 1, word: hunter2}":  "spec: spec breaks a rule: !has(self.word) || self.word.size() > 9",
		"{low: 1, wait: hunter2}":  "spec: spec has a value on which a rule cannot be evaluated: wait must be positive",
		"{low: 1, items: [a, x]}":  "spec.items[1]: items[1] breaks a rule: no x",
		"{low: 11, size: 0}":       "spec.size: size must be at least 1\n" + tooHigh,
		"{low: 11, mode: b}":       "spec.mode: mode must be one of a",
		"{lwo: 1}":                 `spec.lwo: unknown field "lwo"; did you mean "low"?`,
		"{zzzzz: 1, items: [x]}":   "spec.zzzzz: unknown field \"zzzzz\"\nspec.items[0]: items[0] breaks a rule: no x",
		"{low: 1, wait: '${W}'}":   "",
		"{low: 1, wait: 'ENC[a]'}": "",
		"{mode: $M, items: [x]}":   "spec.mode: mode must be one of a\nspec.items[0]: items[0] breaks a rule: no x",
		"{wait: $W, items: [x]}":   "spec.items[0]: items[0] breaks a rule: no x",
	} {
		assert.Equal(t, want, lines(definition.Validate(parse(t, widget+"spec: "+spec))), spec)
	}
}

func TestARuleThatDoesNotCompileIsOnlyANote(t *testing.T) {
	crd := crdWith(t, `{type: integer, x-kubernetes-validations: [{rule: self.nope()}, {rule: self > 0}]}`, "")
	findings := custom.NewDefinition(crd).Validate(parse(t, widget+"spec: 0"))
	require.Len(t, findings, 2)
	assert.Equal(t, "spec breaks a rule: self > 0", findings[0].Message)
	assert.Equal(t, finding.Note, findings[1].Severity)
}

func TestRulesStopAtTheServersCostLimit(t *testing.T) {
	crd := crdWith(t, `{type: array, items: {type: string},
		x-kubernetes-validations: [{rule: "self.all(a, self.all(b, a.contains(b)))"}]}`, "")
	items := strings.Repeat(strings.Repeat("a", 1000)+",", 20)
	assert.Equal(t, "spec: spec costs more to check against its rules than the API server allows",
		lines(custom.NewDefinition(crd).Validate(parse(t, widget+"spec: ["+items+"]"))))
}

func TestRulesSeeAGeneratedName(t *testing.T) {
	definition := new(custom.Schemas).Definition("v1", parse(t,
		`{type: object, x-kubernetes-validations: [{rule: "self.metadata.name.startsWith('a-')"}]}`))
	for prefix, count := range map[string]int{"a-": 0, "b-": 1} {
		resource := parse(t, "{apiVersion: example.com/v1, kind: Widget, metadata: {generateName: "+prefix+"}}")
		assert.Len(t, definition.Validate(resource), count, prefix)
	}
}

func TestFormatsCountFromTheReleaseThatEnforcesThem(t *testing.T) {
	for _, c := range []struct {
		schema, value string
		since         int
	}{
		{"{type: integer, format: int32}", "3000000000", 36},
		{"{type: string, format: k8s-short-name}", "A_b", 35},
		{"{type: string, format: ipv4}", "a", 30},
	} {
		for minor := 30; minor <= 37; minor++ {
			findings := custom.NewDefinition(crdWith(t, c.schema, "")).ForRelease(minor).
				Validate(parse(t, widget+"spec: "+c.value))
			assert.Equal(t, minor >= c.since, len(findings) > 0, "%s in 1.%d", c.schema, minor)
		}
	}
}

func TestSubresources(t *testing.T) {
	definition := custom.NewDefinition(crdWith(t, "{type: object, properties: {count: {type: integer}}}",
		"subresources: {status: {}, scale: {specReplicasPath: .spec.count, statusReplicasPath: .status.count}}"))
	for body, want := range map[string][]string{
		"spec: {count: 0}":   {},
		"spec: {count: -1}":  {"schema/invalid spec.count"},
		"spec: {count: a}":   {"schema/type spec.count"},
		"status: {phase: 1}": {},
		"status: null":       {},
		"status: {zzz: 1}":   {"schema/unknown-field status.zzz"},
	} {
		assert.Equal(t, want, places(definition.Validate(parse(t, widget+body))), body)
	}
}

func TestDefinitionOfBareSchema(t *testing.T) {
	var schemas custom.Schemas
	definition := schemas.Definition("v1", parse(t, `{type: object, required: [status], additionalProperties: false,
		properties: {spec: {type: integer}, status: {type: string}}}`))
	require.NoError(t, definition.Usable())
	assert.Equal(t, []string{"schema/type spec", "schema/unknown-field zzz"},
		places(definition.Validate(parse(t, widget+"spec: a\nstatus: {b: 1}\nzzz: 1"))))
	for _, schema := range []string{
		"{type: object, properties: {a: {}}}", "{type: object, $ref: a}", "{type: [object, 'null']}",
	} {
		assert.Error(t, new(custom.Schemas).Definition("v1", parse(t, schema)).Usable(), schema)
	}
}

func TestDefaultAddsAndLosesNothing(t *testing.T) {
	definition := custom.NewDefinition(crdWith(t, `{type: object, default: {}, properties: {
		a: {type: integer, default: 1}, b: {type: string},
		list: {type: array, items: {type: object, properties: {c: {type: string, default: x}}}}}}`,
		"subresources: {status: {}}"))
	for written, want := range map[string]string{
		"":                                     "spec: {a: 1}",
		"spec: {a: null, b: null}\nstatus: {}": "spec: {a: 1, b: null}\nstatus: {}",
		"spec: {a: 0, zzz: 18446744073709551615}": "spec: {a: 0, zzz: 18446744073709551615}",
		"spec: {list: [{}, {c: z}, 7]}":           "spec: {list: [{c: x}, {c: z}, 7], a: 1}",
	} {
		resource := parse(t, widget+written)
		defaulted, err := definition.Default(resource)
		require.NoError(t, err)
		assert.Equal(t, string(parse(t, widget+want).JSON()), string(defaulted.JSON()))
		assert.True(t, tree.Equal(parse(t, widget+written), resource), "the input is left alone")
	}
}

func TestARuleDoesNotRepeatWhatIsFoundAtAnItem(t *testing.T) {
	crd := crdWith(t, `{type: array, x-kubernetes-list-type: set, items: {type: integer},
		x-kubernetes-validations: [{rule: "self.all(a, self.exists_one(b, a == b))"}]}`, "")
	assert.Equal(t, "spec[1]: spec[1] repeats item 0",
		lines(custom.NewDefinition(crd).Validate(parse(t, widget+"spec: [1, 1]"))))
}

func TestAGeneratedNameMustFit(t *testing.T) {
	definition := new(custom.Schemas).Definition("v1", parse(t,
		"{type: object, properties: {metadata: {type: object, properties: {name: {type: string, maxLength: 7}}}}}"))
	for prefix, want := range map[string][]string{"a-": {}, "ab-": {"schema/invalid metadata.generateName"}} {
		resource := parse(t, "{apiVersion: example.com/v1, kind: Widget, metadata: {generateName: "+prefix+"}}")
		assert.Equal(t, want, places(definition.Validate(resource)), prefix)
	}
}

func TestRulesOnCreation(t *testing.T) {
	definition := custom.NewDefinition(crdWith(t, `{type: integer, nullable: true, x-kubernetes-validations: [
		{rule: "oldSelf.hasValue() || self == 1", optionalOldSelf: true, message: starts at 1}]}`, ""))
	// Each value comes twice, since what has passed is remembered.
	for range 2 {
		for value, want := range map[string]string{"1": "", "null": "", "2": "spec: spec breaks a rule: starts at 1"} {
			assert.Equal(t, want, lines(definition.Validate(parse(t, widget+"spec: "+value))), value)
		}
	}
}
