apiVersion: apps/v1
kind: Deployment
metadata:
  name: invoices
  namespace: payments
spec:
  replicas: 1
  strategy:
    type: Recreate
  selector:
    matchLabels: {app: invoices}
  template:
    metadata:
      labels: {app: invoices}
    spec:
      containers:
      - name: invoices
        image: docker.example/invoices:1.4.2
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: gateway
  namespace: payments
spec:
  replicas: 3
  selector:
    matchLabels: {app: gateway}
  template:
    metadata:
      labels: {app: gateway}
    spec:
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
          - topologyKey: topology.kubernetes.io/zone
            labelSelector:
              matchLabels: {app: gateway}
      containers:
      - name: gateway
        image: docker.example/gateway:1.4.2
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: gateway
  namespace: payments
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: gateway}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: ledger
  namespace: payments
spec:
  replicas: 3
  serviceName: ledger
  selector:
    matchLabels: {app: ledger}
  template:
    metadata:
      labels: {app: ledger}
    spec:
      topologySpreadConstraints:
      - topologyKey: topology.kubernetes.io/zone
        maxSkew: 1
        whenUnsatisfiable: DoNotSchedule
        labelSelector:
          matchLabels: {app: ledger}
      containers:
      - name: ledger
        image: docker.example/ledger:1.4.2
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: ledger
  namespace: payments
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: ledger}
