# METADATA
# title: Writable root file system
# description: With a writable root file system, an intruder can change the programs in the container and bring more.
# custom:
#   id: security/writable-root
#   severity: warning
#   profiles: [strict]
#   kinds: [pod]
#   help: >-
#     set securityContext.readOnlyRootFilesystem: true, and mount an emptyDir where the program writes
#   bad: |
#     containers:
#     - name: app
#       securityContext:
#         readOnlyRootFilesystem: false
#   good: |
#     containers:
#     - name: app
#       securityContext:
#         readOnlyRootFilesystem: true
package trellis.rules.security.writable_root

import data.trellis.pod
import data.trellis.result

_path := ["securityContext", "readOnlyRootFilesystem"]

findings contains result.at(container, _path, "can write to its root file system") if {
	not pod.windows
	some container in pod.containers
	object.get(container.spec, _path, pod.complete == false) != true
}
