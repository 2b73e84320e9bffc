package rules

import (
	"strings"

	"github.com/trellis/trellis/internal/core/finding"
)

// IsCoverage reports whether a rule says that something was not checked. A baseline never takes its findings.
func IsCoverage(id string) bool {
	return strings.HasPrefix(id, "coverage/")
}

// ofCoverage describes the rules about inputs that go unchecked.
var ofCoverage = []Rule{
	{
		ID: finding.NoSchema, Severity: finding.Warning, StrictSeverity: finding.Error,
		Title: "Kind without a schema",
		Why:   "Neither a CRD of the run nor a schema location has the kind, so a wrong field in its objects goes unseen.",
		Help:  "run `trellis fetch`, or add the CRD to the run or with --context",
	},
	{
		ID: finding.Unrendered, Severity: finding.Warning, StrictSeverity: finding.Error,
		Title: "Overlay or chart that was not rendered whole",
		Why: "What was left out is not checked. A check downloads nothing and runs no plugin, " +
			"and an input/render error that is accepted still leaves its objects unknown.",
		Help: "run `trellis fetch` for what is remote, or render it yourself and pipe the result to `trellis check -`",
	},
	{
		ID: finding.UnusedFile, Severity: finding.Warning, StrictSeverity: finding.Error,
		Title: "Manifest that no kustomization uses",
		Why:   "A kustomization beside or above it does not list it, so it is not deployed.",
		Help:  "list it in the kustomization, remove it, or list it under exclude",
	},
	{
		ID: finding.NothingChecked, Severity: finding.Error, Title: "Run without any object",
		Why:  "A wrong folder, or a command that failed ahead of the pipe, would otherwise pass as clean.",
		Help: "check the path, the exclude setting, and the command that writes to the pipe",
	},
}
