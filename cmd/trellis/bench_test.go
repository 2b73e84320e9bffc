package main

import (
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/cmd/trellis/internal/pace"
	"github.com/trellis/trellis/internal/cli"
	"github.com/trellis/trellis/internal/fleet"
)

// BenchmarkCheck times whole runs, without the start of the process. `make profile` records it.
func BenchmarkCheck(b *testing.B) {
	pace.Start()
	inputs := [][2]string{{"stream", filepath.Join(b.TempDir(), "stream.yaml")}}
	require.NoError(b, fleet.WriteFile(inputs[0][1], fleet.Stream(1000)))
	if corpus := os.Getenv("TRELLIS_CORPUS"); corpus != "" {
		manifests, copies := filepath.Join(corpus, "manifests"), b.TempDir()
		require.NoError(b, fleet.Write(manifests, copies, 15))
		inputs = append(inputs, [2]string{"corpus", manifests}, [2]string{"fleet", copies})
	}
	for _, input := range inputs {
		b.Run(input[0], func(b *testing.B) {
			for b.Loop() {
				process := processOf(
					nil,
					io.Discard,
					os.Stderr,
					"check",
					"--format",
					"concise",
					"--fail-on",
					"never",
					input[1],
				)
				require.Zero(b, cli.Main(process))
			}
		})
	}
}
