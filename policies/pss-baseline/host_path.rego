# METADATA
# title: hostPath volume
# description: >-
#   A hostPath volume opens the node's files to the pod, the kubelet's credentials and the runtime's socket among
#   them.
# custom:
#   id: pss-baseline/host-path
#   severity: error
#   kinds: [pod]
#   help: use an emptyDir, a ConfigMap or a PersistentVolumeClaim
#   bad: |
#     volumes:
#     - name: data
#       hostPath: {path: /var/lib/data}
#   good: |
#     volumes:
#     - name: data
#       emptyDir: {}
package trellis.rules.pss_baseline.host_path

import data.trellis.pod
import data.trellis.pss

findings contains pss.at(pod.self, ["volumes", index, "hostPath"], text) if {
	some index, volume in pod.spec.volumes
	volume.hostPath
	text := sprintf("has the hostPath volume %q", [object.get(volume, "name", "")])
}
