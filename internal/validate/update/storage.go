package update

import (
	"reflect"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/validate/decode"
)

// mutableAllocatableSince is the first release in which a node's count of volumes may change.
const mutableAllocatableSince = 35

// claim takes it for bound, and its class for one that can expand volumes.
func claim(u *update) {
	const size, class = "spec.resources.requests.storage", "spec.storageClassName"
	before, wasSet := quantityOf(u.old(size))
	after, isSet := quantityOf(u.new(size))
	if wasSet && isSet && after.Cmp(before) < 0 {
		u.refuse(tree.ParsePath(size), size, "cannot shrink")
	}
	u.freezeEach("spec", append(u.sourcesAsStored(), size, class, "spec.volumeName", "spec.volumeAttributesClassName")...)
	u.freezeOnceSet("spec.volumeName")

	annotation := tree.Keys("metadata", "annotations", corev1.BetaStorageClassAnnotation)
	annotated := u.before.At(annotation)
	switch {
	case u.old(class) != nil:
		u.freeze(class)
	case annotated == nil:
		u.doubt(class, "the cluster's default class was")
	case u.new(class) != nil && !isUnknown(annotated) && !isUnknown(u.new(class)) && !tree.Equal(annotated, u.new(class)):
		u.refuse(tree.ParsePath(class), class, "must be the class of the annotation that it replaces")
		return
	case u.new(class) != nil && u.after.At(annotation) == nil:
		// The class has moved from the annotation to the field.
		return
	}
	if annotated.Str()+u.after.At(annotation).Str() != "" {
		u.freeze(annotation.String())
	}
}

// sourcesAsStored lists the fields for a claim's source whose differences the server does not get to see.
func (u *update) sourcesAsStored() []string {
	const older, newer = "spec.dataSource", "spec.dataSourceRef"
	before, after := u.old(newer), u.new(newer)
	switch {
	case before.Get("namespace") != nil, after.Get("namespace") != nil, before == nil && after == nil:
		// It drops a source in another namespace, and one of a kind that the older field does not support.
		return []string{older, newer}
	case after == nil && u.new(older) != nil:
		return []string{newer}
	default:
		return nil
	}
}

func volume(u *update) {
	var mayChange []string
	if u.old("spec.csi.controllerExpandSecretRef") == nil {
		mayChange = append(mayChange, "spec.csi.controllerExpandSecretRef")
	}
	// One source in the place of another is one change.
	for _, entry := range slices.Concat(u.new("spec").Entries(), u.old("spec").Entries()) {
		isSource := decode.FieldType(reflect.TypeFor[corev1.PersistentVolumeSource](), entry.Key, u.minor) != nil
		if isSource && len(u.findings) == 0 {
			u.freeze("spec."+entry.Key, mayChange...)
		}
	}
	u.freeze("spec.volumeMode")
	u.volumeAffinity()
	if u.new("spec.volumeAttributesClassName") == nil && u.old("spec.volumeAttributesClassName") != nil {
		const field = "spec.volumeAttributesClassName"
		u.refuse(tree.ParsePath(field), field, "cannot be removed")
	}
}

// volumeAffinity lets a beta label give way to its successor.
func (u *update) volumeAffinity() {
	var mayChange []string
	isBeta := func(value string) bool {
		return slices.Contains([]string{
			corev1.LabelFailureDomainBetaZone, corev1.LabelFailureDomainBetaRegion, corev1.LabelInstanceType,
			"beta.kubernetes.io/arch", "beta.kubernetes.io/os",
		}, value)
	}
	if affinity := u.old("spec.nodeAffinity"); affinity != nil {
		if slices.ContainsFunc(affinity.Texts(), isBeta) {
			mayChange = append(mayChange, "spec.nodeAffinity.required.nodeSelectorTerms.matchExpressions.key")
		}
		u.freeze("spec.nodeAffinity", mayChange...)
	}
}

// csiNode lets drivers come and go.
func csiNode(u *update) {
	var mayChange []string
	if u.minor >= mutableAllocatableSince {
		mayChange = []string{"spec.drivers.allocatable"}
	}
	drivers := tree.Keys("spec", "drivers")
	for i, driver := range u.after.At(drivers).Items() {
		// A message needs both values at one path, so a driver that has moved is let pass.
		old := u.before.At(drivers.Item(i))
		if tree.Equal(old.Get("name"), driver.Get("name")) {
			u.freeze(drivers.Item(i).String(), mayChange...)
		}
	}
}
