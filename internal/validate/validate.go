// Package validate judges one object alone: as the API server would, or as the Gardener component that reads it.
package validate

import (
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/load"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/unknown"
	"github.com/trellis/trellis/internal/load/read"
	"github.com/trellis/trellis/internal/validate/config"
	"github.com/trellis/trellis/internal/validate/manifest"
	"github.com/trellis/trellis/internal/validate/schema"
)

// Verdict is what can be said of an object without any other.
type Verdict struct {
	Findings []finding.Finding
	// Typed is the Go value of a built-in kind, as far as it could be read, and Unknown what could not.
	Typed   runtime.Object
	Unknown unknown.Fields
	// Custom marks a resource that is for a CRD to judge.
	Custom bool
	// Mistaken says that the object may be meant as another kind than it names.
	Mistaken bool
	// Definition is set for a CRD.
	Definition *Definition
}

// Document is one with the verdict on each of its objects.
type Document struct {
	*load.Document
	Verdicts []Verdict
}

// GroupKind names a kind in all its versions.
type GroupKind struct{ Group, Kind string }

// Definition is what a CRD says of a kind.
type Definition struct {
	GroupKind
	*schema.Definition
}

// Object judges an object for a Kubernetes and a Gardener release, given as minor versions.
func Object(object read.Object, kubernetes, gardener int) Verdict {
	verdict := Verdict{Findings: object.Findings}
	switch object.Class {
	case read.Configuration:
		verdict.Findings = slices.Concat(verdict.Findings, config.Check(object.Root, gardener))
	case read.Manifest:
		checked := manifest.Check(object.Root, kubernetes)
		verdict.Findings = slices.Concat(verdict.Findings, checked.Findings)
		verdict.Typed = checked.Object
		verdict.Unknown = verdict.Unknown.With(object.Root, checked.Unknown...)
		verdict.Custom = !checked.BuiltIn
		// A budget under a misspelt apiVersion looks like a custom resource.
		isBudget := strings.Contains(object.Root.Get("kind").Str(), "Disruption")
		verdict.Mistaken = checked.Object == nil && (checked.BuiltIn || isBudget)
		if group, kind := schema.Defines(object.Root); kind != "" {
			verdict.Definition = &Definition{GroupKind{group, kind}, schema.NewDefinition(object.Root)}
		}
	}
	return verdict
}

// IsEmpty reports whether the verdict says nothing.
func (v *Verdict) IsEmpty() bool {
	return len(v.Findings) == 0 && v.Typed == nil && v.Unknown == unknown.Fields{} && !v.Custom && !v.Mistaken &&
		v.Definition == nil
}
