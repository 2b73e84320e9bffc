apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: storefront
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app: storefront}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: db
spec:
  minAvailable: 50%
  selector:
    matchExpressions:
    - {key: app, operator: In, values: [db]}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: storefront
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: storefront}
  minReplicas: 2
  maxReplicas: 10
  metrics:
  - type: Resource
    resource:
      name: cpu
      target: {type: Utilization, averageUtilization: 70}
  - type: ContainerResource
    containerResource:
      name: memory
      container: web
      target: {type: AverageValue, averageValue: 400Mi}
  - type: Pods
    pods:
      metric: {name: requests_per_second}
      target: {type: AverageValue, averageValue: "100"}
  - type: Object
    object:
      describedObject: {apiVersion: networking.k8s.io/v1, kind: Ingress, name: storefront}
      metric: {name: hits}
      target: {type: Value, value: 2k}
  - type: External
    external:
      metric:
        name: queue_length
        selector:
          matchLabels: {queue: orders}
      target: {type: Value, value: "30"}
  behavior:
    scaleUp:
      selectPolicy: Max
      policies:
      - {type: Percent, value: 100, periodSeconds: 60}
    scaleDown:
      stabilizationWindowSeconds: 300
      policies:
      - {type: Pods, value: 1, periodSeconds: 120}
---
apiVersion: autoscaling/v1
kind: HorizontalPodAutoscaler
metadata:
  name: legacy
spec:
  scaleTargetRef: {apiVersion: v1, kind: ReplicationController, name: legacy}
  maxReplicas: 4
  targetCPUUtilizationPercentage: 80
---
apiVersion: v1
kind: ResourceQuota
metadata:
  name: shop
spec:
  hard: {requests.cpu: "20", limits.memory: 64Gi, requests.storage: 1Ti, services: "10", count/deployments.apps: "30", requests.example.com/gpu: "4"}
---
apiVersion: v1
kind: ResourceQuota
metadata:
  name: batch
spec:
  hard: {pods: "50", cpu: "10"}
  scopes: [Terminating, NotBestEffort]
  scopeSelector:
    matchExpressions:
    - {scopeName: PriorityClass, operator: In, values: [batch]}
---
apiVersion: v1
kind: LimitRange
metadata:
  name: shop
spec:
  limits:
  - type: Container
    min: {cpu: 10m}
    defaultRequest: {cpu: 100m, memory: 128Mi}
    default: {cpu: 500m, memory: 256Mi}
    max: {cpu: "2", memory: 4Gi}
    maxLimitRequestRatio: {cpu: "10"}
  - type: Pod
    max: {memory: 8Gi}
  - type: PersistentVolumeClaim
    max: {storage: 100Gi}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: shop-high
value: 100000
preemptionPolicy: PreemptLowerPriority
description: Serves customers.
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata:
  name: sandbox
handler: runsc
overhead:
  podFixed: {memory: 64Mi}
scheduling:
  nodeSelector: {sandbox: "true"}
