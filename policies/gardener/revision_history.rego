# METADATA
# title: Long revision history
# description: >-
#   Each old revision is an object in etcd, and keeps its ConfigMaps and Secrets from being collected. The default
#   is 10.
# custom:
#   id: gardener/revision-history
#   severity: warning
#   profiles: [gardener]
#   kinds: [Deployment, DaemonSet]
#   help: >-
#     set revisionHistoryLimit: 2
#   fix: >-
#     Safe: sets it to 2.
#   bad: |
#     spec:
#       replicas: 2
#   good: |
#     spec:
#       replicas: 2
#       revisionHistoryLimit: 2
package trellis.rules.gardener.revision_history

import data.trellis.result

_path := ["spec", "revisionHistoryLimit"]

findings contains result.fixed(finding, "safe", [result.write(result.self, _path, 2)]) if {
	input.pod
	limit := object.get(input.object, _path, 10)
	is_number(limit)
	limit > 2
	finding := result.at(result.self, _path, sprintf("keeps %v old revisions", [limit]))
}
