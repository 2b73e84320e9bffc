// Package rules describes the checker's rules and decides which of them run, at what severity.
package rules

import (
	"slices"

	"github.com/trellis/trellis/internal/core/finding"
)

// The profiles.
const (
	Default  = "default"
	Strict   = "strict"
	Gardener = "gardener"
)

// Profiles lists the profiles.
func Profiles() []string {
	return []string{Default, Strict, Gardener}
}

// NoProfile stands alone in the Profiles of a rule that is off until the user enables it.
const NoProfile = "none"

// AnyPod stands in a rule's Kinds for every kind that has a pod template.
const AnyPod = "pod"

// Rule is what is known of a rule besides its logic. For a Rego rule it is the `custom` part of its METADATA,
// with the title and description.
type Rule struct {
	ID    string `json:"id"`
	Title string `json:"-"`
	Why   string `json:"-"`
	Help  string `json:"help"`

	Severity finding.Severity `json:"severity"`
	// StrictSeverity, if set, is the severity in the strict profile.
	StrictSeverity finding.Severity `json:"strict_severity"`
	// Profiles are those in which the rule is on. None means all.
	Profiles []string `json:"profiles"`
	// Kinds are those that the rule is run on. None means all.
	Kinds []string `json:"kinds"`
	// Fix says what `trellis fix` does about the rule's findings.
	Fix string `json:"fix"`

	Bad  string `json:"bad"`
	Good string `json:"good"`
}

// SeverityIn returns the rule's severity in a profile, which is Off when the profile leaves it out.
func (r *Rule) SeverityIn(profile string) finding.Severity {
	switch {
	case len(r.Profiles) > 0 && !slices.Contains(r.Profiles, profile):
		return finding.Off
	case profile == Strict && r.StrictSeverity != "":
		return r.StrictSeverity
	default:
		return r.Severity
	}
}

// RunsOn reports whether the rule is for the kind of object.
func (r *Rule) RunsOn(kind string, hasPod bool) bool {
	return len(r.Kinds) == 0 || hasPod && slices.Contains(r.Kinds, AnyPod) || slices.Contains(r.Kinds, kind)
}
