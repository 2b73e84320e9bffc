package custom_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/validate/custom"
)

func TestAuditFindsEachFaultOnceAtItsPlace(t *testing.T) {
	const inSpec = "spec.versions[0].schema.openAPIV3Schema.properties.spec."
	var auditor custom.Auditor
	for schema, want := range map[string]string{
		`{type: integer, x-kubernetes-validations: [{rule: self.nope}]}`: "x-kubernetes-validations[0].rule",
		`{type: array, items: {type: string},
			x-kubernetes-validations: [{rule: "self.all(a, self.all(b, a == b))"}]}`: "x-kubernetes-validations[0].rule",
		`{type: integer, default: hunter2}`:                                       "default",
		`{type: object, default: {a: hunter2}, properties: {a: {type: integer}}}`: "default",
		`{type: object, properties: {default: {type: string, pattern: "(?!"}}}`:   "properties.default.pattern",
		`{type: array, x-kubernetes-list-type: map, items: {type: object}}`:       "x-kubernetes-list-map-keys",
		`{type: string, anyOf: [{description: a}]}`:                               "anyOf[0].description",
	} {
		findings := auditor.Audit(crdWith(t, schema, ""), 37)
		require.Len(t, findings, 1, schema)
		assert.Equal(t, inSpec+want, findings[0].Path.String())
		assert.False(t, strings.ContainsAny(findings[0].Message, "\n"))
		assert.NotContains(t, findings[0].Message, "hunter2")
	}
}

func TestAuditPassesWhatTheServerAccepts(t *testing.T) {
	var auditor custom.Auditor
	const plain = "properties: {a: {type: string, description: b}}"
	for _, crd := range []*tree.Node{
		widgets(t),
		crdWith(t, "{type: object, "+plain+", x-kubernetes-validations: [{rule: has(self.a)}]}", ""),
		crdWith(t, "{type: object, "+plain+", default: {a: b}}", ""),
		crdWith(t, "{type: object, "+plain+"}", "selectableFields: [{jsonPath: .spec.a}]"),
		crdWith(t, `{type: array, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [a],
			items: {type: object, required: [a], `+plain+"}}", ""),
		crdWith(t, "{type: integer, default: '${COUNT}'}", ""),
	} {
		before := string(crd.JSON())
		assert.Empty(t, auditor.Audit(crd, 37))
		assert.Equal(t, before, string(crd.JSON()), "the input is left alone")
	}
}

func TestAuditGoesByTheRelease(t *testing.T) {
	var auditor custom.Auditor
	for since, crd := range map[int]*tree.Node{
		31: crdWith(t, "{type: object}", "selectableFields: [{jsonPath: .spec.a}]"),
		35: crdWith(t, "{type: string, format: k8s-short-name, default: A_b}", ""),
		36: crdWith(t, "{type: integer, format: int32, default: 3000000000}", ""),
	} {
		assert.Empty(t, auditor.Audit(crd, since-1), since)
		assert.Len(t, auditor.Audit(crd, since), 1, since)
	}
}

func TestAuditSaysTheSameOnEveryRun(t *testing.T) {
	crd := crdWith(t, `{type: object, properties: {a: {type: string}}, x-kubernetes-validations: [{rule: self > 1}]}`, "")
	findings := new(custom.Auditor).Audit(crd, 37)
	require.Len(t, findings, 1)
	assert.Contains(t, findings[0].Message, "'(self, int)'")
}

func TestAuditCountsRequiredFieldsTowardsTheCostOfARule(t *testing.T) {
	// Few items with so long a name fit into a request.
	name := strings.Repeat("n", 900)
	list := `{type: array, x-kubernetes-validations: [{rule: "self.all(a, self.all(b, true))"}],
		items: {type: object, required: [%s], properties: {Ax: {type: string}, Bx: {type: string}, Cx: {type: string}}}}`
	for required, faults := range map[string]int{"Ax, Bx, Cx": 0, "": 1} {
		schema := strings.NewReplacer("Ax", "a"+name, "Bx", "b"+name, "Cx", "c"+name).Replace(fmt.Sprintf(list, required))
		assert.Len(t, new(custom.Auditor).Audit(crdWith(t, schema, ""), 37), faults, required)
	}
}
