package manifest

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
)

func (v *validator) claimSpec(p *place, spec *corev1.PersistentVolumeClaimSpec) {
	v.accessModes(p.child("accessModes"), spec.AccessModes)
	v.labelSelector(p.child("selector"), spec.Selector)
	if size, requested := spec.Resources.Requests[corev1.ResourceStorage]; requested {
		v.positiveAmount(p.child("resources").key("storage"), &size)
	} else {
		v.missing(p.child("resources").key("storage"), "is required under resources.requests").restsOn("requests")
	}
	v.textIfSet(p.child("storageClassName"), valueOr(spec.StorageClassName, ""), dnsSubdomain)
	oneOfIfPresent(v, p.child("volumeMode"), spec.VolumeMode, "Filesystem", "Block")
	const attributesSince = 34
	if v.minor >= attributesSince {
		v.textIfSet(p.child("volumeAttributesClassName"), valueOr(spec.VolumeAttributesClassName, ""), dnsSubdomain)
	}
	source := spec.DataSource
	ref := spec.DataSourceRef
	// A reference to another namespace is dropped, as is a dataSource of a kind other than these two.
	if ref != nil && valueOr(ref.Namespace, "") == "" {
		v.dataSource(p.child("dataSourceRef"), valueOr(ref.APIGroup, ""), ref.Kind, ref.Name)
		if source != nil && (source.Kind != ref.Kind || source.Name != ref.Name) {
			v.invalid(p.child("dataSource"), nil, "must be the same as dataSourceRef").restsOn("dataSourceRef")
		}
	} else if source != nil {
		group := valueOr(source.APIGroup, "")
		if group == "" && source.Kind == "PersistentVolumeClaim" ||
			group == "snapshot.storage.k8s.io" && source.Kind == "VolumeSnapshot" {
			v.dataSource(p.child("dataSource"), group, source.Kind, source.Name)
		}
	}
}

func (v *validator) dataSource(p *place, group, kind, name string) {
	v.require(p.child("name"), name != "")
	v.textIfSet(p.child("apiGroup"), group, dnsSubdomain)
	if v.require(p.child("kind"), kind != "") && group == "" && kind != "PersistentVolumeClaim" {
		v.invalid(p.child("kind"), kind, "needs an apiGroup unless it is PersistentVolumeClaim").restsOn("apiGroup")
	}
}

func (v *validator) accessModes(p *place, modes []corev1.PersistentVolumeAccessMode) {
	v.require(p, len(modes) > 0)
	others := false
	for i, mode := range modes {
		known := oneOf(v, p.item(i), mode, "ReadWriteOnce", "ReadOnlyMany", "ReadWriteMany", "ReadWriteOncePod")
		others = others || known && mode != corev1.ReadWriteOncePod
	}
	if others && slices.Contains(modes, corev1.ReadWriteOncePod) {
		v.invalid(p, nil, "may not have another mode beside ReadWriteOncePod")
	}
}

