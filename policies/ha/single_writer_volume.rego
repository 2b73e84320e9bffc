# METADATA
# title: Replicas share a ReadWriteOnce claim
# description: Only one node can mount the volume, so the replicas either crowd onto that node or never start.
# custom:
#   id: ha/single-writer-volume
#   severity: warning
#   strict_severity: error
#   kinds: [Deployment, StatefulSet, Rollout]
#   help: use a StatefulSet with volumeClaimTemplates, or a ReadWriteMany claim
#   bad: |
#     volumes:
#     - name: data
#       persistentVolumeClaim: {claimName: data}
#     ---
#     apiVersion: v1
#     kind: PersistentVolumeClaim
#     metadata: {name: data}
#     spec:
#       accessModes: [ReadWriteOnce]
#       resources:
#         requests: {storage: 1Gi}
#   good: |
#     volumes:
#     - name: data
#       persistentVolumeClaim: {claimName: data}
#     ---
#     apiVersion: v1
#     kind: PersistentVolumeClaim
#     metadata: {name: data}
#     spec:
#       accessModes: [ReadWriteMany]
#       resources:
#         requests: {storage: 1Gi}
package trellis.rules.ha.single_writer_volume

import data.trellis.pod
import data.trellis.result

findings contains result.at(pod.self, ["volumes", index, "persistentVolumeClaim", "claimName"], text) if {
	input.scale.ceiling >= 2
	some index, volume in pod.spec.volumes
	claim := volume.persistentVolumeClaim.claimName
	claim in input.pod.single_writer_claims
	text := sprintf("shares the claim %q, which only one node can mount, with the other replicas", [claim])
}
