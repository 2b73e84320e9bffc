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

func TestEssentialsHaveEveryFaultOfTheWhole(t *testing.T) {
	const around = `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: as.example.com},
		spec: {group: example.com, scope: Cluster, names: {kind: A, plural: as},
		versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: %s}}]}}`
	schemas := repetitiveSchemas{Rand: rand.New(rand.NewPCG(3, 4))}
	passed := map[bool]int{}
	for range 3000 {
		crd := tree.Document{Text: fmt.Appendf(nil, around, schemas.next(t).JSON())}
		require.NoError(t, crd.Parse())
		if slices.ContainsFunc(manifest.Check(crd.Root, 37).Findings, PreventsAudit) {
			continue
		}
		want := audit(crd.Root, 37)
		require.Equal(t, want, audit(essentials(crd.Root), 37), "%s", crd.Text)
		passed[len(want) == 0]++
	}
	require.Greater(t, min(passed[true], passed[false]), 300)
}
