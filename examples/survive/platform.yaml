apiVersion: apps/v1
kind: Deployment
metadata:
  name: cache
  namespace: platform
spec:
  replicas: 2
  selector:
    matchLabels: {app: cache}
  template:
    metadata:
      labels: {app: cache}
    spec:
      nodeSelector: {topology.kubernetes.io/zone: a}
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
          - topologyKey: kubernetes.io/hostname
            labelSelector:
              matchLabels: {app: cache}
      containers:
      - name: cache
        image: docker.example/cache:1.4.2
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: cache
  namespace: platform
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: cache}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: ingress
  namespace: platform
spec:
  replicas: 3
  selector:
    matchLabels: {app: ingress}
  template:
    metadata:
      labels: {app: ingress}
    spec:
      topologySpreadConstraints:
      - topologyKey: topology.kubernetes.io/zone
        maxSkew: 1
        whenUnsatisfiable: DoNotSchedule
        labelSelector:
          matchLabels: {app: ingress}
      containers:
      - name: ingress
        image: docker.example/ingress:1.4.2
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: ingress
  namespace: platform
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: ingress}
