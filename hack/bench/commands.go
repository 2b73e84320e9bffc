//go:build unix

package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/trellis/trellis/internal/fleet"
)

const smallWorkloads = 500

// commands times each on a repository and on one ten times its size. In both, every workload has a new image.
func (b *bench) commands() error {
	fmt.Print("\n| Command | 500 workloads | Memory | 5,000 | Memory | Ratio |\n| --- | --- | --- | --- | --- | --- |\n")
	small, large := b.path("small"), b.path("tenfold")
	if err := errors.Join(writeChange(small, smallWorkloads), writeChange(large, 10*smallWorkloads)); err != nil {
		return err
	}
	for _, line := range []string{
		"check apps", "check --since HEAD apps", "diff HEAD apps", "diff --format markdown HEAD apps", "render apps",
		"upgrade kubernetes 1.31 1.36 apps", "survive apps", "survive --format html apps", "fetch apps",
		"check list.yaml", "fix --diff --unsafe list.yaml",
	} {
		few, many := b.command(line, strings.Fields(line)...).in(small), b.command(line, strings.Fields(line)...).in(large)
		if err := measure(b.fewRounds(), few, many); err != nil {
			return err
		}
		fmt.Printf("| `%s` | %s | %s | %.1f |\n", line, few, many, many.over(few))
	}
	return nil
}

// writeChange commits the workloads, as a stream and as a List, and then changes the stream.
func writeChange(dir string, workloads int) error {
	stream := fleet.Stream(workloads)
	items := strings.NewReplacer("---\n", "- ", "\n---\n", "\n- ", "\n", "\n  ").Replace(strings.TrimSpace(stream))
	file := filepath.Join(dir, "apps", "shop.yaml")
	return errors.Join(
		fleet.WriteFile(file, stream),
		fleet.WriteFile(filepath.Join(dir, "list.yaml"), "apiVersion: v1\nkind: List\nitems:\n"+items+"\n"),
		git("init", "--quiet", dir), git("-C", dir, "add", "."), git("-C", dir, "commit", "--quiet", "--message", "First"),
		fleet.WriteFile(file, strings.ReplaceAll(stream, ":1.4.2", ":1.5.0")),
	)
}
