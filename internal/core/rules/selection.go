package rules

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/trellis/trellis/defaulting/suggest"
	"github.com/trellis/trellis/internal/core/finding"
)

// Catalogue is the rules of a run, sorted by ID.
type Catalogue []*Rule

// NewCatalogue joins the rules that are written in Go with those of Rego engines.
func NewCatalogue(rego ...[]*Rule) (Catalogue, error) {
	all := Catalogue(slices.Concat(rego...))
	for i := range native {
		all = append(all, &native[i])
	}
	slices.SortFunc(all, func(a, b *Rule) int { return strings.Compare(a.ID, b.ID) })
	for i := 1; i < len(all); i++ {
		if all[i].ID == all[i-1].ID {
			return nil, fmt.Errorf("a policy has the ID of the built-in rule %s", all[i].ID)
		}
	}
	return all, nil
}

// Find returns the rule with the ID, or nil.
func (c Catalogue) Find(id string) *Rule {
	if at, found := slices.BinarySearchFunc(c, id, func(rule *Rule, id string) int {
		return strings.Compare(rule.ID, id)
	}); found {
		return c[at]
	}
	return nil
}

// IDs lists the rules' IDs.
func (c Catalogue) IDs() []string {
	ids := make([]string, len(c))
	for i, rule := range c {
		ids[i] = rule.ID
	}
	return ids
}

// Matches reports whether the pattern, an ID or a glob in which * also crosses the slash, covers the ID.
func Matches(pattern, id string) bool {
	if !strings.ContainsAny(pattern, "*?[") {
		return pattern == id
	}
	matched, _ := path.Match(strings.ReplaceAll(pattern, "/", ":"), strings.ReplaceAll(id, "/", ":"))
	return matched // A malformed glob matches nothing, which Verify reports.
}

// Verify fails for a pattern that covers no rule, since a slip would otherwise pass unnoticed.
func (c Catalogue) Verify(pattern string) error {
	if slices.ContainsFunc(c, func(rule *Rule) bool { return Matches(pattern, rule.ID) }) {
		return nil
	}
	closest, _ := suggest.Closest(pattern, c.IDs())
	for _, rule := range c {
		if family, name, _ := strings.Cut(rule.ID, "/"); family == pattern {
			closest = family + "/*"
		} else if name == pattern {
			closest = rule.ID
		}
	}
	if closest == "" {
		return fmt.Errorf("no rule matches %q; `trellis rules` lists them", pattern)
	}
	return fmt.Errorf("no rule matches %q; did you mean %q?", pattern, closest)
}

// Choice is one layer of the user's wishes. Within it, the most specific pattern decides, and a tie disables.
type Choice struct {
	Enable, Disable []string
	Severities      map[string]finding.Severity
}

// Selection says which rules run, and at what severity.
type Selection map[string]level

type level struct {
	severity finding.Severity
	// chosen says that the user set the severity, so that it also overrides a finding's own.
	chosen bool
}

// Select applies the choices, in order, on top of a profile.
func (c Catalogue) Select(profile string, choices ...Choice) Selection {
	selection := make(Selection, len(c))
	for _, rule := range c {
		current := level{severity: rule.SeverityIn(profile)}
		on := current.severity != finding.Off
		if !on {
			current.severity = rule.Severity
		}
		for _, choice := range choices {
			if pattern, weight := best(slices.Sorted(maps.Keys(choice.Severities)), rule.ID); weight > 0 {
				// A glob sets the severity of a family without turning its other rules on.
				severity := choice.Severities[pattern]
				on = severity != finding.Off && (on || pattern == rule.ID)
				if severity != finding.Off {
					current = level{severity, true}
				}
			}
			_, enabled := best(choice.Enable, rule.ID)
			if _, disabled := best(choice.Disable, rule.ID); enabled+disabled > 0 {
				on = enabled > disabled
			}
		}
		if on {
			selection[rule.ID] = current
		}
	}
	return selection
}

// best returns the most specific of the patterns that cover the ID, with a weight of zero if none does.
func best(patterns []string, id string) (found string, weight int) {
	for _, pattern := range patterns {
		specific := 1 + len(pattern) - 2*strings.Count(pattern, "*") + 2*len(id)
		if specific > weight && Matches(pattern, id) {
			found = pattern
			weight = specific
		}
	}
	return found, weight
}

// Runs reports whether the rule is on.
func (s Selection) Runs(id string) bool {
	_, on := s[id]
	return on
}

// Severity returns the severity of a finding of the rule, given the one that the finding itself asks for, if any.
func (s Selection) Severity(id string, own finding.Severity) finding.Severity {
	switch current, on := s[id]; {
	case !on:
		return finding.Off
	case own != "" && !current.chosen:
		return own
	default:
		return current.severity
	}
}
