# METADATA
# description: Compares how a workload's pods are spread with what Gardener's HA rules ask for.
package trellis.spread

import data.trellis.pod
import data.trellis.result

# METADATA
# description: The topology key of nodes.
host := "kubernetes.io/hostname"

# METADATA
# description: The topology key of zones.
zone := "topology.kubernetes.io/zone"

# METADATA
# description: Some constraint or anti-affinity term on the key selects the workload's own pods.
present(key) if {
	some actual in input.scale.spreads
	actual.key == key
}

# METADATA
# scope: document
# description: The pods are spread at least as strictly as the wanted constraint says.
meets(wanted) if {
	wanted.whenUnsatisfiable == "ScheduleAnyway"
	present(wanted.topologyKey)
}

meets(wanted) if {
	some actual in input.scale.spreads
	actual.key == wanted.topologyKey
	actual.hard
	_skew_fits(actual, wanted)
}

_skew_fits(actual, _) if actual.key == host

_skew_fits(actual, wanted) if actual.max_skew <= wanted.maxSkew

_written(key) := [index |
	some index, constraint in pod.spec.topologySpreadConstraints
	constraint.topologyKey == key
]

# METADATA
# description: The path of the first constraint on the key, or else of the list.
path(key) := array.flatten([pod.self.path, "topologySpreadConstraints", array.slice(_written(key), 0, 1)])

# METADATA
# description: The edits that add the wanted constraint, or tighten the only one on its key.
edits(wanted) := [] if {
	wanted.whenUnsatisfiable == "DoNotSchedule"
	_confined(wanted.topologyKey)
} else := [result.add(pod.self, ["topologySpreadConstraints"], wanted)] if {
	_written(wanted.topologyKey) == []
	count(wanted.labelSelector) > 0
	input.scale.selector_matches
} else := [result.write(result.self, array.concat(path(wanted.topologyKey), [field]), wanted[field]) |
	some field in ["maxSkew", "whenUnsatisfiable"]
] if {
	[index] := _written(wanted.topologyKey)
	pod.spec.topologySpreadConstraints[index].labelSelector == wanted.labelSelector
	input.scale.selector_matches
} else := []

# Pods that are held to some of the domains could not all be scheduled under a hard spread.
_confined(key) if pod.spec.nodeSelector[key]

_confined(key) if {
	some term in pod.spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms
	some expression in term.matchExpressions
	expression.key == key
	not _allows_all_zones(expression)
}

_allows_all_zones(expression) if {
	expression.operator == "In"
	every declared in input.scale.zones {
		declared in expression.values
	}
}
