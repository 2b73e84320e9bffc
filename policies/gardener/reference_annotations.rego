# METADATA
# title: Collectable object used without its annotation
# description: >-
#   Gardener's garbage collector deletes a labelled ConfigMap or Secret that no reference annotation names, even
#   while it is mounted.
# custom:
#   id: gardener/reference-annotations
#   severity: error
#   profiles: [gardener]
#   kinds: [pod]
#   help: add the reference annotation to the workload and its pod template
#   fix: >-
#     Safe: adds the annotation in both places.
#   bad: |
#     spec:
#       template:
#         spec:
#           volumes:
#           - name: kubeconfig
#             secret: {secretName: generic-token-kubeconfig}
#     ---
#     apiVersion: v1
#     kind: Secret
#     metadata:
#       name: generic-token-kubeconfig
#       labels:
#         resources.gardener.cloud/garbage-collectable-reference: "true"
#   good: |
#     metadata:
#       annotations:
#         reference.resources.gardener.cloud/secret-867d23cd: generic-token-kubeconfig
#     spec:
#       template:
#         spec:
#           volumes:
#           - name: kubeconfig
#             secret: {secretName: generic-token-kubeconfig}
#     ---
#     apiVersion: v1
#     kind: Secret
#     metadata:
#       name: generic-token-kubeconfig
#       labels:
#         resources.gardener.cloud/garbage-collectable-reference: "true"
package trellis.rules.gardener.reference_annotations

import data.trellis.pod
import data.trellis.result

findings contains result.fixed(result.at(result.self, used.path, text), "safe", edits) if {
	some used in input.pod.collectable
	not _referenced(used)
	text := sprintf("uses %s %q without the annotation %s, so it will be deleted", [used.kind, used.name, used.annotation])
	edits := [result.write(result.self, array.concat(path, ["annotations", used.annotation]), used.name) |
		some path in _metadata_paths
	]
}

# For a Pod the two are one.
_metadata_paths contains ["metadata"]

_metadata_paths contains pod.metadata.path

# The collector reads workloads and pods, and goes by an annotation's kind and value, not by its hash.
_referenced(used) if {
	some holder in [input.object, pod.template]
	some key, name in holder.metadata.annotations
	name == used.name
	startswith(key, sprintf("reference.resources.gardener.cloud/%s-", [lower(used.kind)]))
}
