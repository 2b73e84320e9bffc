# METADATA
# title: Object in the default namespace
# description: >-
#   Policies, quotas and roles go by namespace, and default is shared by all that names none. An object without a
#   namespace is left alone, since it gets one when it is applied.
# custom:
#   id: opinion/default-namespace
#   severity: warning
#   profiles: [none]
#   kinds: [pod, Service]
#   help: give the application a namespace of its own
#   bad: |
#     metadata: {namespace: default}
#   good: |
#     metadata: {namespace: shop}
package trellis.rules.opinion.default_namespace

import data.trellis.result

findings contains result.at(result.self, ["metadata", "namespace"], "is in the default namespace") if {
	input.object.metadata.namespace == "default"
}
