// Package explain describes rules, for the terminal and for the manual, from the same data.
package explain

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/trellis/trellis/defaulting/suggest"
	"github.com/trellis/trellis/internal/core/rules"
	"github.com/trellis/trellis/internal/validate/config"
)

// ExampleNote says how to read an example that is not a whole object.
const ExampleNote = "An example without a kind is part of a Deployment named web, or of its pod spec. " +
	"It has 2 replicas, pods labelled app: web and one container, app."

// ErrNearMiss is part of the error for a name that is close to a known one.
var ErrNearMiss = errors.New("did you mean")

// Name describes a rule or a configuration field.
func Name(name string, catalogue rules.Catalogue, kinds config.Kinds) (string, error) {
	if rule := catalogue.Find(name); rule != nil {
		return describe(rule), nil
	}
	if text, found := kinds.Explain(name); found {
		return strings.TrimRight(text, "\n") + "\n", nil
	}
	names := append(catalogue.IDs(), kinds.FieldNames()...)
	closest, _ := suggest.Closest(name, names)
	for _, other := range names {
		if closest == "" && (strings.HasSuffix(other, "/"+name) || strings.HasSuffix(other, "."+name)) {
			closest = other
		}
	}
	if closest == "" {
		return "", fmt.Errorf("%q is neither a rule nor a configuration field; `trellis rules` lists the rules", name)
	}
	return "", fmt.Errorf("%q is neither a rule nor a configuration field; %w %q?", name, ErrNearMiss, closest)
}

func severities(rule *rules.Rule) []string {
	var list []string
	for _, profile := range rules.Profiles() {
		list = append(list, string(rule.SeverityIn(profile)))
	}
	return list
}

func describe(rule *rules.Rule) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s: %s\n\n", rule.ID, rule.Title)
	if rule.Why != "" {
		fmt.Fprintf(&text, "%s\n\n", rule.Why)
	}
	levels := severities(rule)
	fmt.Fprintf(&text, "Severity: %s by default, %s in strict, %s in gardener\n", levels[0], levels[1], levels[2])
	for _, line := range [][2]string{{"What to do", rule.Help}, {"trellis fix", rule.Fix}} {
		if line[1] != "" {
			fmt.Fprintf(&text, "%s: %s\n", line[0], line[1])
		}
	}
	for _, example := range [][2]string{{"Bad", rule.Bad}, {"Good", rule.Good}} {
		if example[1] != "" {
			fmt.Fprintf(&text, "\n%s:\n\n    %s\n", example[0],
				strings.ReplaceAll(strings.TrimSpace(example[1]), "\n", "\n    "))
		}
	}
	if first, _, _ := strings.Cut(rule.Bad, "---"); first != "" && !strings.Contains(first, "apiVersion:") {
		fmt.Fprintf(&text, "\n%s\n", ExampleNote)
	}
	return text.String()
}

// List writes a table of the rules, with their severities under the selection.
func List(w io.Writer, catalogue rules.Catalogue, selection rules.Selection) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "RULE\tSEVERITY\tFIX\tTITLE")
	for _, rule := range catalogue {
		safety, _, _ := strings.Cut(rule.Fix, ":")
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", rule.ID, selection.Severity(rule.ID, ""), strings.ToLower(safety), rule.Title)
	}
	return table.Flush()
}

// Reference returns the manual's page on the rules.
func Reference(catalogue rules.Catalogue) string {
	var page strings.Builder
	page.WriteString("<!-- Written by `make generate` from each rule's own description. -->\n\n# Rules\n\n" +
		"Rules judge effective values: API defaults, what containers inherit from their pod, " +
		"the autoscaler's floor, and what\n" +
		"Gardener's HA webhook will do. [Scopes and effective values](scopes.md) explains these, and\n" +
		"[settings](settings.md#choosing-rules) how to choose rules. " +
		"`trellis explain RULE` prints an entry of this page.\n\n" +
		"| Rule | default | strict | gardener | Finds |\n| --- | --- | --- | --- | --- |\n")
	for _, rule := range catalogue {
		fmt.Fprintf(&page, "| [`%s`](#%s) | %s | %s |\n", rule.ID, strings.ReplaceAll(rule.ID, "/", ""),
			strings.Join(severities(rule), " | "), rule.Title)
	}
	fmt.Fprintf(&page, "\n%s\n", ExampleNote)
	for _, rule := range catalogue {
		fmt.Fprintf(&page, "\n## %s\n\n%s\n\n**What to do:** %s.\n", rule.ID, rule.Why, rule.Help)
		if rule.Fix != "" {
			fmt.Fprintf(&page, "\n**`trellis fix`:** %s\n", rule.Fix)
		}
		if rule.Bad != "" {
			fmt.Fprintf(&page, "\nBad:\n\n```yaml\n%s```\n\nGood:\n\n```yaml\n%s```\n", rule.Bad, rule.Good)
		}
	}
	return page.String()
}
