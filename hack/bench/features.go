//go:build unix

package main

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/andybalholm/brotli"

	"github.com/trellis/trellis/internal/fleet"
)

// features times the other commands and formats against a plain check of the same input.
func (b *bench) features() error {
	fmt.Print(comparisonHeading)
	tree, stream, file := b.path("fleet"), b.path("5000.yaml"), filepath.Join(b.corpus, b.file)
	onFleet := []*command{
		b.check("Writing a baseline", "--write-baseline", b.path("baseline.yaml"), tree),
		b.check("With that baseline", "--baseline", b.path("baseline.yaml"), tree),
		b.check("The strict profile", "--profile", "strict", tree),
		b.command("fix --diff --unsafe", "fix", "--diff", "--unsafe", tree),
	}
	for _, format := range []string{"text", "json", "sarif", "github", "gitlab", "junit", "markdown"} {
		onFleet = append(onFleet, b.command("Format "+format, "check", "--format", format, tree))
	}
	for _, format := range []string{"text", "json", "html"} {
		onFleet = append(onFleet, b.command("survive, format "+format, "survive", "--format", format, tree))
	}
	if err := errors.Join(b.writeStreams(), b.writeBundle(), b.writeOverlays()); err != nil {
		return err
	}
	rounds := (b.rounds + 2) / 3
	return errors.Join(
		compare(rounds, b.check("the fleet", tree), onFleet...),
		compare(b.rounds, b.check("one file", file), b.command("default, one file", "default", file),
			b.command("fix --diff, one file", "fix", "--diff", file)),
		compare(rounds, b.check("5,000 workloads", stream),
			b.command("default, 5,000 workloads", "default", "--profile", "gardener", stream),
			b.command("fix --diff --unsafe, 5,000 workloads", "fix", "--diff", "--unsafe", stream),
			b.check("The same workloads in a bundle", b.path("bundle.yaml"))),
		compare(rounds, b.check("500 plain workloads", b.path("500.yaml")),
			b.check("50 overlays of 10 workloads", b.path("overlays"))),
		b.ownPolicy(rounds),
	)
}

func (b *bench) ownPolicy(rounds int) error {
	policy := filepath.Join(b.policy, "conftest")
	for _, input := range [][2]string{{"one file", filepath.Join(b.corpus, b.file)}, {"the fleet", b.path("fleet")}} {
		for _, conftest := range onPath([]string{"conftest", "test", "--policy", policy, input[1]}) {
			conftest.name += " on that policy alone"
			if err := compare(rounds, conftest,
				b.check("All rules and a conftest policy, "+input[0], "--policy", policy, input[1])); err != nil {
				return err
			}
		}
	}
	return nil
}

func (b *bench) writeBundle() error {
	var packed bytes.Buffer
	writer := brotli.NewWriter(&packed)
	if _, err := io.WriteString(writer, fleet.Stream(5000)); errors.Join(err, writer.Close()) != nil {
		return errors.New("the bundle cannot be compressed")
	}
	secret := "apiVersion: v1\nkind: Secret\nmetadata: {name: bundle}\ndata:\n  data.yaml.br: "
	return fleet.WriteFile(b.path("bundle.yaml"), secret+base64.StdEncoding.EncodeToString(packed.Bytes())+"\n")
}

func (b *bench) writeOverlays() error {
	err := errors.Join(
		fleet.WriteFile(b.path("overlays", "base", "apps.yaml"), fleet.Stream(10)),
		fleet.WriteFile(b.path("overlays", "base", "kustomization.yaml"), "resources: [apps.yaml]\n"),
	)
	for i := 0; i < 50 && err == nil; i++ {
		name := fmt.Sprintf("region-%d", i)
		err = fleet.WriteFile(b.path("overlays", name, "kustomization.yaml"), "resources: [../base]\nnamespace: "+name+"\n")
	}
	return err
}
