package revision

import (
	"slices"

	"github.com/trellis/trellis/internal/core/tree"
)

// holder is a kind whose deletion can take data with it.
type holder struct {
	group, kind string
	// takes says what goes with it.
	takes string
}

var holders = []holder{
	{"", "Namespace", "all that is in it"},
	{"", "PersistentVolumeClaim", "its data"},
	{"", "PersistentVolume", "its data"},
	{"apiextensions.k8s.io", "CustomResourceDefinition", "all objects of its kind"},
	{"apps", "StatefulSet", "its claims"},
	{"postgresql.cnpg.io", "Cluster", "its databases"},
}

// MayHoldData reports whether the deletion of an object of the kind can take data with it.
func MayHoldData(group, kind string) bool {
	return holderOf(group, kind) != nil
}

func holderOf(group, kind string) *holder {
	if at := slices.IndexFunc(holders, func(h holder) bool { return h.group == group && h.kind == kind }); at >= 0 {
		return &holders[at]
	}
	return nil
}

// Lookup finds an object without a namespace, in the scope of another. It returns nil if there is none.
type Lookup func(from *Object, kind, name string) *tree.Node

// fate is what becomes of an object, or of its data. The worse, the greater.
type fate uint8

const (
	stays fate = iota
	// kept is for an object that has left, and that something is set to keep.
	kept
	mayGo
	goes
)

// fateOfData says what the object's deletion does to its data.
func fateOfData(o *Object, lookup Lookup) fate {
	if !MayHoldData(o.Group, o.Kind) {
		return kept
	}
	spec := o.Root().Get("spec")
	const policy, retain = "persistentVolumeReclaimPolicy", "Retain"
	switch o.Kind {
	case "Namespace":
		// The API server refuses to delete these.
		if slices.Contains([]string{"default", "kube-system", "kube-public"}, o.Name) {
			return kept
		}
	case "StatefulSet":
		if spec.Get("persistentVolumeClaimRetentionPolicy", "whenDeleted").Str() != "Delete" ||
			len(spec.Get("volumeClaimTemplates").Items()) == 0 {
			return kept
		}
	case "PersistentVolume":
		// By default the data stays, but the binding and the way to it are gone.
		return map[string]fate{"": mayGo, retain: kept, "Delete": goes, "Recycle": goes}[spec.Get(policy).Str()]
	case "PersistentVolumeClaim":
		if volume := lookup(o, "PersistentVolume", spec.Get("volumeName").Str()); volume != nil {
			if written := volume.Get("spec", policy); !written.IsSet() || written.Text == retain {
				return kept
			}
		} else if lookup(o, "StorageClass", spec.Get("storageClassName").Str()).Get("reclaimPolicy").Str() == retain {
			return kept
		}
	}
	return goes
}
