package read

import (
	"slices"
	"strings"

	"github.com/trellis/trellis/defaulting/suggest"
	"github.com/trellis/trellis/internal/core/kinds"
	"github.com/trellis/trellis/internal/core/tree"
)

// meantAs returns the entry with the key or, failing that, with a slip of it.
func meantAs(node *tree.Node, key string) *tree.Node {
	if exact := node.Get(key); exact != nil {
		return exact
	}
	for i, entry := range node.Entries() {
		if _, certain := suggest.Closest(entry.Key, []string{key}); certain {
			return &node.Children[i]
		}
	}
	return nil
}

// isMeantAsObject lets no manifest pass as foreign because its apiVersion, kind or metadata is missing or misspelt.
func isMeantAsObject(root *tree.Node) bool {
	apiVersion, kind := root.Get("apiVersion").Str(), root.Get("kind").Str()
	group := kinds.GroupOf(apiVersion)
	switch {
	case kinds.IsConfiguration(apiVersion, kind):
		return true
	case apiVersion == "" || kind == "":
		return isMeantDespiteType(root)
	case isNeverApplied(group):
		return false
	case root.Get("metadata") != nil || isList(root) || isGardenerConfiguration(group):
		return true
	case kinds.BuiltInGroup(group):
		// A kubeconfig is a v1 Config, and other tools' files have a bare version too.
		return kind != "Config" && (group != "" || apiVersion == "v1" || kinds.BuiltInName(kind))
	default:
		return strings.Contains(group, ".") && (hasName(root) || hasSpec(root) && !configuresTool(group, kind))
	}
}

// isMeantDespiteType judges a document whose apiVersion or kind is missing or misspelt by what else it has.
func isMeantDespiteType(root *tree.Node) bool {
	apiVersion, kind := meantAs(root, "apiVersion").Str(), meantAs(root, "kind").Str()
	group := kinds.GroupOf(apiVersion)
	hasVersion := apiVersion == "v1" || group != ""
	isCapitalised := kind != "" && 'A' <= kind[0] && kind[0] <= 'Z'
	switch {
	case isNeverApplied(group):
		return false
	case apiVersion == "" && (kind == "Kustomization" || kind == "Component") && !hasSpec(root):
		// Kustomize does not ask for an apiVersion.
		return false
	case apiVersion == "" && kind == "TestDefinition":
		// Nor does Gardener's test machinery, and extensions leave it out.
		return false
	case hasName(root):
		return isCapitalised || hasVersion
	case strings.HasSuffix(kind, "List") || kind == "" && hasVersion:
		return slices.ContainsFunc(root.Get("items").Items(), isEvidentObject)
	default:
		return kinds.Lookup(apiVersion, kind) != nil && hasSpec(root)
	}
}

func hasName(root *tree.Node) bool {
	metadata := meantAs(root, "metadata")
	return meantAs(metadata, "name") != nil || metadata.Get("generateName") != nil
}

func hasSpec(root *tree.Node) bool {
	return root.Get("spec").Is(tree.Map)
}

// isEvidentObject tells an object from a reference to one, which has no metadata.
func isEvidentObject(item tree.Node) bool {
	return item.Get("apiVersion").Str() != "" && item.Get("metadata") != nil && isMeantAsObject(&item)
}

// isArrayOfObjects knows what Jsonnet and jq write in place of a List.
func isArrayOfObjects(root *tree.Node) bool {
	return slices.ContainsFunc(root.Items(), func(item tree.Node) bool {
		return isEvidentObject(item) || kinds.BuiltInName(item.Get("kind").Str()) && hasName(&item)
	})
}
