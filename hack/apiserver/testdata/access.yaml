apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels: {team: shop}
spec:
  finalizers: [kubernetes]
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: storefront
  namespace: shop
automountServiceAccountToken: false
imagePullSecrets: [{name: pull}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: shop:reader
  namespace: shop
rules:
- {apiGroups: [""], resources: [configmaps], resourceNames: [settings], verbs: [get, watch]}
- {apiGroups: [apps], resources: [deployments/scale], verbs: [update]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: scraper
rules:
- {nonResourceURLs: [/metrics], verbs: [get]}
- {apiGroups: [""], resources: [nodes], verbs: [list]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: monitoring
aggregationRule:
  clusterRoleSelectors:
  - matchLabels: {example.com/aggregate-to-monitoring: "true"}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: reader
  namespace: shop
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: shop:reader}
subjects:
- {kind: ServiceAccount, name: storefront}
- {kind: User, name: ada@example.com, apiGroup: rbac.authorization.k8s.io}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: scraper
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: scraper}
subjects:
- {kind: ServiceAccount, name: agent, namespace: monitoring}
- {kind: Group, name: operators}
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata:
  name: leader
spec: {holderIdentity: one, leaseDurationSeconds: 15, renewTime: "2025-01-31T12:00:00.000000Z"}
