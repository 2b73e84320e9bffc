# METADATA
# description: What follows from how the object is applied.
package trellis.apply

# METADATA
# description: The finding about a repeated key, as an error if the object is applied on the server's side.
refused(finding) := object.union(finding, {"message": message, "severity": "error"}) if {
	message := sprintf("%s, which the server-side apply of %s refuses", [finding.message, input.apply.server_side])
} else := finding
