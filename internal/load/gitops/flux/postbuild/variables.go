// Package postbuild substitutes the variables of a Flux Kustomization in the objects that it has built.
package postbuild

import (
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/gitops"
	"github.com/trellis/trellis/internal/load/read"
	"github.com/trellis/trellis/internal/load/render"
)

// Variables are those of one Kustomization.
type Variables struct {
	byName map[string]variable
	// isOpen says that something which cannot be read may define further ones.
	isOpen bool
	// isAlways asks for substitution even without any variable.
	isAlways bool
	// inherited are the markers of unknown values that the Kustomization may pass on, as in its patches.
	inherited []string
	// secrets are those of the objects that values were taken from.
	secrets []string
}

type variable struct {
	value     string
	isUnknown bool
	at        func() render.Origin
}

// Sources lists the paths of a Kustomization's entries of substituteFrom.
func Sources(kustomization gitops.Object) (entries []tree.Path) {
	list := tree.Keys("spec", "postBuild", "substituteFrom")
	for i := range kustomization.Root.At(list).Items() {
		entries = append(entries, list.Item(i))
	}
	return entries
}

// SourceID returns the ConfigMap or Secret that one of those entries names.
func SourceID(kustomization gitops.Object, entry tree.Path) gitops.ID {
	node := kustomization.Root.At(entry)
	return gitops.ID{Kind: node.Get("kind").Str(), Namespace: kustomization.Namespace, Name: node.Get("name").Str()}
}

// Of gathers them. A later definition beats an earlier one, and one that is written in the Kustomization beats all.
func Of(kustomization gitops.Object, cluster gitops.Cluster) Variables {
	postBuild := tree.Keys("spec", "postBuild")
	v := Variables{
		byName: map[string]variable{}, isOpen: kustomization.Unfinished, inherited: kustomization.Unknown,
		isAlways: kustomization.Root.At(postBuild).Get("substituteStrategy").Str() == "Always",
	}
	for _, entry := range Sources(kustomization) {
		object, found := cluster.Find(SourceID(kustomization, entry))
		// Another controller fills an empty one in.
		isEmpty := len(object.Root.Get("data").Entries())+len(object.Root.Get("stringData").Entries()) == 0
		if !found || isEmpty || object.Unfinished {
			v.open()
		}
		v.define(object, tree.Keys("data"))
		v.define(object, tree.Keys("stringData"))
	}
	v.define(kustomization, postBuild.Child("substitute"))
	return v
}

// open notes a source that cannot be read. It is taken to leave the values so far alone, apart from the empty ones.
func (v *Variables) open() {
	v.isOpen = true
	for name, earlier := range v.byName {
		earlier.isUnknown = earlier.isUnknown || earlier.value == ""
		v.byName[name] = earlier
	}
}

func (v *Variables) define(object gitops.Object, field tree.Path) {
	v.secrets = append(v.secrets, object.Secrets...)
	for _, entry := range object.Root.At(field).Entries() {
		defined := variable{
			isUnknown: object.Kind == "Secret" || read.IsCiphertext(&entry) || object.HasUnknown(&entry),
			at:        func() render.Origin { return object.Locate(field.Child(entry.Key)) },
		}
		if !defined.isUnknown {
			defined.value = strings.ReplaceAll(entry.Text, "\n", "")
		}
		v.byName[entry.Key] = defined
	}
}

func (v Variables) isUnknown(name string) bool {
	defined, isDefined := v.byName[name]
	return defined.isUnknown || !isDefined && (v.isOpen || slices.Contains(v.inherited, marker(name)))
}

// isCertain reports whether Flux is sure to substitute. It does not if there is no variable at all.
func (v Variables) isCertain() bool {
	return len(v.byName) > 0 || v.isAlways
}

// marker stands for a value that is not known.
func marker(name string) string {
	return "${" + name + "}"
}
