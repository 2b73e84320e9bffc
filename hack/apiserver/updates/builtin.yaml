apiVersion: batch/v1
kind: Job
metadata: {name: suspended}
spec:
  suspend: true
  template:
    metadata: {labels: {app: report}, annotations: {note: first}}
    spec:
      restartPolicy: Never
      serviceAccountName: reporter
      nodeSelector: {disk: ssd}
      tolerations: [{key: batch, operator: Exists}]
      schedulingGates: [{name: example.com/quota}]
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In, values: [a, b]}]}]
      containers: [{name: main, image: "report:1", resources: {limits: {memory: 1Gi}}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: elastic}
spec:
  completionMode: Indexed
  completions: 2
  parallelism: 2
  manualSelector: true
  selector: {matchLabels: {app: shards}}
  template:
    metadata: {labels: {app: shards, tier: batch}}
    spec: {restartPolicy: OnFailure, containers: [{name: main, image: shards}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: queue}
spec:
  parallelism: 3
  template:
    spec: {restartPolicy: Never, containers: [{name: main, image: "worker:2"}]}
---
apiVersion: v1
kind: Pod
metadata: {name: gated}
spec:
  activeDeadlineSeconds: 100
  schedulingGates: [{name: example.com/quota}, {name: example.com/image}]
  nodeSelector: {disk: ssd}
  tolerations: [{key: batch, operator: Exists, effect: NoExecute, tolerationSeconds: 10}]
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In, values: [a, b]}]}]
  containers: [{name: main, image: "app:1", resources: {limits: {cpu: 500m}}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: expressions}
spec:
  strategy: {type: RollingUpdate}
  selector:
    matchLabels: {app: web, tier: front}
    matchExpressions: [{key: track, operator: NotIn, values: [canary, old]}]
  template:
    metadata: {labels: {app: web, tier: front}}
    spec: {containers: [{name: web, image: "web:1"}]}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: on-delete}
spec:
  updateStrategy: {type: OnDelete}
  selector: {matchLabels: {app: agent, tier: node}}
  template:
    metadata: {labels: {app: agent, tier: node}}
    spec: {containers: [{name: agent, image: "agent:1"}]}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: plain}
spec:
  serviceName: plain
  selector: {matchLabels: {app: db, tier: data}}
  template:
    metadata: {labels: {app: db, tier: data}}
    spec: {containers: [{name: db, image: "db:1"}]}
  volumeClaimTemplates:
    - apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {name: data, labels: {app: db}}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
---
apiVersion: apps/v1
kind: ControllerRevision
metadata: {name: first}
revision: 1
data: {spec: {size: 1}}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: sealed}
immutable: true
data: {mode: fast, empty: ""}
binaryData: {logo: AAEC}
---
apiVersion: v1
kind: Secret
metadata: {name: sealed}
immutable: true
data: {user: YWRtaW4=}
stringData: {word: example}
---
apiVersion: v1
kind: Service
metadata: {name: pinned}
spec:
  type: LoadBalancer
  clusterIP: 10.96.7.7
  ipFamilies: [IPv4]
  loadBalancerClass: example.com/metal
  externalTrafficPolicy: Local
  healthCheckNodePort: 30777
  selector: {app: web}
  ports: [{name: http, port: 80, nodePort: 30778}]
---
apiVersion: v1
kind: Service
metadata: {name: headless}
spec: {clusterIP: None, selector: {app: db}, ports: [{port: 5432}]}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: annotated
  annotations: {volume.beta.kubernetes.io/storage-class: fast}
spec:
  accessModes: [ReadWriteOnce]
  volumeName: disk
  dataSource: {kind: PersistentVolumeClaim, name: origin}
  resources: {requests: {storage: 2Gi}}
---
apiVersion: v1
kind: Node
metadata: {name: worker}
spec: {podCIDR: 10.1.0.0/24, providerID: "metal://rack/1", unschedulable: true}
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttributesClass
metadata: {name: gold}
driverName: disk.example.com
parameters: {iops: "500", tier: gold}
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttachment
metadata: {name: disk}
spec: {attacher: disk.example.com, nodeName: worker, source: {persistentVolumeName: disk}}
---
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata: {name: worker}
spec:
  drivers: [{name: disk.example.com, nodeID: one, topologyKeys: [example.com/zone], allocatable: {count: 8}}]
---
apiVersion: storage.k8s.io/v1
kind: CSIStorageCapacity
metadata: {name: zone-a}
storageClassName: fast
capacity: 100Gi
nodeTopology: {matchLabels: {zone: a}}
---
apiVersion: networking.k8s.io/v1
kind: ServiceCIDR
metadata: {name: more}
spec: {cidrs: [10.200.0.0/24]}
---
apiVersion: networking.k8s.io/v1
kind: IPAddress
metadata: {name: 10.201.0.1}
spec: {parentRef: {group: example.com, resource: gateways, namespace: edge, name: main}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: gpu}
spec:
  metadata: {labels: {app: trainer}}
  spec:
    devices:
      requests: [{name: gpu, exactly: {deviceClassName: gpu.example.com}}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: gpu}
spec:
  devices:
    requests: [{name: gpu, firstAvailable: [{name: big, deviceClassName: gpu.example.com, count: 2}]}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: worker}
spec:
  driver: gpu.example.com
  nodeName: worker
  pool: {name: worker, generation: 1, resourceSliceCount: 1}
  devices: [{name: first}]
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: PriorityLevelConfiguration
metadata: {name: reports}
spec: {type: Limited, limited: {limitResponse: {type: Queue, queuing: {}}}}
