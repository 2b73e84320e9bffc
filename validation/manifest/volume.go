package manifest

import (
	"reflect"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

func (v *validator) volumes(list *place, scope *podScope) {
	if len(scope.Volumes)+len(scope.claims) == 0 {
		return
	}
	scope.volumes = make(map[string]*corev1.VolumeSource, len(scope.Volumes)+len(scope.claims))
	claimed := set[string]{}
	for i := range scope.claims {
		name := scope.claims[i].Name
		claimed.add(name)
		scope.volumes[name] = &corev1.VolumeSource{
			PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: name},
		}
	}
	names := set[string]{}
	for i := range scope.Volumes {
		volume := &scope.Volumes[i]
		// A StatefulSet's claim replaces the volume of its name.
		if claimed.has(volume.Name) {
			continue
		}
		scope.volumes[volume.Name] = &volume.VolumeSource
		// A release without image volumes drops them unseen.
		if volume.Image == nil || v.minor >= imageVolumesSince {
			v.uniqueText(list.item(i).child("name"), volume.Name, dnsLabel, names)
			v.volumeSource(list.item(i), &volume.VolumeSource, scope)
		}
	}
}

const imageVolumesSince = 35

// volumeSource allows no source at all, which means emptyDir.
func (v *validator) volumeSource(volume *place, source *corev1.VolumeSource, scope *podScope) {
	v.atMostOne(volume, source)
	switch {
	case source.ConfigMap != nil:
		p := volume.child("configMap")
		v.require(p.child("name"), source.ConfigMap.Name != "")
		v.fileMode(p.child("defaultMode"), source.ConfigMap.DefaultMode)
		v.keysToPaths(p, source.ConfigMap.Items, nil)
	case source.Secret != nil:
		p := volume.child("secret")
		v.require(p.child("secretName"), source.Secret.SecretName != "")
		v.fileMode(p.child("defaultMode"), source.Secret.DefaultMode)
		v.keysToPaths(p, source.Secret.Items, nil)
	case source.EmptyDir != nil:
		if limit := source.EmptyDir.SizeLimit; limit != nil && limit.Sign() < 0 {
			v.invalid(volume.child("emptyDir").child("sizeLimit"), spelt(*limit), "may not be negative")
		}
	case source.HostPath != nil:
		v.hostPath(volume.child("hostPath"), source.HostPath)
	case source.PersistentVolumeClaim != nil:
		v.require(volume.child("persistentVolumeClaim").child("claimName"), source.PersistentVolumeClaim.ClaimName != "")
	case source.Projected != nil:
		v.projected(volume.child("projected"), source.Projected)
	case source.DownwardAPI != nil:
		v.fileMode(volume.child("downwardAPI").child("defaultMode"), source.DownwardAPI.DefaultMode)
		v.downwardFiles(volume.child("downwardAPI"), source.DownwardAPI.Items, nil)
	case source.NFS != nil:
		v.nfs(volume.child("nfs"), source.NFS)
	case source.CSI != nil:
		v.text(volume.child("csi").child("driver"), source.CSI.Driver, driverName)
		if secret := source.CSI.NodePublishSecretRef; secret != nil {
			v.text(volume.child("csi").child("nodePublishSecretRef").child("name"), secret.Name, dnsSubdomain)
		}
	case source.Ephemeral != nil:
		p := volume.child("ephemeral").child("volumeClaimTemplate")
		template := source.Ephemeral.VolumeClaimTemplate
		if v.require(p, template != nil) {
			v.labelsAndAnnotations(p.child("metadata"), template)
			rest := template.ObjectMeta
			rest.Labels = nil
			rest.Annotations = nil
			if !reflect.ValueOf(rest).IsZero() {
				v.invalid(p.child("metadata"), nil, "may have only labels and annotations")
			}
			v.claimSpec(p.child("spec"), &template.Spec)
		}
	case source.Image != nil:
		v.require(volume.child("image").child("reference"), source.Image.Reference != "" || !scope.bare)
		oneOfIfSet(v, volume.child("image").child("pullPolicy"), source.Image.PullPolicy, "Always", "IfNotPresent", "Never")
	default:
		v.vendorVolume(volume, source)
	}
}

