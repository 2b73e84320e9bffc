package config

import (
	"fmt"
	"slices"
	"strings"

	"github.com/trellis/trellis/apis/component"
	"github.com/trellis/trellis/defaulting/suggest"
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
)

// apiServerGates are those of gardener-apiserver, which takes them as a flag and has no configuration file.
func apiServerGates() []component.Gate {
	const newest = component.NewestRelease
	return []component.Gate{
		{Name: "CloudProfileCapabilities", First: 118, Last: newest, OnFrom: 146},
		{Name: "CredentialsRotationWithoutWorkersRollout", First: 112, Last: 128, OnFrom: 121, LockedFrom: 127},
		{Name: "DisableNginxIngressInShoot", First: 142, Last: newest},
		{Name: "InPlaceNodeUpdates", First: 113, Last: newest},
		{Name: "LiveControlPlaneMigration", First: 148, Last: newest},
		{Name: "ShootCredentialsBinding", Last: 133, OnFrom: component.OldestFullRelease, LockedFrom: 133},
		{Name: "ShootForceDeletion", Last: 119, OnFrom: component.OldestFullRelease, LockedFrom: 111},
		{Name: "UseNamespacedCloudProfile", Last: 128, OnFrom: 112, LockedFrom: 125},
		{Name: "VersionClassificationLifecycle", First: 137, Last: newest},
	}
}

// gardenGates judges the gates in a section of a Garden, which admits those of any component for every other.
func gardenGates(section tree.Path, written *tree.Node, own []component.Gate, release int) []finding.Finding {
	var findings []finding.Finding
	all := apiServerGates()
	for _, k := range gardenerKinds() {
		all = append(all, k.Gates...)
	}
	names := namesIn(release, own)
	help := "remove it; this component has no gate"
	if len(names) > 0 {
		help = "remove it; this component has only " + strings.Join(names, ", ")
	}
	for _, entry := range written.Get(gatesKey).Entries() {
		var gate component.Gate
		for _, other := range all {
			if other.Name == entry.Key && (!gate.IsKnown(release) || other.IsKnown(release) && other.IsLocked(release)) {
				gate = other
			}
		}
		found := finding.Finding{Rule: finding.ConfigInvalid, Path: section.Child(gatesKey, entry.Key), Help: help}
		switch {
		case gate.Name != "" && gate.Last < release:
			found.Message = fmt.Sprintf("was removed in Gardener %s, so %s", component.ReleaseName(gate.Last+1), gardenRefusal)
		case !gate.IsKnown(release):
			found.Message = fmt.Sprintf("is no feature gate of Gardener %s, so %s",
				component.ReleaseName(release), gardenRefusal)
			if meant, _ := suggest.Closest(entry.Key, names); meant != "" {
				found.Help = "rename it to " + meant
			}
		case gate.IsLocked(release) && entry.Kind == tree.Bool && !entry.True():
			found.Message = fmt.Sprintf("is locked to true since Gardener %s, so %s",
				component.ReleaseName(gate.LockedFrom), gardenRefusal)
			found.Help = "remove it"
		case !slices.Contains(names, entry.Key):
			found.Rule = finding.ConfigHarmful
			found.Message = "is a feature gate of another component: the Garden is admitted, and then this one exits, " +
				"even if it is false"
		default:
			continue
		}
		found.Message = entry.Key + " " + found.Message
		findings = append(findings, found)
	}
	return findings
}

func namesIn(release int, gates []component.Gate) (names []string) {
	for _, gate := range gates {
		if gate.IsKnown(release) {
			names = append(names, gate.Name)
		}
	}
	return names
}
