apiVersion: apps/v1
kind: Deployment
metadata:
  name: storefront
  namespace: shop
  labels: {app.kubernetes.io/name: storefront, tier: web}
  annotations: {example.com/owner: Web team}
  finalizers: [example.com/cleanup]
spec:
  replicas: 3
  minReadySeconds: 5
  revisionHistoryLimit: 2
  progressDeadlineSeconds: 300
  strategy:
    type: RollingUpdate
    rollingUpdate: {maxSurge: 25%, maxUnavailable: 0}
  selector:
    matchLabels: {app: storefront}
    matchExpressions:
    - {key: tier, operator: In, values: [web, edge]}
  template:
    metadata:
      labels: {app: storefront, tier: web}
      annotations: {prometheus.io/scrape: "true", controller.kubernetes.io/pod-deletion-cost: "10"}
    spec:
      serviceAccountName: storefront
      automountServiceAccountToken: false
      priorityClassName: shop-high
      terminationGracePeriodSeconds: 45
      imagePullSecrets: [{name: pull}]
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        runAsGroup: 1000
        fsGroup: 2000
        fsGroupChangePolicy: OnRootMismatch
        supplementalGroups: [3000]
        seccompProfile: {type: RuntimeDefault}
        sysctls:
        - {name: net.ipv4.tcp_keepalive_time, value: "600"}
      initContainers:
      - name: prepare
        image: registry.example/prepare:2.0
        command: [sh, -c, cp /defaults/* /cache]
        volumeMounts:
        - {name: cache, mountPath: /cache}
      - name: proxy
        image: registry.example/proxy:1.9
        restartPolicy: Always
        ports:
        - {name: admin, containerPort: 9901}
        startupProbe:
          tcpSocket: {port: admin}
          failureThreshold: 30
      containers:
      - name: web
        image: registry.example/storefront:1.4.2
        imagePullPolicy: IfNotPresent
        args: [--port=8080]
        terminationMessagePolicy: FallbackToLogsOnError
        ports:
        - {name: http, containerPort: 8080, protocol: TCP}
        - {name: metrics, containerPort: 9090}
        env:
        - {name: LOG_LEVEL, value: info}
        - name: POD_IP
          valueFrom:
            fieldRef: {apiVersion: v1, fieldPath: status.podIP}
        - name: APP
          valueFrom:
            fieldRef: {fieldPath: "metadata.labels['app']"}
        - name: MEMORY
          valueFrom:
            resourceFieldRef: {resource: limits.memory, divisor: 1Mi}
        - name: THREADS
          valueFrom:
            resourceFieldRef: {containerName: web, resource: requests.cpu, divisor: "1"}
        - name: THEME
          valueFrom:
            configMapKeyRef: {name: settings, key: theme, optional: true}
        - name: TOKEN
          valueFrom:
            secretKeyRef: {name: credentials, key: token}
        envFrom:
        - configMapRef: {name: settings}
          prefix: SHOP_
        - secretRef: {name: credentials}
        resources:
          requests: {cpu: 250m, memory: 256Mi, ephemeral-storage: 1Gi}
          limits: {cpu: "1", memory: 512Mi}
        resizePolicy:
        - {resourceName: memory, restartPolicy: RestartContainer}
        readinessProbe:
          httpGet:
            path: /ready
            port: http
            scheme: HTTP
            httpHeaders: [{name: X-Probe, value: ready}]
          periodSeconds: 5
          successThreshold: 2
        livenessProbe:
          grpc: {port: 9000}
          initialDelaySeconds: 10
          timeoutSeconds: 2
          successThreshold: 1
          terminationGracePeriodSeconds: 20
        lifecycle:
          postStart:
            exec: {command: [/bin/warm]}
          preStop:
            sleep: {seconds: 10}
        securityContext:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
          capabilities: {drop: [ALL], add: [NET_BIND_SERVICE]}
          appArmorProfile: {type: RuntimeDefault}
        volumeMounts:
        - {name: cache, mountPath: /cache}
        - {name: settings, mountPath: /etc/shop/app.conf, subPath: app.conf, readOnly: true}
        - {name: tls, mountPath: /etc/tls}
        - {name: access, mountPath: /var/run/access}
      volumes:
      - name: cache
        emptyDir: {medium: Memory, sizeLimit: 64Mi}
      - name: settings
        configMap:
          name: settings
          defaultMode: 0644
          items:
          - {key: app.conf, path: app.conf, mode: 0400}
      - name: tls
        secret: {secretName: storefront-tls, defaultMode: 0440, optional: false}
      - name: access
        projected:
          defaultMode: 0444
          sources:
          - serviceAccountToken: {path: token, audience: shop, expirationSeconds: 3600}
          - configMap:
              name: root-ca
              items: [{key: ca.crt, path: ca.crt}]
          - secret:
              name: credentials
              items: [{key: token, path: api/token}]
          - downwardAPI:
              items:
              - path: namespace
                fieldRef: {fieldPath: metadata.namespace}
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
            - matchExpressions:
              - {key: topology.kubernetes.io/zone, operator: In, values: [a, b]}
              - {key: example.com/cores, operator: Gt, values: ["4"]}
              matchFields:
              - {key: metadata.name, operator: NotIn, values: [node-1]}
          preferredDuringSchedulingIgnoredDuringExecution:
          - weight: 10
            preference:
              matchExpressions:
              - {key: example.com/spot, operator: DoesNotExist}
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - weight: 100
            podAffinityTerm:
              topologyKey: kubernetes.io/hostname
              labelSelector:
                matchLabels: {app: storefront}
              matchLabelKeys: [pod-template-hash]
        podAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
          - topologyKey: topology.kubernetes.io/zone
            namespaces: [shop]
            labelSelector:
              matchExpressions:
              - {key: cache, operator: Exists}
      topologySpreadConstraints:
      - maxSkew: 1
        minDomains: 2
        topologyKey: topology.kubernetes.io/zone
        whenUnsatisfiable: DoNotSchedule
        nodeTaintsPolicy: Honor
        nodeAffinityPolicy: Ignore
        matchLabelKeys: [pod-template-hash]
        labelSelector:
          matchLabels: {app: storefront}
      - maxSkew: 2
        topologyKey: kubernetes.io/hostname
        whenUnsatisfiable: ScheduleAnyway
      tolerations:
      - {key: dedicated, operator: Equal, value: shop, effect: NoSchedule}
      - {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 60}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: reports
spec:
  strategy: {type: Recreate}
  selector:
    matchLabels: {app: reports}
  template:
    metadata:
      labels: {app: reports}
    spec:
      os: {name: windows}
      nodeSelector: {kubernetes.io/os: windows}
      securityContext:
        windowsOptions: {runAsUserName: ContainerUser, gmsaCredentialSpecName: reports}
      containers:
      - name: main
        image: registry.example/reports:3
        securityContext: {runAsNonRoot: true}
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: worker-5d9
  ownerReferences:
  - {apiVersion: apps/v1, kind: Deployment, name: worker, uid: 0b1c2d3e-0000-4000-8000-000000000001, controller: true}
spec:
  replicas: 2
  selector:
    matchLabels: {app: worker}
  template:
    metadata:
      labels: {app: worker}
    spec:
      restartPolicy: Always
      containers:
      - {name: worker, image: registry.example/worker:1}
---
apiVersion: v1
kind: ReplicationController
metadata:
  name: legacy
spec:
  replicas: 1
  selector: {app: legacy}
  template:
    metadata:
      labels: {app: legacy}
    spec:
      serviceAccount: legacy
      containers:
      - {name: legacy, image: registry.example/legacy:1}
