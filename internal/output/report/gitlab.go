package report

import (
	"io"

	"github.com/trellis/trellis/check/result"
)

type codeQualityIssue struct {
	Description string `json:"description"`
	CheckName   string `json:"check_name"`
	Fingerprint string `json:"fingerprint"`
	Severity    string `json:"severity"`
	Location    struct {
		Path  string `json:"path"`
		Lines struct {
			Begin int `json:"begin"`
		} `json:"lines"`
	} `json:"location"`
}

func writeGitLab(w io.Writer, r *Report) error {
	issues := make([]codeQualityIssue, len(r.Findings))
	// GitLab shows one issue for each fingerprint.
	fingerprints := make(occurrences, len(r.Findings))
	for i := range r.Findings {
		f, issue := &r.Findings[i], &issues[i]
		issue.Description, issue.CheckName = Printable(headline(f)), f.Rule
		issue.Fingerprint, issue.Severity = fingerprints.unique(f.Fingerprint), codeQualitySeverity(f.Severity)
		issue.Location.Path, issue.Location.Lines.Begin = repositoryPath(r.hostedName(f.File)), max(f.Line, 1)
	}
	return encodeJSON(w, issues)
}

func codeQualitySeverity(severity result.Severity) string {
	switch severity {
	case result.Error:
		return "major"
	case result.Warning:
		return "minor"
	default:
		return "info"
	}
}
