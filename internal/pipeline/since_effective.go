package pipeline

import (
	"cmp"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/read"
	"github.com/trellis/trellis/internal/relate/revision"
	"github.com/trellis/trellis/internal/validate/custom"
	"github.com/trellis/trellis/internal/validate/update"
)

// comparable returns the effective values of a pair, and what is written of an object that only one side has.
// Both are nil if they are evidently the same.
func (c *comparison) comparable(p revision.Pair) (before, after *tree.Node) {
	switch {
	case p.Before == nil:
		return nil, withoutSOPS(p.After.Root())
	case p.After == nil:
		return withoutSOPS(p.Before.Root()), nil
	}
	then, now := c.of[p.Before].doc.unit.options, c.of[p.After].doc.unit.options
	if then.GardenerMinor == now.GardenerMinor && p.Before.ID == p.After.ID &&
		tree.Equal(p.Before.Root(), p.After.Root()) {
		return nil, nil
	}
	// Defaults that only one side is known to get would all read as changes.
	was, is := c.crdOf(c.then, p.Before), c.crdOf(c.now, p.After)
	before = c.stored(p.Before, cmp.Or(was, is), p.After.Namespace != "")
	after = c.stored(p.After, cmp.Or(is, was), p.Before.Namespace != "")
	configuredBefore, errBefore := c.then.Kinds.Effective(before, then.GardenerMinor)
	configuredAfter, errAfter := c.now.Kinds.Effective(after, now.GardenerMinor)
	if errBefore != nil || errAfter != nil {
		return before, after
	}
	return configuredBefore, configuredAfter
}

func (c *comparison) crdOf(from *side, o *revision.Object) *custom.Definition {
	m := c.of[o]
	around := surroundings{definitions: from.links.definitions, scope: m.scope}
	return from.definitionOf(m.doc.unit, m.object, o.Root(), around)
}

// stored returns an object as the API server would keep it.
func (c *comparison) stored(o *revision.Object, crd *custom.Definition, writesNamespace bool) *tree.Node {
	root := withoutSOPS(o.Root())
	if writesNamespace && o.Namespace != "" && root.Get("metadata").Is(tree.Map) {
		root = root.With(tree.Keys("metadata", "namespace"), &tree.Node{Kind: tree.String, Text: o.Namespace})
	}
	values := root.Get("spec", "values")
	if crd != nil {
		if defaulted, err := crd.Default(root); err == nil {
			root = defaulted
		}
	}
	root = update.Effective(root, c.of[o].doc.unit.options.KubernetesMinor)
	if o.Kind == "HelmRelease" && values.IsSet() {
		// Here a null takes away a default of the chart.
		root = root.With(tree.Keys("spec", "values"), values)
	}
	return root
}

// withoutSOPS drops what SOPS keeps for itself, which changes with each edit and is not deployed.
func withoutSOPS(root *tree.Node) *tree.Node {
	if read.IsEncrypted(root) {
		return root.Without("sops")
	}
	return root
}

// start returns where the object is written.
func (m member) start() (file string, line int) {
	opened := m.doc.shelf.open()
	return opened.Start(opened.Objects[m.index])
}
