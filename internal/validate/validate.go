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
	"github.com/trellis/trellis/internal/validate/custom"
	"github.com/trellis/trellis/internal/validate/manifest"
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
	// Unchecked says why a configuration, or those inside the object, could not be judged.
	Unchecked string
	// Definition is set for a CRD.
	Definition *Definition
}

// Document is one with the verdict on each of its objects.
type Document struct {
	*load.Document
	Verdicts []Verdict
	// Schemas has the definition of each object that is a custom resource and has one, and nil for any other.
	Schemas []*custom.Definition
}

// GroupKind names a kind in all its versions.
type GroupKind struct{ Group, Kind string }

// Definition is what a CRD says of a kind.
type Definition struct {
	GroupKind
	*custom.Definition
}

// Target is what objects are judged for.
type Target struct {
	// Kubernetes and Gardener are releases, as minor versions.
	Kubernetes, Gardener int
	Kinds                config.Kinds
}

// Object judges an object.
func Object(object read.Object, target Target) Verdict {
	verdict := Verdict{Findings: object.Findings}
	switch object.Class {
	case read.Configuration:
		verdict.add(target.Kinds.Check(object.Root, target.Gardener))
	case read.Manifest:
		checked := manifest.Check(object.Root, target.Kubernetes)
		verdict.Findings = slices.Concat(verdict.Findings, checked.Findings)
		verdict.Typed = checked.Object
		verdict.Unknown = verdict.Unknown.With(object.Root, checked.Unknown...)
		verdict.Custom = !checked.BuiltIn
		if verdict.Custom && config.IsHost(object.Root) {
			verdict.add(config.CheckInside(object.Root, target.Gardener))
		}
		// A budget under a misspelt apiVersion looks like a custom resource.
		isBudget := strings.Contains(object.Root.Get("kind").Str(), "Disruption")
		verdict.Mistaken = checked.Object == nil && (checked.BuiltIn || isBudget)
		if group, kind := custom.Defines(object.Root); kind != "" {
			definition := custom.NewDefinition(object.Root).ForRelease(target.Kubernetes)
			verdict.Definition = &Definition{GroupKind{group, kind}, definition}
		}
	}
	return verdict
}

func (v *Verdict) add(configurations config.Verdict) {
	v.Findings = slices.Concat(v.Findings, configurations.Findings)
	v.Unchecked = configurations.Unchecked
}

// IsEmpty reports whether the verdict says nothing.
func (v *Verdict) IsEmpty() bool {
	return len(v.Findings) == 0 && v.Typed == nil && v.Unknown == unknown.Fields{} && !v.Custom && !v.Mistaken &&
		v.Definition == nil
}
