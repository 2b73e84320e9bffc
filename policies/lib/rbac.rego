# METADATA
# description: Matches RBAC rules as the API server's authorizer does.
package trellis.rbac

# METADATA
# scope: document
# description: A list of an RBAC rule has the value, or the wildcard.
covers(values, value) if value in values

covers(values, _) if "*" in values

# METADATA
# description: The rule allows one of the verbs.
allows(rule, verbs) if {
	some verb in verbs
	covers(rule.verbs, verb)
}

# METADATA
# description: The object is in the RBAC API group, and not a custom resource with the same kind.
built_in if startswith(input.object.apiVersion, "rbac.authorization.k8s.io/")
