package rules

import "github.com/trellis/trellis/internal/core/finding"

// ofGitOps describes the rules about what Kustomize, Flux and Argo CD are told to do.
var ofGitOps = []Rule{
	{
		ID: finding.MissingPath, Severity: finding.Error, Title: "Path that this repository does not have",
		Why:  "Flux or Argo CD fails on a missing path, component or values file, and deploys nothing of it.",
		Help: "correct the path",
	},
	{
		ID: finding.Reference, Severity: finding.Error, Title: "Source, dependency or values that the cluster does not get",
		Why: "The object waits for ever for what it names, as do objects that depend on each other. " +
			"It is a warning where the target may be made outside the repository.",
		Help: "correct the name or the namespace, or add the object",
	},
	{
		ID: finding.Variable, Severity: finding.Warning, Title: "Variable without a value",
		Why:  "Flux replaces it with the empty string.",
		Help: "define it under postBuild, give it a default as in ${NAME:=value}, or keep it as text with $${NAME}",
	},
	{
		ID: finding.Conflict, Severity: finding.Warning, Title: "Object that is deployed twice to one cluster",
		Why:  "Each owner overwrites the other's version, and the one that drops it deletes it for both.",
		Help: "deploy it from one place",
	},
	{
		ID: finding.NoMatch, Severity: finding.Warning, Title: "Patch or image entry that matches nothing",
		Why:  "Kustomize passes over it without a word, so the change is not deployed.",
		Help: "correct the name, or remove the entry",
	},
}
