# METADATA
# title: Single replica
# description: >-
#   With one replica, every node failure, drain and crash is an outage. Zero replicas is taken to be deliberate.
#   Under an autoscaler its minimum counts, and the finding is on the autoscaler.
# custom:
#   id: ha/replicas
#   severity: warning
#   strict_severity: error
#   kinds: [Deployment, StatefulSet, Rollout, HorizontalPodAutoscaler, ScaledObject]
#   help: run at least 2 replicas
#   fix: >-
#     Unsafe: sets the replicas, or the autoscaler's minimum, to 2. Not beside a ReadWriteOnce claim or Recreate.
#   bad: |
#     spec:
#       replicas: 1
#   good: |
#     spec:
#       replicas: 2
package trellis.rules.ha.replicas

import data.trellis.gardener
import data.trellis.result

findings contains result.fixed(_advised(finding), "unsafe", _edits) if {
	input.scale.floor == 1
	not input.scale.autoscaler
	not input.scale.gardener_replicas == 1
	not _deliberate
	not input.denial
	finding := result.at(result.self, ["spec", "replicas"], "runs one replica")
}

findings contains result.fixed(result.at(result.self, ["spec", field], text), "unsafe", edits) if {
	input.autoscaler.target.floor == 1
	not input.autoscaler.target.gardener_replicas == 1
	field := _floor_fields[input.object.kind]
	text := sprintf("can scale %s down to one replica", [input.autoscaler.target.name])
	edits := [result.write(result.self, ["spec", field], 2) |
		input.autoscaler.ceiling >= 2
		not input.autoscaler.target.single_writer
	]
}

_floor_fields := {"HorizontalPodAutoscaler": "minReplicas", "Rollout": "replicas", "ScaledObject": "minReplicaCount"}

_advised(finding) := object.union(finding, {"help": _single_writer_help}) if input.pod.single_writer_claims

else := finding

_single_writer_help := "its claim allows only one writer: accept that with an exception, or give each pod its own"

_deliberate if {
	input.scale.webhook
	gardener.observability
}

_edits := [result.write(result.self, ["spec", "replicas"], 2) | not _must_be_alone]

_must_be_alone if input.pod.single_writer_claims

# Whoever stops the old pod before starting the new one does not want two.
_must_be_alone if input.object.spec.strategy.type == "Recreate"
