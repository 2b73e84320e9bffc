package config

import (
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
)

// ChangedByEdit reports the values that both texts of a configuration leave to their defaults, and that differ because
// they follow from another field.
func ChangedByEdit(before, after *tree.Node, release int) []finding.Finding {
	if holder := gardenletHolder(after); holder != nil {
		inside := move{outer: holder.Child("config")}
		was, is := before.At(inside.outer), after.At(inside.outer)
		return inside.outwards(gardenerKind(gardenletKind).changedByEdit(was, is, release))
	}
	if k, found := (Kinds{}).of(after); found {
		return k.changedByEdit(before, after, release)
	}
	return nil
}

func (k kind) changedByEdit(before, after *tree.Node, release int) []finding.Finding {
	if !before.Is(tree.Map) || !after.Is(tree.Map) || tree.Equal(before, after) {
		return nil
	}
	comparison := defaultsComparison{kind: k, written: after, from: release, to: release}
	var effective [2]*tree.Node
	for i, root := range []*tree.Node{before, after} {
		text, err := k.withDefaults(root, release)
		if err != nil {
			return nil
		}
		docs, err := tree.ParseAll(text)
		if err != nil {
			return nil
		}
		effective[i] = docs[0].Root
	}
	comparison.visitUnwritten(nil, before, effective[0], effective[1])
	return comparison.findings
}

// visitUnwritten passes over what either text writes, and over a section that only one of them has.
func (c *defaultsComparison) visitUnwritten(path tree.Path, earlier, old, current *tree.Node) {
	switch {
	case !old.IsSet() || !current.IsSet():
	case current.Is(tree.Map):
		for _, entry := range current.Entries() {
			c.visitUnwritten(path.Child(entry.Key), earlier, old.Get(entry.Key), current.Get(entry.Key))
		}
	case earlier.At(path).IsSet() || c.written.At(path).IsSet() || tree.Equal(old, current):
	default:
		was := defaultsComparison{kind: c.kind, written: earlier}
		c.findings = append(c.findings, changedDefault(path, was.spell(path, old, c.from), c.spell(path, current, c.to)))
	}
}