// vendorVolume checks the required fields of the drivers that CSI has superseded.
func (v *validator) vendorVolume(p *place, source *corev1.VolumeSource) {
	switch {
	case source.GitRepo != nil:
		v.require(p.child("gitRepo").child("repository"), source.GitRepo.Repository != "")
		v.textIfSet(p.child("gitRepo").child("directory"), source.GitRepo.Directory, descendingPath)
	case source.AWSElasticBlockStore != nil:
		v.require(p.child("awsElasticBlockStore").child("volumeID"), source.AWSElasticBlockStore.VolumeID != "")
		between(v, p.child("awsElasticBlockStore").child("partition"), source.AWSElasticBlockStore.Partition, 0, 255)
	case source.GCEPersistentDisk != nil:
		v.require(p.child("gcePersistentDisk").child("pdName"), source.GCEPersistentDisk.PDName != "")
		between(v, p.child("gcePersistentDisk").child("partition"), source.GCEPersistentDisk.Partition, 0, 255)
	case source.AzureFile != nil:
		v.require(p.child("azureFile").child("secretName"), source.AzureFile.SecretName != "")
		v.require(p.child("azureFile").child("shareName"), source.AzureFile.ShareName != "")
	case source.AzureDisk != nil:
		v.require(p.child("azureDisk").child("diskName"), source.AzureDisk.DiskName != "")
		v.require(p.child("azureDisk").child("diskURI"), source.AzureDisk.DataDiskURI != "")
	case source.ISCSI != nil:
		v.require(p.child("iscsi").child("targetPortal"), source.ISCSI.TargetPortal != "")
		v.require(p.child("iscsi").child("iqn"), source.ISCSI.IQN != "")
		between(v, p.child("iscsi").child("lun"), source.ISCSI.Lun, 0, 255)
	case source.RBD != nil:
		v.require(p.child("rbd").child("monitors"), len(source.RBD.CephMonitors) > 0)
		v.require(p.child("rbd").child("image"), source.RBD.RBDImage != "")
	case source.CephFS != nil:
		v.require(p.child("cephfs").child("monitors"), len(source.CephFS.Monitors) > 0)
	case source.Glusterfs != nil:
		v.require(p.child("glusterfs").child("endpoints"), source.Glusterfs.EndpointsName != "")
		v.require(p.child("glusterfs").child("path"), source.Glusterfs.Path != "")
	case source.Cinder != nil:
		v.require(p.child("cinder").child("volumeID"), source.Cinder.VolumeID != "")
	case source.FlexVolume != nil:
		v.require(p.child("flexVolume").child("driver"), source.FlexVolume.Driver != "")
	case source.VsphereVolume != nil:
		v.require(p.child("vsphereVolume").child("volumePath"), source.VsphereVolume.VolumePath != "")
	case source.PortworxVolume != nil:
		v.require(p.child("portworxVolume").child("volumeID"), source.PortworxVolume.VolumeID != "")
	}
}

func driverName(value string) string {
	if complaint := caselessSubdomain(value); complaint != "" {
		return complaint
	}
	return longerThan(value, 63)
}

func (v *validator) hostPath(p *place, source *corev1.HostPathVolumeSource) {
	v.text(p.child("path"), source.Path, noBacksteps)
	oneOfIfSet(v, p.child("type"), valueOr(source.Type, ""),
		"Directory", "DirectoryOrCreate", "File", "FileOrCreate", "Socket", "CharDevice", "BlockDevice")
}

func (v *validator) nfs(p *place, source *corev1.NFSVolumeSource) {
	v.require(p.child("server"), source.Server != "")
	v.text(p.child("path"), source.Path, absolutePath)
}

func (v *validator) fileMode(p *place, mode *int32) {
	if mode != nil && (*mode < 0 || *mode > 0o777) {
		v.invalid(p, *mode, "must be between 0 and 0777; octal needs its leading zero")
	}
}

// filePath checks where a volume puts a file. Only a projected volume minds repeats, and passes taken.
func (v *validator) filePath(p *place, path string, taken set[string]) {
	if v.text(p, path, projectedPath) && taken != nil && !taken.add(path) {
		v.duplicate(p, path)
	}
}

func (v *validator) keysToPaths(source *place, items []corev1.KeyToPath, taken set[string]) {
	for i, item := range items {
		p := source.child("items").item(i)
		v.require(p.child("key"), item.Key != "")
		v.filePath(p.child("path"), item.Path, taken)
		v.fileMode(p.child("mode"), item.Mode)
	}
}

func (v *validator) downwardFiles(source *place, files []corev1.DownwardAPIVolumeFile, taken set[string]) {
	for i, file := range files {
		p := source.child("items").item(i)
		v.filePath(p.child("path"), file.Path, taken)
		v.fileMode(p.child("mode"), file.Mode)
		if (file.FieldRef == nil) == (file.ResourceFieldRef == nil) {
			v.invalid(p, nil, "needs exactly one of fieldRef and resourceFieldRef").restsOn("fieldRef", "resourceFieldRef")
		}
		v.fieldReference(p.child("fieldRef"), file.FieldRef, "metadata.name", "metadata.namespace", "metadata.uid",
			"metadata.labels", "metadata.annotations")
		if ref := file.ResourceFieldRef; ref != nil {
			v.require(p.child("resourceFieldRef").child("containerName"), ref.ContainerName != "")
			v.resourceReference(p.child("resourceFieldRef"), ref)
		}
	}
}

