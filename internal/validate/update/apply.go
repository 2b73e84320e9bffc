package update

import (
	"slices"

	"github.com/trellis/trellis/internal/core/tree"
)

// applied returns the manifest after with what the server has added to the manifest before, which made the stored
// object. Tools remove only what they once wrote, so a default stays even when it would now be another.
func applied(stored, before, after *tree.Node) *tree.Node {
	result := *after
	result.Children = slices.Clone(after.Children)
	switch {
	case stored.Is(tree.Map) && after.Is(tree.Map):
		written, positions := byKey(before.Entries()), byKey(result.Children)
		var kept []tree.Node
		for i := range stored.Children {
			entry := &stored.Children[i]
			switch next, survives := positions[entry.Key], survivesInAlias(entry.Key, before, after); {
			case next != nil && survives:
				*next = *entry
			case next != nil:
				*next = *applied(entry, written[entry.Key], next)
			case survives, entry.IsSet() && !written[entry.Key].IsSet():
				kept = append(kept, *entry)
			}
		}
		result.Children = append(result.Children, kept...)
	case after.Key == "containers", after.Key == "initContainers":
		// Those in another order differ in any case.
		for i := range result.Items() {
			step := tree.Step{Index: i}
			if tree.Equal(stored.Step(step).Get("name"), result.Children[i].Get("name")) {
				result.Children[i] = *applied(stored.Step(step), before.Step(step), &result.Children[i])
			}
		}
	}
	return &result
}

// survivesInAlias recognises a removed serviceAccountName, which the server restores from its copy in serviceAccount.
func survivesInAlias(key string, before, after *tree.Node) bool {
	return key == "serviceAccountName" && after.Get(key).Str() == "" &&
		before.Get("serviceAccount") == nil && after.Get("serviceAccount") == nil
}
