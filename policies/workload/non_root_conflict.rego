# METADATA
# title: Container that must not be root, and is
# description: >-
#   The kubelet refuses to start a container that has runAsNonRoot and runs as user 0. Each of the two may come from
#   the pod, as when an init container asks for root in a pod that forbids it.
# custom:
#   id: workload/non-root-conflict
#   severity: error
#   kinds: [pod]
#   help: give the container another runAsUser, or set its own runAsNonRoot to false
#   bad: |
#     securityContext: {runAsNonRoot: true}
#     containers:
#     - name: app
#       securityContext: {runAsUser: 0}
#   good: |
#     securityContext: {runAsNonRoot: true}
#     containers:
#     - name: app
#       securityContext: {runAsUser: 1000}
package trellis.rules.workload.non_root_conflict

import data.trellis.pod
import data.trellis.result

findings contains result.at(container, ["securityContext", "runAsUser"], _text) if {
	not pod.windows
	not pod.spec.nodeSelector["kubernetes.io/os"] == "windows"
	some container in pod.complete_containers
	pod.effective(container, "runAsUser") == 0
	pod.effective(container, "runAsNonRoot") == true
}

_text := "cannot start, because it runs as user 0 and runAsNonRoot holds for it"