func (v *validator) projected(volume *place, projected *corev1.ProjectedVolumeSource) {
	v.fileMode(volume.child("defaultMode"), projected.DefaultMode)
	taken := set[string]{}
	for i := range projected.Sources {
		p := volume.child("sources").item(i)
		source := &projected.Sources[i]
		const certificatesSince = 37
		if (source.ClusterTrustBundle != nil || source.PodCertificate != nil) && v.minor < certificatesSince {
			source = source.DeepCopy()
			source.ClusterTrustBundle = nil
			source.PodCertificate = nil
		}
		v.atMostOne(p, source)
		switch {
		case source.ConfigMap != nil:
			v.require(p.child("configMap").child("name"), source.ConfigMap.Name != "")
			v.keysToPaths(p.child("configMap"), source.ConfigMap.Items, taken)
		case source.Secret != nil:
			v.require(p.child("secret").child("name"), source.Secret.Name != "")
			v.keysToPaths(p.child("secret"), source.Secret.Items, taken)
		case source.DownwardAPI != nil:
			v.downwardFiles(p.child("downwardAPI"), source.DownwardAPI.Items, taken)
		case source.ServiceAccountToken != nil:
			p := p.child("serviceAccountToken")
			v.filePath(p.child("path"), source.ServiceAccountToken.Path, nil)
			betweenIfSet(v, p.child("expirationSeconds"), source.ServiceAccountToken.ExpirationSeconds, 600, 1<<32)
		}
	}
}

// notFound reports a reference to a name that no item of the lists has.
func (v *validator) notFound(p *place, name string, lists ...string) {
	problem := v.report(field.ErrorTypeNotFound, p, name, "must be the name of one of the "+alternatives(lists))
	problem.restsOn(lists...)
	problem.restsOn("name")
}

// volumeReference returns the volume of that name, or nil.
func (v *validator) volumeReference(p *place, name string, scope *podScope) *corev1.VolumeSource {
	source := scope.volumes[name]
	switch {
	case source != nil:
	case scope.statefulSet:
		v.notFound(p, name, "volumes", "volumeClaimTemplates")
	default:
		v.notFound(p, name, "volumes")
	}
	return source
}

func (v *validator) mounts(owner *place, container *corev1.Container, scope *podScope) {
	paths := set[string]{}
	mounted := set[string]{}
	for i := range container.VolumeMounts {
		p := owner.child("volumeMounts").item(i)
		mount := &container.VolumeMounts[i]
		if source := scope.volumes[mount.Name]; source != nil && source.Image != nil && v.minor < imageVolumesSince {
			continue
		}
		if v.require(p.child("name"), mount.Name != "") {
			v.volumeReference(p.child("name"), mount.Name, scope)
		}
		if len(container.VolumeDevices) > 0 {
			mounted.add(mount.Name)
		}
		v.uniqueText(p.child("mountPath"), mount.MountPath, anyText, paths)
		v.textIfSet(p.child("subPath"), mount.SubPath, descendingPath)
		v.textIfSet(p.child("subPathExpr"), mount.SubPathExpr, descendingPath)
		v.forbid(p.child("subPathExpr"), mount.SubPath != "" && mount.SubPathExpr != "", "together with subPath").
			restsOn("subPath")
		v.mountModes(p, mount, container.SecurityContext)
	}
	for i, device := range container.VolumeDevices {
		p := owner.child("volumeDevices").item(i)
		v.uniqueText(p.child("devicePath"), device.DevicePath, noBacksteps, paths)
		if !v.require(p.child("name"), device.Name != "") {
			continue
		}
		switch source := v.volumeReference(p.child("name"), device.Name, scope); {
		case source != nil && source.PersistentVolumeClaim == nil && source.Ephemeral == nil:
			v.invalid(p.child("name"), device.Name, "must be one of the volumes that are a persistentVolumeClaim or ephemeral").
				restsOn("volumes")
		case !mounted.add(device.Name):
			v.invalid(p.child("name"), device.Name, "must be unique among volumeMounts and volumeDevices").
				restsOn("volumeMounts", "volumeDevices")
		}
	}
}

func (v *validator) mountModes(p *place, mount *corev1.VolumeMount, security *corev1.SecurityContext) {
	propagation := valueOr(mount.MountPropagation, corev1.MountPropagationNone)
	oneOf(v, p.child("mountPropagation"), propagation, "None", "HostToContainer", "Bidirectional")
	if propagation == corev1.MountPropagationBidirectional && (security == nil || !isTrue(security.Privileged)) {
		v.invalid(p.child("mountPropagation"), string(propagation), "needs a container whose securityContext is privileged").
			restsOn("securityContext", "privileged")
	}
	const recursiveSince = 31
	recursive := valueOr(mount.RecursiveReadOnly, corev1.RecursiveReadOnlyDisabled)
	if v.minor < recursiveSince || recursive == corev1.RecursiveReadOnlyDisabled {
		return
	}
	if oneOf(v, p.child("recursiveReadOnly"), recursive, "Disabled", "IfPossible", "Enabled") {
		v.forbid(p.child("recursiveReadOnly"), !mount.ReadOnly, "unless readOnly is true").restsOn("readOnly")
		v.forbid(p.child("recursiveReadOnly"), propagation != corev1.MountPropagationNone, "unless mountPropagation is None").
			restsOn("mountPropagation")
	}
}
