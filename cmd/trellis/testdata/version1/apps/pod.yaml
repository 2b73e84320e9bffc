apiVersion: v1
kind: Pod
metadata:
  name: agent
  namespace: shop
spec:
  hostPID: true
  securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
  containers:
  - name: main
    image: registry.example/agent
    resources: {requests: {cpu: 10m, memory: 16Mi}}
    securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL], add: [NET_ADMIN]}}
    env: [{name: API_TOKEN, value: hunter2xyz}]
  tolerations: [{operator: Sometimes}]
