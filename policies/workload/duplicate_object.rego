# METADATA
# title: Object defined twice
# description: >-
#   When one file or rendering defines an object twice, the later definition replaces the earlier, or the install
#   fails.
# custom:
#   id: workload/duplicate-object
#   severity: warning
#   help: remove or rename one of them
#   bad: |
#     apiVersion: v1
#     kind: ConfigMap
#     metadata: {name: web}
#     ---
#     apiVersion: v1
#     kind: ConfigMap
#     metadata: {name: web}
#   good: |
#     apiVersion: v1
#     kind: ConfigMap
#     metadata: {name: web}
#     ---
#     apiVersion: v1
#     kind: ConfigMap
#     metadata: {name: web-extra}
package trellis.rules.workload.duplicate_object

import data.trellis.result

findings contains result.at(result.self, ["metadata", "name"], "is defined a second time") if input.repeated
