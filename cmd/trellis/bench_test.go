package main

import (
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/cli"
	"github.com/trellis/trellis/internal/fleet"
)

// BenchmarkCheck times whole runs, without the start of the process. `make profile` records it.
func BenchmarkCheck(b *testing.B) {
	stream := filepath.Join(b.TempDir(), "stream.yaml")
	require.NoError(b, fleet.WriteFile(stream, fleet.Stream(1000)))
	inputs := map[string][]string{"stream": {stream}}
	if corpus := os.Getenv("TRELLIS_CORPUS"); corpus != "" {
		manifests, copies := filepath.Join(corpus, "manifests"), b.TempDir()
		require.NoError(b, fleet.Write(manifests, copies, 15))
		inputs["corpus"], inputs["fleet"] = []string{manifests}, []string{copies}
	}
	if clones := os.Getenv("TRELLIS_REPOSITORIES"); clones != "" {
		inputs["overlays"] = []string{filepath.Join(clones, "manifests")}
		catalogue := filepath.Join(clones, "CRDs-catalog")
		inputs["flux"] = []string{"--schema-location", catalogue, filepath.Join(clones, "home-ops")}
	}
	for _, name := range slices.Sorted(maps.Keys(inputs)) {
		args := append([]string{"check", "--format", "concise", "--fail-on", "never"}, inputs[name]...)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				require.Zero(b, cli.Main(processOf(nil, io.Discard, os.Stderr, args...)))
			}
		})
	}
}
