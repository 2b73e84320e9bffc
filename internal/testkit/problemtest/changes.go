package problemtest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	"github.com/trellis/trellis/apis/component"
)

// Change is a change to a sound configuration, with the one problem that it causes.
type Change struct {
	// Set is the contents of a YAML flow mapping from dotted paths to values.
	Set string
	// Release is the newest by default.
	Release int
	// Class is empty for a change that causes no problem.
	Class component.Class
	// At is the problem's path. By default it is the first one in Set.
	At string
	// Says is a part of the problem's message.
	Says string
}

// Check is how a configuration is judged.
type Check[P any] func(config P, report *component.Report) error

// AsFile judges a configuration as its component does.
func AsFile[P component.Configuration](config P, report *component.Report) error {
	component.Complete(config, report.Release)
	return config.Check(report)
}

// RunChanges makes each change to the configuration that sound, written like [Change.Set], describes.
func RunChanges[T any, P interface {
	*T
	component.Configuration
}](t *testing.T, sound string, check Check[P], cases []Change) {
	for _, c := range cases {
		release := cmp.Or(c.Release, component.NewestRelease)
		t.Run(fmt.Sprint(release, " ", c.Set), func(t *testing.T) {
			config := P(new(T))
			require.NoError(t, yaml.UnmarshalStrict(document(t, sound, c.Set), config))
			component.ClearUnsupported(config, release)
			report := component.Report{Product: config.Describe().Product, Release: release}
			require.NoError(t, check(config, &report))

			first, _, _ := strings.Cut(c.Set, ":")
			assertOnly(t, report.Problems, c.Class, cmp.Or(c.At, first), c.Says)
		})
	}
}

func document(t *testing.T, layers ...string) []byte {
	root := map[string]any{}
	for _, layer := range layers {
		var values map[string]any
		require.NoError(t, yaml.Unmarshal([]byte("{"+layer+"}"), &values))
		for path, value := range values {
			set(root, path, value)
		}
	}
	text, err := json.Marshal(root)
	require.NoError(t, err)
	return text
}

func set(section map[string]any, path string, value any) {
	key, rest, isDeeper := strings.Cut(path, ".")
	if !isDeeper {
		section[key] = value
		return
	}
	child, exists := section[key].(map[string]any)
	if !exists {
		child = map[string]any{}
		section[key] = child
	}
	set(child, rest, value)
}
