apiVersion: v1
data:
  schedulerconfiguration.yaml: |
    apiVersion: scheduler.config.gardener.cloud/v1alpha1
    kind: SchedulerConfiguration
    clientConnection:
      kubeconfig: /var/run/secrets/gardener.cloud/shoot/generic-kubeconfig/kubeconfig
    leaderElection:
      leaderElect: true
      resourceNamespace: kube-system
immutable: true
kind: ConfigMap
metadata:
  labels:
    resources.gardener.cloud/garbage-collectable-reference: "true"
  name: gardener-scheduler-config-2c050b90
  namespace: garden
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    reference.resources.gardener.cloud/configmap-6dc27ec6: gardener-scheduler-config-2c050b90
    reference.resources.gardener.cloud/secret-867d23cd: generic-token-kubeconfig
    reference.resources.gardener.cloud/secret-de131197: shoot-access-gardener-scheduler
  labels:
    app: gardener
    high-availability-config.resources.gardener.cloud/type: controller
    role: scheduler
  name: gardener-scheduler
  namespace: garden
spec:
  replicas: 1
  revisionHistoryLimit: 2
  selector:
    matchLabels:
      app: gardener
      role: scheduler
  strategy: {}
  template:
    metadata:
      annotations:
        reference.resources.gardener.cloud/configmap-6dc27ec6: gardener-scheduler-config-2c050b90
        reference.resources.gardener.cloud/secret-867d23cd: generic-token-kubeconfig
        reference.resources.gardener.cloud/secret-de131197: shoot-access-gardener-scheduler
      labels:
        app: gardener
        networking.gardener.cloud/to-dns: allowed
        networking.resources.gardener.cloud/to-virtual-garden-kube-apiserver-tcp-443: allowed
        role: scheduler
    spec:
      automountServiceAccountToken: false
      containers:
      - args:
        - --config=/etc/gardener-scheduler/config/schedulerconfiguration.yaml
        image: registry.example/gardener/scheduler:v1.149.3
        imagePullPolicy: IfNotPresent
        livenessProbe:
          httpGet:
            path: /healthz
            port: 10251
            scheme: HTTP
          initialDelaySeconds: 15
          timeoutSeconds: 5
        name: gardener-scheduler
        readinessProbe:
          httpGet:
            path: /readyz
            port: 10251
            scheme: HTTP
          initialDelaySeconds: 10
          timeoutSeconds: 5
        resources:
          requests:
            cpu: 50m
            memory: 50Mi
        securityContext:
          allowPrivilegeEscalation: false
        volumeMounts:
        - mountPath: /etc/gardener-scheduler/config
          name: gardener-scheduler-config
        - mountPath: /var/run/secrets/gardener.cloud/shoot/generic-kubeconfig
          name: kubeconfig
          readOnly: true
      priorityClassName: gardener-garden-system-200
      securityContext:
        fsGroup: 65532
        runAsGroup: 65532
        runAsNonRoot: true
        runAsUser: 65532
      volumes:
      - configMap:
          name: gardener-scheduler-config-2c050b90
        name: gardener-scheduler-config
      - name: kubeconfig
        projected:
          defaultMode: 420
          sources:
          - secret:
              items:
              - key: kubeconfig
                path: kubeconfig
              name: generic-token-kubeconfig
              optional: false
          - secret:
              items:
              - key: token
                path: token
              name: shoot-access-gardener-scheduler
              optional: false
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: gardener-scheduler
  namespace: garden
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app: gardener
      role: scheduler
  unhealthyPodEvictionPolicy: AlwaysAllow
