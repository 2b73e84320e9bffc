package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/render/rendertest"
	"github.com/trellis/trellis/internal/testkit/servers"
)

// TestRenderAgreesWithFlux has the flux command for its oracle.
func TestRenderAgreesWithFlux(t *testing.T) {
	servers.Need(t, "flux")
	archive, err := os.ReadFile(filepath.Join("testdata", "fixtures", "flux.txtar"))
	require.NoError(t, err)
	rendertest.Enter(t, string(archive))

	rendered := run("", "render", "--format", "json", "clusters/prod")
	var list unstructured.UnstructuredList
	require.NoError(t, json.Unmarshal([]byte(rendered.stdout), &list), rendered.stderr)
	got := slices.DeleteFunc(list.Items, func(object unstructured.Unstructured) bool { return object.GetName() == "root" })

	flux := exec.CommandContext(t.Context(), "flux", "build", "kustomization", "root", "--dry-run", "--recursive",
		"--path", "fleet", "--kustomization-file", "clusters/prod/root.yaml",
		"--local-sources", "GitRepository/flux-system/flux-system=.")
	flux.Env, flux.Stderr = append(os.Environ(), "KUBECONFIG="+os.DevNull), t.Output()
	built, err := flux.Output()
	require.NoError(t, err)
	docs, err := tree.ParseAll(built)
	require.NoError(t, err)
	var want []unstructured.Unstructured
	for _, doc := range docs {
		if doc.Root != nil {
			want = append(want, withoutFluxLabels(t, doc.Root))
		}
	}
	require.Len(t, want, 9)
	assert.ElementsMatch(t, want, got)
}

func withoutFluxLabels(t *testing.T, root *tree.Node) (object unstructured.Unstructured) {
	t.Helper()
	require.NoError(t, object.UnmarshalJSON(root.JSON()))
	labels := object.GetLabels()
	delete(labels, "kustomize.toolkit.fluxcd.io/name")
	delete(labels, "kustomize.toolkit.fluxcd.io/namespace")
	if len(labels) == 0 {
		labels = nil
	}
	object.SetLabels(labels)
	return object
}
