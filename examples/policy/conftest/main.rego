# METADATA
# description: A conftest policy, which trellis runs unchanged. Its input is the object as written.
package main

# METADATA
# description: Deployments say which application they are.
deny contains message if {
	input.kind == "Deployment"
	not input.metadata.labels["app.kubernetes.io/name"]
	message := sprintf("%s has no app.kubernetes.io/name label", [input.metadata.name])
}

# METADATA
# description: Load balancers cost money.
warn contains message if {
	input.kind == "Service"
	input.spec.type == "LoadBalancer"
	message := sprintf("%s is a LoadBalancer", [input.metadata.name])
}
