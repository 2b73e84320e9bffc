package component

import (
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Configuration is the versioned configuration of a Gardener component, or of a program of your own. Its methods are
// what a kind gives to the packages defaulting and validation; call those packages, not the methods.
type Configuration interface {
	runtime.Object
	// Describe returns the facts about the kind. It does not read the receiver.
	Describe() Description
	// SetDefaults fills in the defaults of a release. It may add fields that are newer than that release.
	SetDefaults(release int)
	// Check adds the problems of the defaulted receiver to the report.
	Check(report *Report) error
}

// Description holds the facts about a kind that its Go type cannot express.
type Description struct {
	schema.GroupVersionKind
	// AddToScheme registers the group's types, conversions and defaulters.
	AddToScheme func(*runtime.Scheme) error
	// Product is what reads the configuration. A kind of your own may leave it out.
	Product Product
	// Removed lists the fields that the product once read.
	Removed []RemovedField
	// Gates lists the component's own feature gates, of all releases.
	Gates []Gate
}

// RemovedAt returns the removed field with the path, if there is one.
func (d Description) RemovedAt(path string) (RemovedField, bool) {
	for _, removed := range d.Removed {
		if removed.Path == path {
			return removed, true
		}
	}
	return RemovedField{}, false
}

// RemovedField is a field that its product no longer reads.
type RemovedField struct {
	// Path has dots between the keys.
	Path string
	// Release is the first release without the field.
	Release int
	// Replacement names what to write instead, if there is anything.
	Replacement string
}

// Explanation says when the field went and what replaces it, as a sentence that lacks the field as its subject.
func (f RemovedField) Explanation(product Product) string {
	text := "was removed in " + product.Release(f.Release) + ", which ignores it"
	if f.Replacement != "" {
		text += "; use " + f.Replacement
	}
	return text
}

// Register adds a kind to a scheme in both its forms, along with the generated functions in builder.
func Register(
	scheme *runtime.Scheme, builder runtime.SchemeBuilder, versioned Configuration, internal runtime.Object,
) error {
	kind := versioned.Describe().GroupVersionKind
	scheme.AddKnownTypeWithName(kind, versioned)
	scheme.AddKnownTypeWithName(kind.GroupKind().WithVersion(runtime.APIVersionInternal), internal)
	return builder.AddToScheme(scheme)
}
