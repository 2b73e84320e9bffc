package relate

import (
	"slices"

	"github.com/trellis/trellis/internal/core/tree"
)

// Bundled returns the Secrets that the ManagedResources among the objects name, and that these can see.
func Bundled(summaries []*Summary) map[*Summary]bool {
	namedFrom := map[string][]string{}
	for _, s := range summaries {
		for _, name := range s.secretRefs {
			namedFrom[name] = append(namedFrom[name], s.namespace)
		}
	}
	secrets := map[*Summary]bool{}
	for _, s := range summaries {
		if s.kind == "Secret" {
			secrets[s] = slices.ContainsFunc(namedFrom[s.name], func(namespace string) bool {
				return namespace == s.namespace || namespace == "" || s.namespace == ""
			})
		}
	}
	return secrets
}

// missingSecretsOf lists the Secrets that a ManagedResource names and that are not in the scope.
func missingSecretsOf(n *node, _ *tree.Node) []string {
	var missing []string
	for _, name := range n.secretRefs {
		if len(n.find("Secret", name)) == 0 {
			missing = append(missing, name)
		}
	}
	return missing
}
