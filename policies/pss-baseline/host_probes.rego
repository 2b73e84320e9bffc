# METADATA
# title: Probe or hook aimed at another host
# description: >-
#   The kubelet sends a probe from the node, so a probe with its own host reaches whatever the node can. The
#   standard forbids it from Kubernetes 1.34.
# custom:
#   id: pss-baseline/host-probes
#   severity: error
#   kinds: [pod]
#   help: remove host, so that the pod's own address is used
#   bad: |
#     containers:
#     - name: app
#       livenessProbe:
#         httpGet: {host: db.example.com, port: 8080}
#   good: |
#     containers:
#     - name: app
#       livenessProbe:
#         httpGet: {port: 8080}
package trellis.rules.pss_baseline.host_probes

import data.trellis.pod
import data.trellis.pss

findings contains pss.at(handler.container, array.concat(handler.path, ["host"]), text) if {
	input.settings.kubernetes_minor >= 34
	some handler in pod.network_handlers
	handler.spec.host != ""
	text := sprintf("aims its %s at another host", [handler.name])
}
