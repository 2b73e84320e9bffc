# 1.34: aggregationRule.clusterRoleSelectors rules[0].apiGroups rules[0].verbs rules[1].nonResourceURLs
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: rules}
rules: [{resources: [pods]}, {verbs: [get], nonResourceURLs: [/a], resources: [pods]}]
aggregationRule: {}
---
# 1.34: roleRef.apiGroup subjects[0].kind subjects[1].name
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: subjects}
roleRef: {kind: Role, name: a, apiGroup: rbac}
subjects: [{kind: user, name: a}, {kind: Group}]
---
# 1.34: data[tls.key] stringData[a:b]
apiVersion: v1
kind: Secret
metadata: {name: tls}
type: kubernetes.io/tls
stringData: {tls.crt: "", "a:b": ""}
---
# 1.34: stringData[.dockerconfigjson]
apiVersion: v1
kind: Secret
metadata: {name: docker}
type: kubernetes.io/dockerconfigjson
stringData: {.dockerconfigjson: "[]"}
---
# 1.34: metadata.annotations[kubernetes.io/service-account.name]
apiVersion: v1
kind: Secret
metadata: {name: token}
type: kubernetes.io/service-account-token
---
# 1.34: spec.accessModes spec.dataSourceRef.kind spec.resources[storage]
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: claim}
spec:
  accessModes: [ReadWriteOncePod, ReadWriteOnce]
  resources: {requests: {storage: 0}}
  dataSourceRef: {kind: VolumeSnapshot, name: a}
---
# 1.34: spec.capacity spec.nodeAffinity
apiVersion: v1
kind: PersistentVolume
metadata: {name: local}
spec: {accessModes: [ReadWriteOnce], local: {path: /a}}
---
# 1.34: provisioner reclaimPolicy
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: class}
reclaimPolicy: Recycle
---
# 1.34: spec.volumeLifecycleModes[0]
apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata: {name: driver}
spec: {volumeLifecycleModes: [Inline]}
---
# 1.34: spec.hard[deployments] spec.hard[pods]
apiVersion: v1
kind: ResourceQuota
metadata: {name: names}
spec: {hard: {deployments: 1, pods: 500m, requests.example.com/gpu: 500m}}
---
# 1.34: spec.scopes[1] spec.scopes[1]
apiVersion: v1
kind: ResourceQuota
metadata: {name: scopes}
spec: {hard: {cpu: 1}, scopes: [NotBestEffort, BestEffort]}
---
# 1.34: spec.limits[0].min[cpu] spec.limits[1].default
apiVersion: v1
kind: LimitRange
metadata: {name: order}
spec: {limits: [{type: Container, min: {cpu: 2}, max: {cpu: 1}}, {type: Pod, default: {cpu: 1}}]}
---
# 1.34: metadata.name
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: system-mine}
value: 1
---
# 1.34: value
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: high}
value: 1000000001
---
# 1.34: handler
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: {name: runtime}
handler: Run_C
---
# 1.34: webhooks[0].admissionReviewVersions webhooks[0].clientConfig.url webhooks[0].name webhooks[0].rules[0].operations webhooks[0].sideEffects webhooks[0].timeoutSeconds
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: hook}
webhooks:
- name: example.com
  timeoutSeconds: 31
  clientConfig: {url: "http://example.com"}
  rules: [{operations: ["*", CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
---
# 1.34: spec.matchConstraints spec.validations
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: policy}
spec: {}
---
# 1.34: spec.validationActions
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: binding}
spec: {policyName: a, validationActions: [Deny, Warn]}
---
# 1.34: metadata.name spec.conversion.webhook.clientConfig spec.scope spec.versions spec.versions[0].schema.openAPIV3Schema
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: bucket.example.com}
spec:
  group: example.com
  scope: namespaced
  names: {plural: buckets, kind: Bucket}
  conversion: {strategy: Webhook}
  versions: [{name: v1, served: true}]
---
# 1.34: metadata.name spec.groupPriorityMinimum
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: {name: metrics}
spec: {group: example.com, version: v1, versionPriority: 1}
