# METADATA
# title: Too large for a client-side apply
# description: >-
#   `kubectl apply`, and Argo CD by default, keep a copy of the object in an annotation, and the API server takes at
#   most 256 KiB of annotations. Helm, Flux and Gardener's resource manager keep no such copy. It is a note for a
#   CRD that no known tool applies, since projects with such CRDs nearly always apply them on the server's side.
# custom:
#   id: workload/too-large
#   severity: warning
#   help: >-
#     use kubectl apply --server-side, or give Argo CD the sync option ServerSideApply=true, which the annotation
#     argocd.argoproj.io/sync-options sets for one object
#   bad: |
#     apiVersion: v1
#     kind: ConfigMap
#     metadata: {name: dashboards}
#     data:
#       shop.json: (300 KiB of text)
#   good: |
#     apiVersion: v1
#     kind: ConfigMap
#     metadata:
#       name: dashboards
#       annotations: {argocd.argoproj.io/sync-options: ServerSideApply=true}
#     data:
#       shop.json: (300 KiB of text)
package trellis.rules.workload.too_large

import data.trellis.result

findings contains _weighed(result.at(result.self, [], text)) if {
	text := sprintf(
		"needs %d KiB of annotations when %s applies it on the client's side, and 256 are allowed",
		[ceil(input.apply.annotation_bytes / 1024), input.apply.client_side],
	)
}

_weighed(finding) := object.union(finding, {"severity": "note"}) if {
	input.object.kind == "CustomResourceDefinition"
	input.apply.client_side == "kubectl"
} else := finding
