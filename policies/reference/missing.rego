# METADATA
# title: Name of an object that is not there
# description: >-
#   A pod does not start, a route answers with errors or a binding grants nothing. Much is made outside a repository, so
#   this takes a near miss: a slip in the name, the same name in another namespace or of another kind, or a generated
#   name. The strict profile reports any name that nothing in the scope has or makes.
# custom:
#   id: reference/missing
#   severity: warning
#   help: correct the name or the namespace, or add the object
#   bad: |
#     serviceAccountName: wbe
#     ---
#     apiVersion: v1
#     kind: ServiceAccount
#     metadata: {name: web}
#   good: |
#     serviceAccountName: web
#     ---
#     apiVersion: v1
#     kind: ServiceAccount
#     metadata: {name: web}
package trellis.rules.reference.missing

import data.trellis.result

findings contains result.at(result.self, missing.path, result.hinted(text, missing, "near_miss")) if {
	some missing in input.references.missing
	_is_telling(missing)
	text := sprintf("names the %s %q, which is not here", [missing.kind, missing.name])
}

findings contains result.at(result.self, ["spec", "selector"], text) if {
	text := sprintf("selects no Service; %s", [input.monitor.near_miss])
}

_is_telling(missing) if missing.near_miss

_is_telling(missing) if {
	missing.absent
	input.settings.profile == "strict"
}
