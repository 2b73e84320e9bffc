# METADATA
# description: Inputs for the tests of rules, each a small change to one minimal workload.
package trellis.fixture

# METADATA
# description: A Pod whose spec has the fields.
pod(fields) := {
	"object": {
		"kind": "Pod",
		"metadata": {"name": "web"},
		"spec": object.union({"containers": [{"name": "app"}]}, fields),
	},
	"pod": {"account": "default", "long_running": true, "path": []},
	"settings": {"kubernetes_minor": 37},
}

# METADATA
# description: A Pod whose container has the fields.
container(fields) := pod({"containers": [object.union({"name": "app"}, fields)]})

# METADATA
# description: A Pod whose container has the securityContext.
context(fields) := container({"securityContext": fields})

# METADATA
# description: A Deployment of two replicas whose scale has the facts.
scaled(facts) := object.union(pod({}), {
	"object": {"kind": "Deployment"},
	"scale": object.union({"ceiling": 2, "floor": 2, "replicas": 2, "selector_matches": true}, facts),
})

# METADATA
# description: An object of the kind with the fields.
of_kind(kind, fields) := {"object": object.union({"kind": kind, "metadata": {"name": "web"}}, fields)}

# METADATA
# description: An RBAC object of the kind with the fields.
rbac(kind, fields) := of_kind(kind, object.union({"apiVersion": "rbac.authorization.k8s.io/v1"}, fields))

# METADATA
# description: The input with a value at a path.
having(given, path, value) := object.union(given, json.unmarshal(sprintf("%s%s%s", [
	concat("", [sprintf("{%q:", [key]) | some key in path]),
	json.marshal(value),
	concat("", ["}" | some _ in path]),
])))

# METADATA
# description: The paths of the findings, with dots between their steps.
paths(findings) := sort([concat(".", [sprintf("%v", [step]) | some step in found.path]) | some found in findings])

# METADATA
# description: The values that the findings' edits write.
written(findings) := [edit.value | some found in findings; some edit in found.edits]
