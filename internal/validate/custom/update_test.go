package custom_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/validate/custom"
)

const changing = `{type: object,
	x-kubernetes-validations: [{rule: "!has(oldSelf.zone) || has(self.zone)", fieldPath: .zone}],
	properties: {zone: {type: string, maxLength: 3}, note: {type: string},
		engine: {type: string, default: a, x-kubernetes-validations: [{rule: self == oldSelf, message: engine is fixed}]},
		level: {type: integer, x-kubernetes-validations: [
			{rule: "oldSelf.hasValue() ? self >= oldSelf.value() : self == 1", optionalOldSelf: true}]},
		even: {type: integer, x-kubernetes-validations: [{rule: self % 2 == 0}]},
		backup: {type: object, required: [to], properties: {to: {type: string}, keep: {type: integer}, key: {type: string}}},
		net: {type: object, x-kubernetes-validations: [{rule: self == oldSelf}],
			properties: {host: {type: string}, port: {type: integer}}},
		flags: {type: array, items: {type: string, enum: [a, b]}},
		disks: {type: array, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [name], items: {type: object,
			required: [name], properties: {name: {type: string},
				size: {type: integer, maximum: 9, x-kubernetes-validations: [{rule: self >= oldSelf}]}}}}}}`

func TestUpdates(t *testing.T) {
	crd := crdWith(t, changing, "")
	schema := crd.Get("spec", "versions").Items()[0].Get("schema", "openAPIV3Schema")
	var schemas custom.Schemas
	for _, definition := range []*custom.Definition{custom.NewDefinition(crd), schemas.Definition("v1", schema)} {
		for _, c := range []struct{ before, after, want string }{
			{"", "engine: a", ""},
			{"", "engine: b", "change/immutable spec.engine"},
			{"engine: b", "", "change/immutable spec.engine"},
			{"engine: b", "engine: b", ""},
			{"", "zone: a", ""},
			{"zone: a", "", "change/immutable spec.zone"},
			{"", "level: 1", ""},
			{"", "level: 2", "schema/invalid spec.level"},
			{"level: 1", "level: 2", ""},
			{"level: 2", "level: 1", "change/immutable spec.level"},
			{"disks: [{name: a, size: 2}]", "disks: [{name: b, size: 1}, {name: a, size: 3}]", ""},
			{"disks: [{name: a, size: 2}]", "disks: [{name: b}, {name: a, size: 1}]", "change/immutable spec.disks[1].size"},

			{"zone: long, even: 1, backup: {}", "zone: long, even: 1, backup: {}, note: a", ""},
			{"zone: long", "zone: longer", "schema/invalid spec.zone"},
			{"even: 1", "even: 3", "schema/invalid spec.even"},
			{"", "even: 1", "schema/invalid spec.even"},
			{"backup: {}", "backup: {keep: 1}", "schema/invalid spec.backup.to"},
			{"flags: [c]", "flags: [c], note: a", ""},
			{"flags: [c]", "flags: [c, a]", "schema/invalid spec.flags[0]"},
			{"disks: [{name: a, size: 10}]", "disks: [{name: b}, {name: a, size: 10}]", ""},
			{"zone: long", "zone: long, engine: b", "change/immutable spec.engine"},
			{"gone: 1", "gone: 1", "schema/unknown-field spec.gone"},

			{"engine: b", "engine: '${E}'", ""},
			{"engine: 'ENC[one]'", "engine: b", ""},
			{"backup: {key: 'ENC[one]'}", "backup: {key: 'ENC[two]'}", ""},
			{"net: {host: '${H}', port: 1}", "net: {host: '${H}', port: 2}", "change/immutable spec.net"},
			{"net: {host: a}", "net: {host: '${H}'}", ""},
		} {
			var got []string
			for _, found := range definition.ValidateUpdate(
				parse(t, widget+"spec: {"+c.before+"}"), parse(t, widget+"spec: {"+c.after+"}")) {
				got = append(got, found.Rule+" "+found.Path.String())
			}
			assert.Equal(t, c.want, strings.Join(got, ", "), "%s to %s", c.before, c.after)
		}
	}
}

func TestATransitionRuleGivesItsOwnMessage(t *testing.T) {
	findings := custom.NewDefinition(crdWith(t, changing, "")).
		ValidateUpdate(parse(t, widget+"spec: {}"), parse(t, widget+"spec: {engine: hunter2}"))
	require.Len(t, findings, 1)
	assert.Equal(t, finding.Immutable, findings[0].Rule)
	assert.Equal(t, "engine breaks a rule: engine is fixed; keep the old value, or delete the resource and apply again, "+
		"or give it a new name", findings[0].Message)
}

func TestAnotherVersionIsComparedUnlessAWebhookConvertsIt(t *testing.T) {
	crd := crdWith(t, changing, "")
	before, after := parse(t, strings.Replace(widget, "/v1", "/v0", 1)+"spec: {}"), parse(t, widget+"spec: {engine: b}")
	assert.Len(t, custom.NewDefinition(crd).ValidateUpdate(before, after), 1)
	converted := parse(t, strings.Replace(string(crd.JSON()), `"scope"`, `"conversion":{"strategy":"Webhook"},"scope"`, 1))
	assert.Empty(t, custom.NewDefinition(converted).ValidateUpdate(before, after))
}
