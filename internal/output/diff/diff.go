// Package diff says how the deployed objects of two states differ. It compares the real values and shows masked ones.
package diff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/trellis/trellis/check/result"
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/output/redact"
	"github.com/trellis/trellis/internal/relate/references"
)

// Pair is an object that differs. Either side is nil for one that is added or removed.
type Pair struct {
	Before, After *tree.Node
	Group         result.Group
	// Namespace is the one that it lands in, if that is known.
	Namespace string
	File      string
	Line      int
}

// Comparer describes pairs. It is safe for concurrent use.
type Comparer struct {
	masker redact.Masker
	// lendsTemplate has the Deployments whose pods a Rollout runs.
	lendsTemplate map[workloadName]bool
}

// NewComparer takes all objects of both states, and the texts that their renderers know to be secret.
func NewComparer(objects []*tree.Node, secrets []string) Comparer {
	secrets = slices.Clone(secrets)
	for _, root := range objects {
		// A generated name ends in a hash of the data, against which a weak password could be guessed.
		if id := finding.Identify(root); id.Kind == "Secret" && references.WithoutHash(id.Name) != id.Name {
			secrets = append(secrets, id.Name[len(references.WithoutHash(id.Name))+1:])
		}
	}
	return Comparer{redact.NewMasker(objects).Knowing(secrets).ForReading(), templateLenders(objects)}
}

// Describe reports false if the two sides differ in nothing that counts.
func (c Comparer) Describe(p Pair) (_ result.Change, differs bool) {
	before, after := c.valueOf(p.Before), c.valueOf(p.After)
	shown := cmp.Or(after.shown, before.shown)
	name := c.masker.Name
	change := result.Change{Object: finding.Identify(shown), File: p.File, Line: p.Line}
	change.Object.Namespace = cmp.Or(change.Object.Namespace, name(p.Namespace))
	change.Group = result.Group{
		Cluster: name(p.Group.Cluster), Overlay: name(p.Group.Overlay), Release: name(p.Group.Release),
		Owner: name(p.Group.Owner),
	}
	switch {
	case p.Before == nil:
		change.Action, change.Content = result.Added, shown.JSON()
	case p.After == nil:
		change.Action, change.Content = result.Removed, shown.JSON()
	default:
		change.Action, change.Fields = result.Changed, changedFields(before, after)
		change.RestartsPods, change.NoRestart = c.restarts(p.Before, p.After)
		return change, len(change.Fields) > 0
	}
	return change, true
}

func (c Comparer) valueOf(root *tree.Node) value {
	if root == nil {
		return value{}
	}
	actual := new(withSortedKeys(*root))
	return value{actual, c.masker.Object(actual)}
}

func withSortedKeys(node tree.Node) tree.Node {
	node.Children = slices.Clone(node.Children)
	for i, child := range node.Children {
		node.Children[i] = withSortedKeys(child)
	}
	if node.Kind == tree.Map {
		slices.SortFunc(node.Children, func(a, b tree.Node) int { return strings.Compare(a.Key, b.Key) })
	}
	return node
}

// Sort puts the changes of a group together, and the plain files first.
func Sort(changes []result.Change) {
	slices.SortStableFunc(changes, func(a, b result.Change) int {
		return cmp.Or(
			cmp.Compare(a.Cluster, b.Cluster), cmp.Compare(a.Release, b.Release), cmp.Compare(a.Overlay, b.Overlay),
			cmp.Compare(a.Owner, b.Owner), cmp.Compare(a.Object.Kind, b.Object.Kind),
			cmp.Compare(a.Object.Namespace, b.Object.Namespace), cmp.Compare(a.Object.Name, b.Object.Name),
			cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line),
		)
	})
}

// Count adds up the changes.
func Count(changes []result.Change) (counts result.ChangeCounts) {
	for i := range changes {
		switch changes[i].Action {
		case result.Added:
			counts.Added++
		case result.Removed:
			counts.Removed++
		default:
			counts.Changed++
		}
		if changes[i].RestartsPods {
			counts.Restarted++
		}
	}
	return counts
}
