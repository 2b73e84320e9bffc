apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: buckets.storage.example.com
spec:
  group: storage.example.com
  scope: Namespaced
  names: {plural: buckets, singular: bucket, kind: Bucket, shortNames: [bk], categories: [storage]}
  conversion: {strategy: None}
  versions:
  - name: v1
    served: true
    storage: true
    subresources:
      status: {}
    additionalPrinterColumns:
    - {name: Size, type: integer, jsonPath: .spec.size}
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            required: [size]
            properties:
              size: {type: integer, minimum: 1}
              regions:
                type: array
                items: {type: string}
---
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata:
  name: v1beta1.metrics.example.com
spec:
  group: metrics.example.com
  version: v1beta1
  groupPriorityMinimum: 100
  versionPriority: 100
  insecureSkipTLSVerify: true
  service: {name: metrics, namespace: monitoring, port: 443}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: buckets
webhooks:
- name: check.storage.example.com
  admissionReviewVersions: [v1]
  sideEffects: None
  failurePolicy: Fail
  timeoutSeconds: 5
  namespaceSelector:
    matchLabels: {team: shop}
  clientConfig:
    service: {name: buckets, namespace: storage, path: /check, port: 9443}
  rules:
  - {operations: [CREATE, UPDATE], apiGroups: [storage.example.com], apiVersions: [v1], resources: [buckets], scope: Namespaced}
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata:
  name: buckets
webhooks:
- name: default.storage.example.com
  admissionReviewVersions: [v1, v1beta1]
  sideEffects: NoneOnDryRun
  matchPolicy: Exact
  reinvocationPolicy: IfNeeded
  clientConfig: {url: "https://buckets.example.com/default"}
  rules:
  - {operations: ["*"], apiGroups: [storage.example.com], apiVersions: ["*"], resources: [buckets, buckets/status]}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: small-buckets
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
    - {operations: [CREATE], apiGroups: [storage.example.com], apiVersions: [v1], resources: [buckets]}
  validations:
  - {expression: object.spec.size < 100, reason: Invalid}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: small-buckets
spec:
  policyName: small-buckets
  validationActions: [Deny, Audit]
