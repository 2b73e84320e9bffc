# 1.34: metadata.name
apiVersion: v1
kind: ConfigMap
metadata: {}
---
# 1.34: valid
apiVersion: v1
kind: ConfigMap
metadata: {generateName: settings-}
---
# 1.34: metadata.generateName
apiVersion: v1
kind: ConfigMap
metadata: {generateName: Settings-}
---
# 1.34: valid
apiVersion: v1
kind: LimitRange
metadata: {}
---
# 1.34: metadata.name metadata.namespace
apiVersion: v1
kind: ConfigMap
metadata: {name: Odd_Name, namespace: a.b}
---
# 1.34: metadata.annotations metadata.labels metadata.labels
apiVersion: v1
kind: ConfigMap
metadata: {name: labels, labels: {a/b/c: x, note: two words}, annotations: {Example.com/Fine: "", "no spaces": ""}}
---
# 1.34: metadata.finalizers[0]
apiVersion: v1
kind: ConfigMap
metadata: {name: finalizer, finalizers: [plain]}
---
# 1.34: valid
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: Any_Name, finalizers: [plain]}
---
# 1.34: metadata.ownerReferences[0].uid
apiVersion: v1
kind: ConfigMap
metadata: {name: owner, ownerReferences: [{apiVersion: v1, kind: Pod, name: a}]}
---
# 1.34: metadata.name
apiVersion: v1
kind: Namespace
metadata: {name: a.b}
---
# 1.34: valid
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: "system:Reader", namespace: Ignored}
---
# 1.34: metadata.name
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: a/b}
