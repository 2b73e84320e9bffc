apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: db
  namespace: shop
spec:
  serviceName: db
  replicas: 3
  podManagementPolicy: Parallel
  ordinals: {start: 1}
  updateStrategy:
    type: RollingUpdate
    rollingUpdate: {partition: 0}
  persistentVolumeClaimRetentionPolicy: {whenDeleted: Retain, whenScaled: Delete}
  selector:
    matchLabels: {app: db}
  template:
    metadata:
      labels: {app: db}
    spec:
      containers:
      - name: db
        image: registry.example/db:16
        ports:
        - {name: sql, containerPort: 5432}
        readinessProbe:
          exec: {command: [ready]}
        resources:
          requests: {memory: 1Gi, hugepages-2Mi: 64Mi}
          limits: {memory: 2Gi, hugepages-2Mi: 64Mi}
        volumeMounts:
        - {name: data, mountPath: /var/lib/db, subPathExpr: $(POD_NAME)}
        volumeDevices:
        - {name: journal, devicePath: /dev/journal}
      volumes:
      - name: journal
        persistentVolumeClaim: {claimName: journal}
  volumeClaimTemplates:
  - metadata: {name: data}
    spec:
      accessModes: [ReadWriteOnce]
      storageClassName: fast
      resources:
        requests: {storage: 10Gi}
---
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: agent
  namespace: monitoring
spec:
  revisionHistoryLimit: 2
  updateStrategy:
    type: RollingUpdate
    rollingUpdate: {maxUnavailable: 10%, maxSurge: 0}
  selector:
    matchLabels: {app: agent}
  template:
    metadata:
      labels: {app: agent}
      annotations: {container.apparmor.security.beta.kubernetes.io/agent: unconfined}
    spec:
      hostNetwork: true
      hostPID: true
      dnsPolicy: ClusterFirstWithHostNet
      os: {name: linux}
      tolerations: [{operator: Exists}]
      containers:
      - name: agent
        image: registry.example/agent:0.9
        ports:
        - {name: metrics, containerPort: 9100, hostPort: 9100}
        - {name: stats, containerPort: 8125, protocol: UDP}
        livenessProbe:
          httpGet: {host: 127.0.0.1, port: 9100}
        securityContext:
          privileged: true
          runAsUser: 0
          seLinuxOptions: {type: spc_t}
          seccompProfile: {type: Localhost, localhostProfile: profiles/agent.json}
        volumeMounts:
        - {name: root, mountPath: /host, mountPropagation: Bidirectional}
        - {name: logs, mountPath: /logs, readOnly: true, recursiveReadOnly: IfPossible}
      volumes:
      - name: root
        hostPath: {path: /, type: Directory}
      - name: logs
        hostPath: {path: /var/log}
---
apiVersion: v1
kind: Pod
metadata:
  generateName: trainer-
spec:
  restartPolicy: Never
  activeDeadlineSeconds: 3600
  hostname: trainer
  subdomain: training
  shareProcessNamespace: true
  runtimeClassName: sandbox
  schedulerName: batch
  preemptionPolicy: Never
  schedulingGates: [{name: example.com/quota}]
  readinessGates: [{conditionType: example.com/registered}]
  hostAliases:
  - {ip: 192.0.2.7, hostnames: [models.example]}
  dnsPolicy: None
  dnsConfig:
    nameservers: [192.0.2.53]
    searches: [svc.cluster.local]
    options: [{name: ndots, value: "2"}]
  containers:
  - name: trainer
    image: registry.example/trainer:5
    ports:
    - {containerPort: 6006, hostPort: 16006}
    resources:
      requests: {cpu: 2, example.com/gpu: 1}
      limits: {example.com/gpu: 1}
    lifecycle:
      preStop:
        httpGet: {path: /save, port: 6006}
    volumeMounts:
    - {name: scratch, mountPath: /scratch}
    - {name: models, mountPath: /models}
  - name: uploader
    image: registry.example/uploader:1
    securityContext:
      appArmorProfile: {type: Localhost, localhostProfile: uploader}
  volumes:
  - name: scratch
    ephemeral:
      volumeClaimTemplate:
        metadata:
          labels: {use: scratch}
        spec:
          accessModes: [ReadWriteOncePod]
          resources:
            requests: {storage: 50Gi}
  - name: models
    nfs: {server: files.example, path: /models}
  - name: keys
    csi:
      driver: keys.csi.example.com
      nodePublishSecretRef: {name: keys}
  - name: info
    downwardAPI:
      items:
      - path: labels
        fieldRef: {fieldPath: metadata.labels}
      - path: cpu
        resourceFieldRef: {containerName: trainer, resource: requests.cpu, divisor: 1m}
---
apiVersion: v1
kind: Pod
metadata:
  name: sandboxed
spec:
  hostUsers: false
  nodeName: node-1
  resources:
    requests: {cpu: 500m, memory: 256Mi}
    limits: {memory: 1Gi}
  resourceClaims:
  - {name: gpu, resourceClaimTemplateName: one-gpu}
  securityContext: {supplementalGroupsPolicy: Strict, seLinuxChangePolicy: Recursive}
  containers:
  - name: main
    image: registry.example/builder:1
    securityContext: {procMount: Unmasked}
    resources:
      requests: {cpu: 100m}
      limits: {memory: 128Mi}
      claims: [{name: gpu}]
---
apiVersion: v1
kind: PodTemplate
metadata:
  name: host-tool
template:
  spec:
    hostNetwork: true
    securityContext:
      windowsOptions: {hostProcess: true}
    containers:
    - {name: tool, image: registry.example/tool:1}
