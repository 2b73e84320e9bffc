package settings_test

import (
	"path/filepath"
	"testing"

	"github.com/trellis/trellis/internal/load/workspace"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/core/rules"
	"github.com/trellis/trellis/internal/settings"
)

// FuzzSettings holds that settings are either refused with the file's name, or usable.
func FuzzSettings(f *testing.F) {
	for _, seed := range []string{
		"", "version: 1\n", "[]", "{}", "version: 1.0\nzones:\n", "version: 1\n---\nversion: 1\n",
		"version: 1\nprofile: strict\nkubernetesVersion: '1.34'\nzones: [a, b]\nfailureTolerance: none\n" +
			"severities: {input/*: off}\n",
		"version: 1\nexclude: ['a/**', '{b,c}']\n" +
			"overrides: [{files: ['*/[a-c].yaml'], namespace: a, disable: ['config/*']}]\n",
		"version: 1\ncharts: [{path: a, values: [b]}]\npolicies: [/a]\ncontext: [..]\nbaseline: b\n",
		"version: 1\nexceptions:\n- &a {rule: api/invalid, reason: r, path: 'a[*].b', expires: 2030-01-31}\n" +
			"- {<<: *a, name: b*}\n",
	} {
		f.Add(seed)
	}
	catalogue, err := rules.NewCatalogue(nil, nil)
	require.NoError(f, err)
	f.Fuzz(func(t *testing.T, text string) {
		files := workspace.Empty().With(map[string][]byte{settings.FileName: []byte(text)})
		s, err := settings.Load(files, settings.FileName)
		if err == nil {
			err = s.Verify(files, catalogue)
		}
		if err != nil {
			require.Regexp(t, `\.trellis\.yaml:\d+:\d+: `, err.Error())
			return
		}
		options := s.Profiles(catalogue).For(filepath.Join("a", "b.yaml"), "")
		assert.Contains(t, rules.Profiles(), options.Profile)
		for _, exception := range s.Exceptions {
			assert.NotEmpty(t, exception.Reason)
			assert.Positive(t, exception.At.Line)
		}
	})
}
