# METADATA
# title: Webhook that can lock itself out
# description: >-
#   The webhook refuses new pods while it is down, its own among them. Once they are all gone, as after a node failure
#   or in a new cluster, none can be created until someone deletes the webhook.
# custom:
#   id: ha/webhook-deadlock
#   severity: warning
#   strict_severity: error
#   kinds: [MutatingWebhookConfiguration, ValidatingWebhookConfiguration]
#   help: leave out its own namespace with a namespaceSelector, or its own pods with an objectSelector
#   bad: |
#     apiVersion: admissionregistration.k8s.io/v1
#     kind: ValidatingWebhookConfiguration
#     metadata: {name: web}
#     webhooks:
#     - name: web.shop.example
#       admissionReviewVersions: [v1]
#       sideEffects: None
#       clientConfig:
#         service: {name: web, namespace: shop}
#       rules:
#       - {apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}
#     ---
#     apiVersion: v1
#     kind: Service
#     metadata: {name: web}
#     spec:
#       selector: {app: web}
#       ports: [{port: 443}]
#   good: |
#     apiVersion: admissionregistration.k8s.io/v1
#     kind: ValidatingWebhookConfiguration
#     metadata: {name: web}
#     webhooks:
#     - name: web.shop.example
#       admissionReviewVersions: [v1]
#       sideEffects: None
#       clientConfig:
#         service: {name: web, namespace: shop}
#       rules:
#       - {apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}
#       namespaceSelector:
#         matchExpressions:
#         - {key: kubernetes.io/metadata.name, operator: NotIn, values: [shop]}
#     ---
#     apiVersion: v1
#     kind: Service
#     metadata: {name: web}
#     spec:
#       selector: {app: web}
#       ports: [{port: 443}]
package trellis.rules.ha.webhook_deadlock

import data.trellis.result

findings contains result.at(result.self, ["webhooks", own.index, "failurePolicy"], text) if {
	some own in input.intercepted
	object.get(input.object.webhooks[own.index], "failurePolicy", "Fail") == "Fail"
	text := sprintf("fails closed and intercepts the pods of %s, which serve it", [own.workload])
}
