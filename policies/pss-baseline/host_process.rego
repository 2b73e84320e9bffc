# METADATA
# title: Windows host process
# description: >-
#   A HostProcess container runs directly on the Windows node, with its file system, network and privileges.
# custom:
#   id: pss-baseline/host-process
#   severity: error
#   kinds: [pod]
#   help: remove hostProcess, or run the pod in a namespace that enforces the privileged level
#   bad: |
#     hostNetwork: true
#     securityContext:
#       windowsOptions: {hostProcess: true}
#   good: |
#     securityContext:
#       windowsOptions: {runAsUserName: ContainerUser}
package trellis.rules.pss_baseline.host_process

import data.trellis.pod
import data.trellis.pss

findings contains pss.at(subject, ["securityContext", "windowsOptions", "hostProcess"], "runs as a host process") if {
	some subject in pod.subjects
	subject.spec.securityContext.windowsOptions.hostProcess == true
}
