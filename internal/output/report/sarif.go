package report

import (
	"cmp"
	"io"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/trellis/trellis/check/result"
)

const sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

type sarifLog struct {
	Schema  string     `json:"$schema"`
	Version string     `json:"version"`
	Runs    []sarifRun `json:"runs"`
}

type sarifRun struct {
	Tool struct {
		Driver sarifDriver `json:"driver"`
	} `json:"tool"`
	Invocations []sarifInvocation `json:"invocations,omitempty"`
	ColumnKind  string            `json:"columnKind"`
	Results     []sarifResult     `json:"results"`
}

type sarifInvocation struct {
	Successful    bool                `json:"executionSuccessful"`
	Notifications []sarifNotification `json:"toolExecutionNotifications"`
}

type sarifNotification struct {
	Level   result.Severity `json:"level"`
	Message sarifText       `json:"message"`
}

type sarifDriver struct {
	Name    string      `json:"name"`
	Version string      `json:"version,omitempty"`
	Rules   []sarifRule `json:"rules"`
}

type sarifRule struct {
	ID               string    `json:"id"`
	ShortDescription sarifText `json:"shortDescription"`
	FullDescription  sarifText `json:"fullDescription"`
	Help             sarifText `json:"help"`
}

type sarifText struct {
	Text string `json:"text"`
}

type sarifResult struct {
	RuleID              string           `json:"ruleId"`
	RuleIndex           *int             `json:"ruleIndex,omitempty"`
	Level               result.Severity  `json:"level"`
	Message             sarifText        `json:"message"`
	Locations           [1]sarifLocation `json:"locations"`
	PartialFingerprints struct {
		Trellis string `json:"trellis/v1,omitempty"`
	} `json:"partialFingerprints"`
}

type sarifLocation struct {
	Physical struct {
		Artifact struct {
			URI string `json:"uri"`
		} `json:"artifactLocation"`
		Region struct {
			StartLine   int `json:"startLine"`
			StartColumn int `json:"startColumn"`
		} `json:"region"`
	} `json:"physicalLocation"`
}

func writeSARIF(w io.Writer, r *Report) error {
	findings := mostSevere(r.Findings, sarifResultLimit)
	run := sarifRun{ColumnKind: "unicodeCodePoints", Results: make([]sarifResult, len(findings))}
	run.Invocations = sarifInvocations(Omission("sarif", len(r.Findings)), Unsummarised("sarif", r))
	run.Tool.Driver = sarifDriver{Name: "trellis", Version: r.Version, Rules: make([]sarifRule, len(r.Rules))}
	indexes := make(map[string]*int, len(r.Rules))
	for i, rule := range r.Rules {
		// GitHub wants all three texts, which a user's own rule may lack.
		title := cmp.Or(rule.Title, rule.ID)
		run.Tool.Driver.Rules[i] = sarifRule{
			rule.ID, sarifText{title}, sarifText{cmp.Or(rule.Why, title)}, sarifText{cmp.Or(rule.Help, title)},
		}
		indexes[rule.ID] = &i
	}
	// In a message, brackets make links (section 3.11.6) and braces placeholders (3.11.5).
	literal := strings.NewReplacer("](", "] (", "{", "{{", "}", "}}")
	for i := range findings {
		f, entry := &findings[i], &run.Results[i]
		entry.RuleID, entry.RuleIndex, entry.Level = f.Rule, indexes[f.Rule], f.Severity
		entry.Message.Text = literal.Replace(withHelp(f))
		entry.PartialFingerprints.Trellis = f.Fingerprint
		place := &entry.Locations[0].Physical
		place.Artifact.URI = fileURI(r.hostedName(f.File))
		place.Region.StartLine, place.Region.StartColumn = max(f.Line, 1), max(f.Column, 1)
	}
	return encodeJSON(w, sarifLog{Schema: sarifSchema, Version: "2.1.0", Runs: []sarifRun{run}})
}

// sarifInvocations tells the warnings that are not empty.
func sarifInvocations(warnings ...string) []sarifInvocation {
	var notifications []sarifNotification
	for _, text := range warnings {
		if text != "" {
			notifications = append(notifications, sarifNotification{Level: result.Warning, Message: sarifText{text}})
		}
	}
	if len(notifications) == 0 {
		return nil
	}
	return []sarifInvocation{{Successful: true, Notifications: notifications}}
}

func fileURI(file string) string {
	path := repositoryPath(file)
	if filepath.IsAbs(file) {
		return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(path, "/")}).String()
	}
	// A colon would make the start of a relative path a scheme.
	return strings.ReplaceAll((&url.URL{Path: path}).EscapedPath(), ":", "%3A")
}
