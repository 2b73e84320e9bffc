package custom

import (
	"fmt"
	"math/rand/v2"
	"slices"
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
	for range 3000 {
		crd := crdAround(t, schemas.next(t).JSON())
		if slices.ContainsFunc(manifest.Check(crd, 37).Findings, PreventsAudit) {
			continue
		}
		want := audit(crd, 37)
		require.Equal(t, want, new(Auditor).Audit(crd, 37), "%s", crd.JSON())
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

func TestACrashOfTheServersCheckIsAFinding(t *testing.T) {
	crd := crdAround(t, []byte(`{type: object, x-kubernetes-validations: [{rule: "true"}], properties: {a: {
		type: integer, additionalProperties: {type: object, additionalProperties: {
			type: string, x-kubernetes-validations: [{rule: "true"}]}}}}}`))
	findings := new(Auditor).Audit(crd, 37)
	require.Len(t, findings, 1)
	require.Contains(t, findings[0].Message, "crashes")
}
