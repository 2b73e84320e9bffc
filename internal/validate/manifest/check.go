// Package manifest says what the API server would make of one object: its kind, its structure and its constraints.
package manifest

import (
	"slices"

	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/kinds"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/validate/decode"
	constraints "github.com/trellis/trellis/validation/manifest"
)

// Result is the verdict on one object.
type Result struct {
	// Object is the typed value as far as it could be read, without API defaults. A removed version is read into
	// its replacement's type where the two are alike.
	// It is nil for custom resources, unknown kinds and some alpha versions.
	Object runtime.Object
	// BuiltIn says that the API server itself answers for the kind, if only to refuse it, so no CRD can define it.
	BuiltIn  bool
	Findings []finding.Finding
	// Unknown lists the fields that Object lacks, although the author meant to set them.
	Unknown []tree.Path
}

// Check judges an object as a create request with strict field validation to Kubernetes 1.kubernetesMinor.
// Of a kind that is not built in, it checks only the metadata's types, labels and annotations.
func Check(root *tree.Node, kubernetesMinor int) Result {
	apiVersion := root.Get("apiVersion").Str()
	name := root.Get("kind").Str()
	kind := kinds.Lookup(apiVersion, name)
	if kind == nil {
		unknown := unknownKind(apiVersion, name, kubernetesMinor)
		return Result{BuiltIn: len(unknown) > 0, Findings: append(unknown, checkMetadata(root, kubernetesMinor)...)}
	}
	result := Result{Object: kind.New(), BuiltIn: true}
	if result.Object == nil {
		result.Findings = append(lifecycle(kind, kubernetesMinor, false), checkMetadata(root, kubernetesMinor)...)
		return result
	}
	report := decode.ForRelease(root, result.Object, kubernetesMinor)
	result.Unknown = report.Unknown()
	sameMeaning := !translateBetaBudget(result.Object, kind) && kind.SameSchema
	result.Findings = lifecycle(kind, kubernetesMinor, sameMeaning)
	// The type says nothing of a version whose fields were others.
	if kind.ServedIn(kubernetesMinor) || kind.SameSchema {
		result.Findings = slices.Concat(result.Findings, report.Findings,
			validate(root, result.Object, report, kubernetesMinor), retired(root, kind, kubernetesMinor))
	}
	return result
}

// translateBetaBudget drops the empty selector of a policy/v1beta1 budget, and reports whether there was one.
// It selected no pod there, and selects every pod in policy/v1.
func translateBetaBudget(object runtime.Object, kind *kinds.Kind) bool {
	budget, isBudget := object.(*policyv1.PodDisruptionBudget)
	if !isBudget || kind.Removed == 0 {
		return false
	}
	if selector := budget.Spec.Selector; selector == nil || len(selector.MatchLabels)+len(selector.MatchExpressions) > 0 {
		return false
	}
	budget.Spec.Selector = nil
	return true
}

// checkMetadata lets unknown fields pass,
// because files that never reach a cluster borrow this layout and add their own.
func checkMetadata(root *tree.Node, minor int) []finding.Finding {
	metadata := root.Get("metadata")
	if !metadata.IsSet() {
		return nil
	}
	var object metav1.PartialObjectMetadata
	report := decode.ForRelease(&tree.Node{Kind: tree.Map, Children: []tree.Node{*metadata}}, &object, minor)
	report.Findings = slices.DeleteFunc(report.Findings, func(f finding.Finding) bool {
		return f.Rule == finding.UnknownField
	})
	return append(report.Findings, validate(root, &object, report, minor)...)
}

// CheckCustomMetadata judges the metadata of a custom resource whose CRD is known, or of a resource embedded in one.
// It leaves out what cannot be read, which the CRD's schema reports, and what [Check] has reported.
func CheckCustomMetadata(resource *tree.Node, scope constraints.Scope) []finding.Finding {
	keys := []string{"apiVersion", "kind", "metadata"}
	identity := &tree.Node{Kind: tree.Map, Children: make([]tree.Node, 0, len(keys))}
	for _, key := range keys {
		if entry := resource.Get(key); entry != nil {
			identity.Children = append(identity.Children, *entry)
		}
	}
	object := constraints.CustomResource{Scope: scope}
	report := decode.ForRelease(identity, &object.PartialObjectMetadata, constraints.NewestMinor)
	if scope != constraints.Embedded {
		object.Labels = nil
		object.Annotations = nil
	}
	// These rules are the same in every release.
	return validate(resource, &object, report, constraints.NewestMinor)
}
