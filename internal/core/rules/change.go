package rules

import "github.com/trellis/trellis/internal/core/finding"

const (
	service = "apiVersion: v1\nkind: Service\nmetadata: {name: web}\nspec:\n  ports: [{port: 80}]\n"
	volume  = "volumes:\n- name: source\n"
)

// ofChanges describes the rules about what a release changes without refusing anything.
var ofChanges = []Rule{
	{
		ID: finding.DeprecatedField, Severity: finding.Warning, Title: "Deprecated field or annotation",
		Why:  "It still works, but the API server warns of it, and a later release may drop it.",
		Help: "move to what replaces it",
		Bad:  service + "  trafficDistribution: PreferClose\n", Good: service + "  trafficDistribution: PreferSameZone\n",
	},
	{
		ID: finding.RemovedFeature, Severity: finding.Warning, Title: "Field that is accepted and no longer works",
		Why:  "The API server takes the object, but the chosen Kubernetes version has nothing that serves the field.",
		Help: "move to what replaces it",
		Bad:  volume + "  gitRepo: {repository: https://example.com/site.git}\n", Good: volume + "  emptyDir: {}\n",
	},
	{
		ID: finding.ConfigDefault, Severity: finding.Note, Title: "Default that changes",
		Why: "The component runs with another value, although the file is the same. " +
			"Only `trellis upgrade gardener` reports it.",
		Help: "write the old value to keep it, or the new one to accept it",
	},
}
