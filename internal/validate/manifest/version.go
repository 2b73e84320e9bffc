package manifest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/trellis/trellis/defaulting/suggest"
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/kinds"
	"github.com/trellis/trellis/internal/core/tree"
)

// lifecycle reports a version of a kind that the release lacks or warns of.
// sameMeaning says that the object needs no change but its apiVersion.
func lifecycle(kind *kinds.Kind, minor int, sameMeaning bool) []finding.Finding {
	var rule, state string
	switch {
	case minor < kind.Since:
		rule = finding.UnknownKind
		state = fmt.Sprintf("needs Kubernetes 1.%d or later", kind.Since)
	case kind.RemovedIn(minor):
		rule = finding.RemovedAPI
		state = fmt.Sprintf("was removed in Kubernetes 1.%d", kind.Removed)
	case kind.Deprecated != 0 && kind.Deprecated <= minor:
		rule = finding.DeprecatedAPI
		state = fmt.Sprintf("is deprecated since Kubernetes 1.%d", kind.Deprecated)
	default:
		return nil
	}
	found := finding.Finding{
		Rule: rule, Path: tree.Keys("apiVersion"), Message: kind.APIVersion + " " + kind.Name + " " + state,
	}
	if replacement := kind.Replacement(minor); replacement != nil {
		found.Message += "; use " + replacement.APIVersion
		found.Help = "set apiVersion to " + replacement.APIVersion
		if sameMeaning {
			value := &tree.Node{Kind: tree.String, Text: replacement.APIVersion}
			found.Fix = finding.Safe
			found.Edits = []finding.Edit{{Op: finding.Set, Path: found.Path, Value: value}}
		} else {
			found.Help += ", and check the fields and defaults that differ there"
		}
	} else if kind.Advice != "" {
		found.Message += "; " + kind.Advice
		found.Help = kind.Advice
	}
	return []finding.Finding{found}
}

// unknownKind reports an apiVersion and kind that no release has, unless they may be a custom resource's or a
// configuration file's.
func unknownKind(apiVersion, name string, minor int) []finding.Finding {
	group := kinds.GroupOf(apiVersion)
	builtIn := kinds.BuiltInGroup(group)
	// The group of a CRD has a dot.
	if apiVersion == "" || name == "" || !builtIn && strings.Contains(group, ".") || neverStored(name) {
		return nil
	}
	if home := preferredVersion(name, group, minor); home != nil && (builtIn || resemblesGroup(group, home.Group())) {
		return []finding.Finding{{
			Rule: finding.UnknownKind, Path: tree.Keys("apiVersion"), Help: "set apiVersion to " + home.APIVersion,
			Message: fmt.Sprintf("%q has no kind %s; it is in %s", apiVersion, name, home.APIVersion),
		}}
	}
	// Other tools' files have a bare version too, such as v1alpha1.
	if !builtIn || group == "" && apiVersion != "v1" {
		return nil
	}
	found := finding.Finding{
		Rule: finding.UnknownKind, Path: tree.Keys("kind"), Message: fmt.Sprintf("%q has no kind %q", apiVersion, name),
	}
	var names []string
	for kind := range kinds.All() {
		if kind.ServedIn(minor) && !slices.Contains(names, kind.Name) {
			names = append(names, kind.Name)
		}
	}
	if meant, _ := suggest.Closest(name, names); meant != "" {
		found.Message += fmt.Sprintf("; did you mean %s?", meant)
		found.Help = fmt.Sprintf("use kind %s with apiVersion %s", meant, preferredVersion(meant, group, minor).APIVersion)
	}
	return []finding.Finding{found}
}

// neverStored recognises configuration files, lists, and the bodies of subresources and responses.
func neverStored(name string) bool {
	switch name {
	case "Config", "Policy", "EncryptionConfig", "Status", "Scale", "Eviction", "TokenRequest", "DeleteOptions":
		return true
	}
	return strings.HasSuffix(name, "List")
}

// preferredVersion returns the version that the release prefers for a kind, in the group if that has it.
func preferredVersion(name, group string, minor int) *kinds.Kind {
	var home *kinds.Kind
	for kind := range kinds.Named(name) {
		if kind.ServedIn(minor) && (home == nil || home.Group() != group && kind.Group() == group) {
			home = kind
		}
	}
	return home
}

// resemblesGroup recognises slips such as `app`, `core` and `rbac`.
func resemblesGroup(typed, group string) bool {
	short, _, _ := strings.Cut(group, ".")
	meant, _ := suggest.Closest(typed, []string{short, "core", "apps"})
	return meant != ""
}
