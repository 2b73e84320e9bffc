package custom

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/trellis/trellis/defaulting/suggest"
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/validate/decode"
	"github.com/trellis/trellis/internal/validate/expect"
	"github.com/trellis/trellis/internal/validate/manifest"
	constraints "github.com/trellis/trellis/validation/manifest"
)

// isIdentity knows the keys of a resource that need no place in its schema.
func isIdentity(key string) bool {
	return key == "apiVersion" || key == "kind" || key == "metadata"
}

// visitIdentity validates apiVersion, kind or metadata of the resource that the walk is at.
func (w *walker) visitIdentity(entry *tree.Node, value any, s *schema) {
	var target any = new(string)
	if entry.Key == "metadata" {
		target = new(metav1.ObjectMeta)
	}
	problems := decode.Into(entry, target)
	for _, problem := range problems {
		w.blocked = true
		if len(w.path) == 0 && entry.Key == "metadata" && problem.Rule != finding.UnknownField {
			continue // manifest.Check reports it, with or without a definition.
		}
		problem.Path = slices.Concat(w.path.Child(entry.Key), problem.Path)
		for i := range problem.Edits {
			problem.Edits[i].Path = slices.Concat(w.path.Child(entry.Key), problem.Edits[i].Path)
		}
		w.findings = append(w.findings, problem)
	}
	// A schema may still restrict these, such as the length of metadata.name.
	if s != nil && value != nil && len(problems) == 0 {
		w.inIdentity = true
		w.child(tree.Step{Key: entry.Key, Index: -1}, entry, value, s)
		w.inIdentity = false
		w.checkGeneratedName(entry, value, s)
	}
}

// checkGeneratedName judges only the length, since the rest of the name is random.
func (w *walker) checkGeneratedName(written *tree.Node, metadata any, s *schema) {
	entries, _ := metadata.(map[string]any)
	name := s.inside.properties["name"]
	if name == nil || entries["name"] == nil || written.Get("name").Str() != "" {
		return
	}
	for _, keyword := range name.keywords().others {
		if keyword.name == "maxLength" && !keyword.accepts(entries["name"]) {
			demand := "gets 5 more characters to make the name, which " + keyword.demand
			w.report(expect.Breach(w.path.Child("metadata", "generateName"), demand), nil, true)
		}
	}
}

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
			w.blocked = w.blocked || found.Missing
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
