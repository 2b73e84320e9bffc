# METADATA
# title: Bundle without its Secret
# description: When one of its Secrets is missing, nothing of a ManagedResource is applied.
# custom:
#   id: gardener/bundle-secret
#   severity: warning
#   profiles: [gardener]
#   kinds: [ManagedResource]
#   help: add the Secret to the same namespace, or correct the name
#   bad: |
#     apiVersion: resources.gardener.cloud/v1alpha1
#     kind: ManagedResource
#     metadata: {name: web}
#     spec:
#       secretRefs:
#       - name: managedresource-web
#   good: |
#     apiVersion: resources.gardener.cloud/v1alpha1
#     kind: ManagedResource
#     metadata: {name: web}
#     spec:
#       secretRefs:
#       - name: managedresource-web
#     ---
#     apiVersion: v1
#     kind: Secret
#     metadata: {name: managedresource-web}
package trellis.rules.gardener.bundle_secret

import data.trellis.result

findings contains result.at(result.self, ["spec", "secretRefs", index, "name"], text) if {
	some index, secret in input.object.spec.secretRefs
	secret.name in input.missing_secrets
	text := sprintf("names the Secret %q, which is not here", [secret.name])
}
