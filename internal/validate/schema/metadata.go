package schema

import (
	"slices"

	"github.com/trellis/trellis/defaulting/suggest"
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/validate/manifest"
	constraints "github.com/trellis/trellis/validation/manifest"
)

// checkMetadata applies the rules that hold whatever the schema says to the resource that the walk is at.
// It skips the fields that the findings reported in this resource already account for.
func (w *walker) checkMetadata(resource *tree.Node, reported []finding.Finding) {
	scope := w.scope
	if len(w.path) > 0 {
		scope = constraints.Embedded
	}
	findings := manifest.CheckCustomMetadata(resource, scope)
	if len(findings) == 0 {
		return
	}
	explained := map[string]bool{}
	for _, found := range reported {
		path := found.Path[len(w.path):]
		explained[path.String()] = true
		if explainsMissingName(resource, found.Rule, path) {
			explained["metadata.name"] = true
		}
	}
	for _, found := range findings {
		// The walk reports a missing apiVersion or kind, or the key that was meant as one.
		missingType := len(found.Path) == 1 && !resource.At(found.Path).IsSet()
		if !missingType && !explained[found.Path.String()] {
			found.Path = slices.Concat(w.path, found.Path)
			w.findings = append(w.findings, found)
		}
	}
}

// explainsMissingName recognises metadata that is missing or misspelt, and a name that stands beside it.
func explainsMissingName(resource *tree.Node, rule string, path tree.Path) bool {
	if len(path) != 1 || resource.Get("metadata", "name").IsSet() {
		return false
	}
	if rule != finding.UnknownField {
		return path[0].Key == "metadata"
	}
	meant, _ := suggest.Closest(path[0].Key, []string{"metadata"})
	return meant != "" || path[0].Key == "name" || path[0].Key == "generateName"
}
