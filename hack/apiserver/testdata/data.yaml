apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  creationTimestamp: "2025-01-31T12:00:00Z"
immutable: true
data: {theme: dark, app.conf: "workers = 4\n"}
binaryData: {logo.png: iVBORw0KGgo=}
---
apiVersion: v1
kind: Secret
metadata:
  name: credentials
type: Opaque
data: {token: ZXhhbXBsZQ==}
stringData: {user: example}
---
apiVersion: v1
kind: Secret
metadata:
  name: storefront-tls
type: kubernetes.io/tls
data: {tls.crt: ZXhhbXBsZQ==, tls.key: ZXhhbXBsZQ==}
---
apiVersion: v1
kind: Secret
metadata:
  name: pull
type: kubernetes.io/dockerconfigjson
stringData: {.dockerconfigjson: '{"auths": {}}'}
---
apiVersion: v1
kind: Secret
metadata:
  name: login
type: kubernetes.io/basic-auth
stringData: {username: example}
---
apiVersion: v1
kind: Secret
metadata:
  name: deploy-key
type: kubernetes.io/ssh-auth
stringData: {ssh-privatekey: example}
---
apiVersion: v1
kind: Secret
metadata:
  name: storefront-token
  annotations: {kubernetes.io/service-account.name: storefront}
type: kubernetes.io/service-account-token
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: journal
spec:
  accessModes: [ReadWriteOnce, ReadOnlyMany]
  volumeMode: Block
  storageClassName: fast
  selector:
    matchLabels: {disk: ssd}
  dataSource: {apiGroup: snapshot.storage.k8s.io, kind: VolumeSnapshot, name: nightly}
  resources:
    requests: {storage: 5Gi}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: copy
spec:
  accessModes: [ReadWriteMany]
  dataSourceRef: {kind: PersistentVolumeClaim, name: journal}
  resources:
    requests: {storage: 5Gi}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: disk-1
spec:
  capacity: {storage: 100Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Delete
  storageClassName: local
  local: {path: /mnt/disk-1}
  nodeAffinity:
    required:
      nodeSelectorTerms:
      - matchExpressions:
        - {key: kubernetes.io/hostname, operator: In, values: [node-1]}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: share
spec:
  capacity: {storage: 1Ti}
  accessModes: [ReadWriteMany]
  volumeMode: Filesystem
  csi: {driver: files.csi.example.com, volumeHandle: share-1}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  name: fast
provisioner: disks.csi.example.com
parameters: {type: ssd}
reclaimPolicy: Retain
volumeBindingMode: WaitForFirstConsumer
allowVolumeExpansion: true
allowedTopologies:
- matchLabelExpressions:
  - {key: topology.kubernetes.io/zone, values: [a, b]}
---
apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata:
  name: disks.csi.example.com
spec:
  attachRequired: true
  fsGroupPolicy: File
  volumeLifecycleModes: [Persistent]
  tokenRequests: [{audience: disks, expirationSeconds: 3600}]
