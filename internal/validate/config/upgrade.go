package config

import (
	"fmt"
	"slices"
	"strings"

	"github.com/trellis/trellis/apis/component"
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
)

// ChangedDefaults reports the values that a configuration leaves to its defaults, and that differ between two
// releases. A field that only one of them has is no such value. What cannot be read is for [Check] to report.
func ChangedDefaults(root *tree.Node, from, to int) []finding.Finding {
	if from == to {
		return nil
	}
	after, err := read(root, to)
	if err != nil {
		return nil
	}
	from = max(from, after.Product.Oldest)
	before, err := read(root, from)
	if err != nil {
		return nil
	}
	component.ClearNewer(after.config, from)
	old, errBefore := tree.From(before.config)
	current, errAfter := tree.From(after.config)
	if errBefore != nil || errAfter != nil {
		return nil
	}
	comparison := defaultsComparison{written: root, from: from, to: to}
	for _, err := range slices.Concat(before.dropped.Errors, after.dropped.Errors) {
		comparison.unread = comparison.unread.With(tree.ParsePath(err.Field))
	}
	for _, removed := range after.Removed {
		if removed.Release <= to {
			comparison.unread = comparison.unread.With(tree.ParsePath(removed.Path))
		}
	}
	comparison.visit(nil, old, current)
	return append(comparison.findings, flippedGates(root, after.Gates, from, to)...)
}

// defaultsComparison walks the effective values of one configuration under two releases.
type defaultsComparison struct {
	written  *tree.Node
	from, to int
	// unread has the fields that one of the releases does not read.
	unread   *tree.PathSet
	findings []finding.Finding
}

func (c *defaultsComparison) visit(path tree.Path, old, current *tree.Node) {
	switch {
	case c.unread.Covers(path), isZero(old) && isZero(current), tree.Equal(old, current):
	case old.Is(tree.Map) || current.Is(tree.Map):
		var keys []string
		for _, entry := range slices.Concat(old.Entries(), current.Entries()) {
			keys = append(keys, entry.Key)
		}
		slices.Sort(keys)
		for _, key := range slices.Compact(keys) {
			c.visit(path.Child(key), old.Get(key), current.Get(key))
		}
	case len(c.written.At(path).Items()) > 0 && len(old.Items()) == len(current.Items()):
		for i := range old.Items() {
			c.visit(path.Item(i), &old.Children[i], &current.Children[i])
		}
	default:
		c.findings = append(c.findings, changedDefault(path, c.spell(path, old, c.from), c.spell(path, current, c.to)))
	}
}

// isZero reports whether a Go program sees the value as it sees a missing one.
func isZero(value *tree.Node) bool {
	if value.Is(tree.String) {
		return value.Text == ""
	}
	return !value.IsSet() || len(value.Children) == 0 && slices.Contains([]string{"", "0", "false"}, value.Text)
}

// spell hides a default that may be derived from one of the user's strings: it holds one, and an empty configuration
// has another default.
func (c *defaultsComparison) spell(path tree.Path, value *tree.Node, release int) string {
	if !value.IsSet() {
		return "none"
	}
	// Shorter strings, such as 5s, are in a default by chance.
	const shortestSecret = 6
	for node := range c.written.Descendants() {
		if len(node.Str()) >= shortestSecret && holds(value, node.Text) {
			if tree.Equal(value, c.emptyDefaults(release).At(path)) {
				break
			}
			return "<hidden>"
		}
	}
	return string(value.JSON())
}

// emptyDefaults returns those of a configuration of the same kind that sets nothing, or nil.
func (c *defaultsComparison) emptyDefaults(release int) *tree.Node {
	empty := *c.written
	empty.Children = slices.DeleteFunc(slices.Clone(empty.Children), func(entry tree.Node) bool {
		return entry.Key != "apiVersion" && entry.Key != "kind"
	})
	r, err := read(&empty, release)
	if err != nil {
		return nil
	}
	defaults, _ := tree.From(r.config) // Without them, the value is hidden.
	return defaults
}

func holds(value *tree.Node, text string) bool {
	return strings.Contains(value.Str(), text) ||
		slices.ContainsFunc(value.Children, func(child tree.Node) bool { return holds(&child, text) })
}

// flippedGates also reports a gate that comes and is turned on between the releases, since its feature was off.
func flippedGates(root *tree.Node, gates []component.Gate, from, to int) (findings []finding.Finding) {
	for _, gate := range gates {
		path := tree.Keys("featureGates", gate.Name)
		if root.At(path).IsSet() || gate.IsOn(from, nil) == gate.IsOn(to, nil) {
			continue
		}
		found := changedDefault(path, "false", "true")
		if !gate.IsKnown(to) || gate.IsLocked(to) {
			found.Help = "make sure that you are ready for the feature, since it can no longer be turned off"
		}
		findings = append(findings, found)
	}
	return findings
}

func changedDefault(path tree.Path, old, current string) finding.Finding {
	return finding.Finding{
		Rule: finding.ConfigDefault, Path: path,
		Message: fmt.Sprintf("the default of %s changes from %s to %s", path, old, current),
	}
}
