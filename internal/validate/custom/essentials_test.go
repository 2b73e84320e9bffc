package custom

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/validate/manifest"
)

func crdAround(t *testing.T, openAPI []byte) *tree.Node {
	t.Helper()
	const around = `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: as.example.com},
		spec: {group: example.com, scope: Cluster, names: {kind: A, plural: as},
		versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: %s}}]}}`
	crd := tree.Document{Text: fmt.Appendf(nil, around, openAPI)}
	require.NoError(t, crd.Parse())
	return crd.Root
}

func TestEssentialsHaveEveryFaultOfTheWhole(t *testing.T) {
	schemas := repetitiveSchemas{Rand: rand.New(rand.NewPCG(3, 4))}
	passed := map[bool]int{}
	var auditor Auditor
	for range 3000 {
		crd := crdAround(t, schemas.next(t).JSON())
		if slices.ContainsFunc(manifest.Check(crd, 37).Findings, PreventsAudit) {
			continue
		}
		want := audit(crd, 37)
		require.Equal(t, want, auditor.Audit(crd, 37), "%s", crd.JSON())
		passed[len(want) == 0]++
	}
	require.Greater(t, min(passed[true], passed[false]), 300)
}

func TestAFaultIsFoundInEachOfItsRepeats(t *testing.T) {
	const faulty = "{type: object, properties: {count: {type: integer, default: many}}}"
	crd := crdAround(t, fmt.Appendf(nil,
		"{type: object, properties: {a: {type: object, additionalProperties: %s}, b: %[1]s, c: %[1]s}}", faulty))
	want := audit(crd, 37)
	require.Len(t, want, 2)
	require.Equal(t, want, new(Auditor).Audit(crd, 37))
}

func TestWhatPassedInOneCRDIsStillRefusedWhereItDoesNotFit(t *testing.T) {
	objectOf := func(property string, count int) string {
		var properties []string
		for i := range count {
			properties = append(properties, fmt.Sprintf("p%d: %s", i, property))
		}
		return "{type: object, properties: {" + strings.Join(properties, ", ") + "}}"
	}
	const (
		immutable = `{type: string, x-kubernetes-validations: [{rule: self == oldSelf}]}`
		costly    = `{type: array, maxItems: 1150, items: {type: integer},
			x-kubernetes-validations: [{rule: "self.all(i, self.all(j, i == j))"}]}`
		defaulted = `{type: integer, default: many}`
	)
	inList := func(property string) string {
		return objectOf("{type: array, maxItems: 2, items: "+objectOf(property, 1)+"}", 1)
	}
	inMap := func(property string) string {
		return objectOf("{type: object, maxProperties: 2, additionalProperties: "+objectOf(property, 1)+"}", 1)
	}
	for name, schemas := range map[string]struct{ passes, fails string }{
		"an old value in a list":  {objectOf(immutable, 1), inList(immutable)},
		"a cost in a list":        {objectOf(costly, 1), inList(costly)},
		"a cost in a map":         {objectOf(costly, 1), inMap(costly)},
		"costs that add up":       {objectOf(costly, 10), objectOf(costly, 16)},
		"a default outside a map": {inMap(defaulted), objectOf(defaulted, 1)},
	} {
		var auditor Auditor
		require.Empty(t, auditor.Audit(crdAround(t, []byte(schemas.passes)), 37), name)
		require.NotEmpty(t, auditor.Audit(crdAround(t, []byte(schemas.fails)), 37), name)
	}
}

func TestAFaultOfALaterReleaseDoesNotPassTheRulesBesideIt(t *testing.T) {
	const around = `{type: object, properties: {%sb: {type: string, x-kubernetes-validations: [{rule: self.absent}]}}}`
	var auditor Auditor
	beside := crdAround(t, fmt.Appendf(nil, around, "a: {type: integer, format: int32, default: 3000000000}, "))
	require.Equal(t, audit(beside, rangesSince-1), auditor.Audit(beside, rangesSince-1))
	require.Len(t, auditor.Audit(crdAround(t, fmt.Appendf(nil, around, "")), rangesSince-1), 1)
}

func TestACrashOfTheServersCheckIsAFinding(t *testing.T) {
	crd := crdAround(t, []byte(`{type: object, x-kubernetes-validations: [{rule: "true"}], properties: {a: {
		type: integer, additionalProperties: {type: object, additionalProperties: {
			type: string, x-kubernetes-validations: [{rule: "true"}]}}}}}`))
	findings := new(Auditor).Audit(crd, 37)
	require.Len(t, findings, 1)
	require.Contains(t, findings[0].Message, "crashes")
}
