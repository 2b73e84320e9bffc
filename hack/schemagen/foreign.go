package main

import (
	"github.com/trellis/trellis/apis/component"
	"github.com/trellis/trellis/schemas/generate"
)

// foreignFields says what the fields of Kubernetes' types mean to Gardener.
func foreignFields(product component.Product) map[string]generate.Field {
	const pitfall = "\n\n" + generate.PitfallPrefix
	fields := map[string]generate.Field{
		"ResourceQuota.Spec": {Comment: "Spec holds the limits." + pitfall + "Gardener ignores scopes and scopeSelector."},
		"ResourceQuotaSpec.Hard": {
			Comment: "Hard maps resource names to limits. A limit that a quota already has keeps its value." +
				pitfall + "A negative limit or an unknown resource sends the selected Projects to phase Failed.",
		},
	}
	if product.Oldest < component.OldestFullRelease {
		fields["ClientConnectionConfiguration.Kubeconfig"] = generate.Field{
			Comment: "Kubeconfig is the path of a kubeconfig file. " +
				"The environment variable KUBECONFIG wins over it. With neither, the pod's own credentials are used.",
		}
		fields["LeaderElectionConfiguration.ResourceName"] = generate.Field{Tag: `since:"1.36"`}
		fields["LeaderElectionConfiguration.ResourceNamespace"] = generate.Field{Tag: `since:"1.36"`}
	}
	return fields
}
