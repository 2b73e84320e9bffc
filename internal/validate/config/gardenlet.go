package config

import (
	"slices"

	"github.com/trellis/trellis/apis/component"
	gardenlet "github.com/trellis/trellis/apis/gardenlet/v1alpha1"
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
)

const gardenletKind = "GardenletConfiguration"

// gardenletHolder returns the path of the map whose key config is a gardenlet's configuration, or nil.
func gardenletHolder(root *tree.Node) tree.Path {
	const group = "seedmanagement.gardener.cloud"
	switch {
	case isOfKind(root, group, "Gardenlet"):
		return tree.Keys("spec")
	case isOfKind(root, group, "ManagedSeed"):
		return tree.Keys("spec", "gardenlet")
	case isOfKind(root, group, "ManagedSeedSet"):
		return tree.Keys("spec", "template", "spec", "gardenlet")
	}
	return nil
}

func checkGardenlet(root *tree.Node, release int) []finding.Finding {
	holder := gardenletHolder(root)
	path := holder.Child("config")
	findings := misspeltOnTheWay(root, path)
	host := root.Get("kind").Str()
	refusal := "Gardener's API server refuses the " + host
	namespace := root.Get("metadata", "namespace").Str()
	if host != "ManagedSeed" && namespace != "" && namespace != "garden" {
		findings = append(findings, finding.Finding{
			Rule: finding.ConfigInvalid, Path: tree.Keys("metadata", "namespace"), Help: "write namespace: garden",
			Message: "namespace must be garden, or " + refusal,
		})
	}
	written := root.At(path)
	if !written.IsSet() {
		return findings
	}
	if written.Kind != tree.Map {
		return append(findings, notAMap(path, written))
	}
	r, err := gardenerKind(gardenletKind).read(written, release)
	if err != nil {
		return append(findings, move{outer: path}.outwards(broken(err).Findings)...)
	}
	merge := root.At(holder).Get("mergeWithParent")
	embedding := gardenlet.Embedding{
		Kind: host, Bootstrap: root.At(holder).Get("bootstrap").Str(),
		MergeWithParent: merge.True() || !merge.IsSet() && host == "ManagedSeed",
	}
	report := component.Report{Product: r.Product, Release: release}
	inner := slices.Concat(r.wrongIdentity(written, refusal), r.structure(ignoredByGardener))
	config, _ := r.config.(*gardenlet.GardenletConfiguration)
	if err := config.CheckEmbedded(&report, embedding); err != nil {
		inner = append(inner, broken(err).Findings...)
	}
	return append(findings, move{outer: path}.outwards(append(inner, r.values(report.Problems)...))...)
}
