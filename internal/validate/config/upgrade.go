package config

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/trellis/trellis/apis/component"
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
)

// ChangedDefaults reports the values that a configuration, or one inside an object, leaves to its defaults, and that
// differ between two Gardener releases. A field that only one of them has is no such value. What cannot be read is for
// [Kinds.Check] to report.
func ChangedDefaults(root *tree.Node, from, to int) []finding.Finding {
	if isGarden(root) {
		return changedInGarden(root, max(from, component.OldestFullRelease), to)
	}
	if holder := gardenletHolder(root); holder != nil {
		inside := move{outer: holder.Child("config")}
		if !root.At(inside.outer).Is(tree.Map) {
			return nil
		}
		return inside.outwards(gardenerKind(gardenletKind).changedDefaults(root.At(inside.outer), from, to))
	}
	if k, found := (Kinds{}).of(root); found {
		return k.changedDefaults(root, from, to)
	}
	return nil
}

func changedInGarden(root *tree.Node, from, to int) (findings []finding.Finding) {
	if from >= to || !root.At(gardenerPath()).IsSet() {
		return nil
	}
	for _, section := range gardenSections() {
		written := root.At(section.path())
		inner, moves := section.configuration(written, to)
		changed := section.kind.changedDefaults(inner, from, to)
		for _, key := range section.keys {
			if path := tree.ParsePath(key.becomes); from < key.since && key.since <= to && !written.Get(key.name).IsSet() {
				current := section.kind.emptyDefaults(to).At(path)
				changed = append(changed, changedDefault(path, strconv.Quote(key.before), string(current.JSON())))
			}
		}
		for _, m := range moves {
			findings = append(findings, m.outwards(changed)...)
		}
	}
	apiServer := move{outer: gardenerPath().Child("gardenerAPIServer")}
	return append(findings, apiServer.outwards(flippedGates(root.At(apiServer.outer), apiServerGates(), from, to))...)
}

func (k kind) changedDefaults(root *tree.Node, from, to int) []finding.Finding {
	if from = max(from, k.Product.Oldest); from >= to {
		return nil
	}
	before, errBefore := k.read(root, from)
	after, errAfter := k.read(root, to)
	if errBefore != nil || errAfter != nil {
		return nil
	}
	oldConfig, errBefore := before.defaulted()
	newConfig, errAfter := after.defaulted()
	if errBefore != nil || errAfter != nil {
		return nil
	}
	component.ClearUnsupported(oldConfig, to)
	component.ClearUnsupported(newConfig, from)
	old, errBefore := tree.From(oldConfig)
	current, errAfter := tree.From(newConfig)
	if errBefore != nil || errAfter != nil {
		return nil
	}
	comparison := defaultsComparison{kind: k, written: root, from: from, to: to}
	for _, err := range slices.Concat(before.dropped, after.dropped) {
		comparison.unread = comparison.unread.With(tree.ParsePath(err.Field))
	}
	comparison.visit(nil, old, current)
	return append(comparison.findings, flippedGates(root, after.Gates, from, to)...)
}

// defaultsComparison walks the effective values of one configuration under two releases.
type defaultsComparison struct {
	kind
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
func (k kind) emptyDefaults(release int) *tree.Node {
	config, _ := k.decoder.Decode(nil, component.ForRelease(release))
	defaults, _ := tree.From(config) // Without them, the value is hidden.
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