func (v *validator) persistentVolume(p *place, spec *corev1.PersistentVolumeSpec) {
	v.accessModes(p.child("accessModes"), spec.AccessModes)
	if size, found := spec.Capacity[corev1.ResourceStorage]; found && len(spec.Capacity) == 1 {
		v.positiveAmount(p.child("capacity").key("storage"), &size)
	} else {
		v.missing(p.child("capacity"), "must have storage and nothing else").restsOn("storage")
	}
	oneOfIfSet(v, p.child("persistentVolumeReclaimPolicy"), spec.PersistentVolumeReclaimPolicy,
		"Retain", "Delete", "Recycle")
	oneOfIfPresent(v, p.child("volumeMode"), spec.VolumeMode, "Filesystem", "Block")
	v.textIfSet(p.child("storageClassName"), spec.StorageClassName, dnsSubdomain)
	affinity := spec.NodeAffinity
	if affinity != nil && v.require(p.child("nodeAffinity").child("required"), affinity.Required != nil) {
		v.nodeSelector(p.child("nodeAffinity").child("required"), affinity.Required)
	}
	if v.atMostOne(p, &spec.PersistentVolumeSource) == 0 {
		v.missing(p.child("csi"), "or another source, such as nfs, local or hostPath, is required").
			restsOn("nfs", "local", "hostPath")
	}
	switch {
	case spec.CSI != nil:
		v.text(p.child("csi").child("driver"), spec.CSI.Driver, driverName)
		v.require(p.child("csi").child("volumeHandle"), spec.CSI.VolumeHandle != "")
		v.secretReference(p.child("csi").child("controllerPublishSecretRef"), spec.CSI.ControllerPublishSecretRef)
		v.secretReference(p.child("csi").child("controllerExpandSecretRef"), spec.CSI.ControllerExpandSecretRef)
		v.secretReference(p.child("csi").child("nodePublishSecretRef"), spec.CSI.NodePublishSecretRef)
		v.secretReference(p.child("csi").child("nodeExpandSecretRef"), spec.CSI.NodeExpandSecretRef)
	case spec.HostPath != nil:
		v.hostPath(p.child("hostPath"), spec.HostPath)
	case spec.NFS != nil:
		v.nfs(p.child("nfs"), spec.NFS)
	case spec.Local != nil:
		v.text(p.child("local").child("path"), spec.Local.Path, noBacksteps)
		if spec.NodeAffinity == nil {
			v.missing(p.child("nodeAffinity"), "is required for a local volume").restsOn("local")
		}
	default:
		v.vendorVolume(p, &corev1.VolumeSource{
			AWSElasticBlockStore: spec.AWSElasticBlockStore, GCEPersistentDisk: spec.GCEPersistentDisk,
			AzureDisk: spec.AzureDisk, VsphereVolume: spec.VsphereVolume, PortworxVolume: spec.PortworxVolume,
		})
	}
}

func (v *validator) secretReference(p *place, ref *corev1.SecretReference) {
	if ref != nil {
		v.text(p.child("name"), ref.Name, dnsSubdomain)
		v.text(p.child("namespace"), ref.Namespace, dnsLabel)
	}
}

func (v *validator) storageClass(class *storagev1.StorageClass) {
	v.text(top("provisioner"), class.Provisioner, caselessQualifiedName)
	oneOfIfSet(v, top("reclaimPolicy"), valueOr(class.ReclaimPolicy, ""), "Delete", "Retain")
	oneOfIfPresent(v, top("volumeBindingMode"), class.VolumeBindingMode, "Immediate", "WaitForFirstConsumer")
	v.atMostItems(top("parameters"), len(class.Parameters), 512)
	if _, found := class.Parameters[""]; found {
		v.invalid(top("parameters"), nil, "may not have an empty key")
	}
	for i, term := range class.AllowedTopologies {
		list := top("allowedTopologies").item(i).child("matchLabelExpressions")
		keys := set[string]{}
		v.require(list, len(term.MatchLabelExpressions) > 0)
		for i, requirement := range term.MatchLabelExpressions {
			v.uniqueText(list.item(i).child("key"), requirement.Key, qualifiedName, keys)
			v.require(list.item(i).child("values"), len(requirement.Values) > 0)
			noRepeats(v, list.item(i).child("values"), requirement.Values)
		}
	}
}

func noRepeats[T ~string](v *validator, list *place, values []T) {
	seen := set[T]{}
	for i, value := range values {
		if !seen.add(value) {
			v.duplicate(list.item(i), string(value))
		}
	}
}

func (v *validator) csiDriver(p *place, spec *storagev1.CSIDriverSpec) {
	oneOfIfPresent(v, p.child("fsGroupPolicy"), spec.FSGroupPolicy, "ReadWriteOnceWithFSType", "File", "None")
	for i, mode := range spec.VolumeLifecycleModes {
		oneOf(v, p.child("volumeLifecycleModes").item(i), mode, "Persistent", "Ephemeral")
	}
	audiences := set[string]{}
	for i, request := range spec.TokenRequests {
		p := p.child("tokenRequests").item(i)
		if !audiences.add(request.Audience) {
			v.duplicate(p.child("audience"), request.Audience)
		}
		betweenIfSet(v, p.child("expirationSeconds"), request.ExpirationSeconds, 600, 1<<32)
	}
}
