package update

import (
	"strings"

	"github.com/distribution/reference"

	"github.com/trellis/trellis/internal/core/tree"
)

func (f fields) podDefaults(typeName string) {
	switch typeName {
	case "Pod":
		f.open("spec").barePodDefaults()
	case "PodSpec":
		if f.Get("serviceAccountName") == nil {
			f.set("serviceAccountName", f.Get("serviceAccount"))
		}
		// The old name is only another spelling. The server writes both, which would show each change twice.
		f.remove("serviceAccount")
		f.fill("dnsPolicy", text("ClusterFirst"))
		f.fill("restartPolicy", text("Always"))
		f.fill("schedulerName", text("default-scheduler"))
		f.fill("securityContext", emptyMap())
		f.fill("terminationGracePeriodSeconds", number(30))
	case "Container", "EphemeralContainer":
		f.fill("imagePullPolicy", pullPolicy(f.Get("image")))
		f.fill("terminationMessagePath", text("/dev/termination-log"))
		f.fill("terminationMessagePolicy", text("File"))
	case "ContainerPort":
		f.fill("protocol", text("TCP"))
	case "Probe":
		f.fill("timeoutSeconds", number(1))
		f.fill("periodSeconds", number(10))
		f.fill("successThreshold", number(1))
		f.fill("failureThreshold", number(3))
	case "HTTPGetAction":
		f.fill("path", text("/"))
		f.fill("scheme", text("HTTP"))
	case "GRPCAction":
		f.fill("service", text(""))
	case "ObjectFieldSelector":
		f.fill("apiVersion", text("v1"))
	case "FileKeySelector":
		f.fill("optional", boolean(false))
	}
}

// barePodDefaults are those that a template does not get.
func (f fields) barePodDefaults() {
	f.fill("enableServiceLinks", boolean(true))
	for _, container := range append(f.items("containers"), f.items("initContainers")...) {
		container.open("resources").fillFrom("requests", "limits")
		for _, port := range container.items("ports") {
			if given, _ := port.Get("hostPort").Int(); given == 0 && f.Get("hostNetwork").True() {
				port.set("hostPort", port.Get("containerPort"))
			}
		}
	}
}

// pullPolicy returns nil when a placeholder may stand for the tag.
func pullPolicy(image *tree.Node) *tree.Node {
	name, digest, _ := strings.Cut(image.Str(), "@")
	_, tag, _ := strings.Cut(name[strings.LastIndex(name, "/")+1:], ":")
	switch {
	case isUnknown(image) && (tag == "" || !strings.ContainsAny(tag[:1], "v0123456789")) && tag != "latest":
		return nil
	case tag == "latest", tag == "" && digest == "":
		if _, err := reference.ParseNormalizedNamed(image.Str()); err != nil && !isUnknown(image) {
			return text("IfNotPresent")
		}
		return text("Always")
	default:
		return text("IfNotPresent")
	}
}

func (f fields) volumeDefaults(typeName string) {
	switch typeName {
	case "Volume":
		if len(f.Without("name").Children) == 0 {
			f.set("emptyDir", emptyMap())
		}
	case "SecretVolumeSource", "ConfigMapVolumeSource", "DownwardAPIVolumeSource", "ProjectedVolumeSource":
		f.fill("defaultMode", number(0o644))
	case "ServiceAccountTokenProjection":
		f.fill("expirationSeconds", number(3600))
	case "HostPathVolumeSource":
		f.fill("type", text(""))
	case "ImageVolumeSource":
		f.fill("pullPolicy", pullPolicy(f.Get("reference")))
	case "ISCSIVolumeSource", "ISCSIPersistentVolumeSource":
		f.fill("iscsiInterface", text("default"))
	case "RBDVolumeSource", "RBDPersistentVolumeSource":
		f.fill("pool", text("rbd"))
		f.fill("user", text("admin"))
		f.fill("keyring", text("/etc/ceph/keyring"))
	case "ScaleIOVolumeSource", "ScaleIOPersistentVolumeSource":
		f.fill("storageMode", text("ThinProvisioned"))
		f.fill("fsType", text("xfs"))
	case "AzureDiskVolumeSource":
		f.fill("cachingMode", text("ReadWrite"))
		f.fill("fsType", text("ext4"))
		f.fill("readOnly", boolean(false))
		f.fill("kind", text("Shared"))
	case "PersistentVolumeSpec":
		f.fill("persistentVolumeReclaimPolicy", text("Retain"))
		fallthrough
	case "PersistentVolumeClaimSpec":
		f.fill("volumeMode", text("Filesystem"))
	case "PersistentVolumeClaim":
		// The templates in a StatefulSet have lost their kind by now, and keep their source as it is written.
		if f.Get("kind") != nil {
			f.open("spec").mirrorDataSource()
		}
	}
}

func (f fields) mirrorDataSource() {
	source := f.Get("dataSource")
	group, kind := source.Get("apiGroup").Str(), source.Get("kind").Str()
	isSupported := group == "" && kind == "PersistentVolumeClaim" ||
		group == "snapshot.storage.k8s.io" && kind == "VolumeSnapshot"
	switch newer := f.Get("dataSourceRef"); {
	case newer.IsSet():
		if newer.Get("namespace").Str() == "" {
			f.fill("dataSource", newer)
		}
	case isSupported:
		f.set("dataSourceRef", source)
	}
}
