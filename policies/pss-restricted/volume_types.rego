# METADATA
# title: Volume type outside the restricted set
# description: Volume types such as nfs or iscsi let a pod reach storage that no administrator has granted to it.
# custom:
#   id: pss-restricted/volume-types
#   severity: warning
#   strict_severity: error
#   profiles: [default, strict]
#   kinds: [pod]
#   help: mount it through a PersistentVolumeClaim
#   bad: |
#     volumes:
#     - name: data
#       nfs: {server: files.example.com, path: /data}
#   good: |
#     volumes:
#     - name: data
#       persistentVolumeClaim: {claimName: data}
package trellis.rules.pss_restricted.volume_types

import data.trellis.pod
import data.trellis.pss

# A volume without a source is an emptyDir, a misspelt source is an unknown field, and hostPath has a baseline rule.
_forbidden := {
	"awsElasticBlockStore", "azureDisk", "azureFile", "cephfs", "cinder", "fc", "flexVolume", "flocker",
	"gcePersistentDisk", "gitRepo", "glusterfs", "iscsi", "nfs", "photonPersistentDisk", "portworxVolume",
	"quobyte", "rbd", "scaleIO", "storageos", "vsphereVolume",
}

findings contains pss.at(pod.self, ["volumes", index, source], text) if {
	some index, volume in pod.spec.volumes
	some source, _ in volume
	source in _forbidden
	text := sprintf("has the %s volume %q", [source, object.get(volume, "name", "")])
}
