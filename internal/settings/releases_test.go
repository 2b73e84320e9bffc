package settings_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/core/rules"
	"github.com/trellis/trellis/internal/load/workspace"
	"github.com/trellis/trellis/internal/settings"
)

// loadAmongCharts reads settings in a folder whose name looks like a glob.
func loadAmongCharts(t *testing.T, text string) (*settings.Settings, *workspace.Workspace, error) {
	t.Helper()
	files := workspace.Empty().With(map[string][]byte{
		"[x]/.trellis.yaml": []byte("version: 1\n" + text), "[x]/charts/a/Chart.yaml": {}, "[x]/charts/b/Chart.yaml": {},
		"[x]/charts/c/notes": {}, "[x]/env/dev.yaml": {}, "[x]/env/eu/prod.yaml": {},
	})
	s, err := settings.Load(files, "[x]/.trellis.yaml")
	if err != nil {
		return nil, nil, err
	}
	catalogue, err := rules.NewCatalogue(nil, nil)
	require.NoError(t, err)
	return s, files, s.Verify(files, catalogue)
}

func TestReleasesExpandGlobs(t *testing.T) {
	s, files, err := loadAmongCharts(t,
		"charts: [{path: charts/*, values: [all.yaml, 'env/**/*.yaml'], releaseName: shop, apiVersions: [a.io/v1]}]")
	require.NoError(t, err)
	var want []settings.Release
	for _, chart := range []string{"charts/a", "charts/b"} {
		for _, values := range []string{"env/dev.yaml", "env/eu/prod.yaml"} {
			want = append(want, settings.Release{
				Path: filepath.Join("[x]", chart), Name: "shop", APIVersions: []string{"a.io/v1"},
				Values: []string{filepath.Join("[x]", "all.yaml"), filepath.Join("[x]", values)},
			})
		}
	}
	assert.Equal(t, want, s.Releases(files))
}

func TestBadReleasesStopTheRun(t *testing.T) {
	for text, want := range map[string]string{
		"charts:\n- path: env/*":                      `:3:3: "env/*" matches no folder with a Chart.yaml`,
		"charts:\n- path: charts/a\n  values: [no/*]": `:4:12: "no/*" matches no file`,
		"charts:\n- path: charts/a\n  releaseName: A": `:4:3: "A" cannot be the name of a release`,
		"apiVersions: [a.io]":                         "must be group/version or group/version/Kind",
		"overlays: ['[']":                             "is not a valid glob",
	} {
		_, _, err := loadAmongCharts(t, text)
		assert.ErrorContains(t, err, want)
	}
}

func TestKubernetesPatchGoesWithItsVersion(t *testing.T) {
	s, _, err := loadAmongCharts(t, "kubernetesVersion: v1.34.2-gke.1")
	require.NoError(t, err)
	catalogue, err := rules.NewCatalogue(nil, nil)
	require.NoError(t, err)
	assert.Equal(t, new(2), s.Options(catalogue).KubernetesPatch)
	s.Flags.KubernetesVersion = "1.35"
	assert.Nil(t, s.Options(catalogue).KubernetesPatch)
}
