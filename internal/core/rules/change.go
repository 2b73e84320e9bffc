package rules

import "github.com/trellis/trellis/internal/core/finding"

const (
	service = "apiVersion: v1\nkind: Service\nmetadata: {name: web}\nspec:\n  ports: [{port: 80}]\n"
	volume  = "volumes:\n- name: source\n"
)

// ofChanges describes the rules about what a release, or a change to the files, does to what is there.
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
		Why: "The component runs with another value, although its key is the same. " +
			"`trellis upgrade gardener` and `trellis check --since` report it.",
		Help: "write the old value to keep it, or the new one to accept it",
	},
	{
		ID: finding.Immutable, Severity: finding.Error, Title: "Update that the API server refuses",
		Why: "The object is valid when it is new, but the field cannot change in one that exists. " +
			"Only `trellis check --since` reports it, and not for an object that is replaced instead of updated.",
		Help: "keep the old value, give the object a new name, or delete it before the change is applied",
	},
	{
		ID: finding.DataLoss, Severity: finding.Warning, Title: "Change that deletes data",
		Why: "A Namespace, claim, volume or CRD goes or is renamed, or a release that holds one, and nothing is set to " +
			"keep it. It is an error where Flux or Argo CD prunes it. Only `trellis check --since` reports it.",
		Help: "keep the old name, or first deploy a mark that keeps the object",
	},
}
