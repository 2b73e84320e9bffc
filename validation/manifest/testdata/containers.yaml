# 1.34: spec.containers[0].ports[0].containerPort spec.containers[0].ports[1].name spec.containers[0].ports[1].protocol spec.containers[0].ports[3].hostPort
apiVersion: v1
kind: Pod
metadata: {name: ports}
spec:
  containers:
  - name: main
    image: app
    ports:
    - {containerPort: 0}
    - {containerPort: 80, name: a--b, protocol: tcp}
    - {containerPort: 81, hostPort: 81}
    - {containerPort: 82, hostPort: 81}
---
# 1.34: valid
apiVersion: v1
kind: Pod
metadata: {name: same-port-twice}
spec:
  containers:
  - name: main
    image: app
    ports: [{containerPort: 80}, {containerPort: 80}]
---
# 1.34: spec.containers[0].ports[1].hostPort
apiVersion: v1
kind: Pod
metadata: {name: host-network-takes-the-ports}
spec:
  hostNetwork: true
  containers:
  - name: main
    image: app
    ports: [{containerPort: 80}, {containerPort: 80}]
---
# 1.34: valid
apiVersion: v1
kind: Pod
metadata: {name: init-containers-share-host-ports}
spec:
  initContainers: [{name: init, image: app, ports: [{containerPort: 1, hostPort: 80}]}]
  containers:
  - name: main
    image: app
    ports: [{containerPort: 2, hostPort: 80}]
---
# 1.31: spec.containers[0].env[0].name
# 1.32: valid
apiVersion: v1
kind: Pod
metadata: {name: env-name-with-digit}
spec:
  containers:
  - name: main
    image: app
    env: [{name: 1st value}]
---
# 1.34: spec.containers[0].envFrom[0] spec.containers[0].env[0].name spec.containers[0].env[1].valueFrom spec.containers[0].env[2].valueFrom.fieldRef.fieldPath spec.containers[0].env[3].valueFrom.resourceFieldRef.divisor spec.containers[0].env[4].valueFrom.secretKeyRef.key
apiVersion: v1
kind: Pod
metadata: {name: env-sources}
spec:
  containers:
  - name: main
    image: app
    env:
    - {name: A=B}
    - {name: B, valueFrom: {}}
    - {name: C, valueFrom: {fieldRef: {fieldPath: metadata.labels}}}
    - {name: D, valueFrom: {resourceFieldRef: {resource: limits.cpu, divisor: 1Mi}}}
    - {name: E, valueFrom: {secretKeyRef: {name: a}}}
    envFrom: [{prefix: A}]
---
# 1.34: valid
apiVersion: v1
kind: Pod
metadata: {name: env-oddities}
spec:
  containers:
  - name: main
    image: app
    env:
    - {name: A, valueFrom: {fieldRef: {fieldPath: spec.host}}}
    - {name: B, value: "", valueFrom: {fieldRef: {fieldPath: "metadata.annotations['Example.com/A']"}}}
    envFrom: [{configMapRef: {name: ends-with-}}]
---
# 1.34: spec.containers[0].env[0].valueFrom
# 1.35: spec.containers[0].env[0].valueFrom.fileKeyRef.volumeName
apiVersion: v1
kind: Pod
metadata: {name: env-from-file}
spec:
  volumes: [{name: env, emptyDir: {}}]
  containers:
  - name: main
    image: app
    env: [{name: A, valueFrom: {fileKeyRef: {volumeName: other, path: a.env, key: A}}}]
---
# 1.34: spec.containers[0].livenessProbe.tcpSocket spec.containers[0].readinessProbe.httpGet.scheme spec.containers[0].readinessProbe.terminationGracePeriodSeconds spec.containers[0].startupProbe spec.containers[0].startupProbe.periodSeconds
apiVersion: v1
kind: Pod
metadata: {name: probes}
spec:
  containers:
  - name: main
    image: app
    livenessProbe: {exec: {command: [a]}, tcpSocket: {port: 80}}
    readinessProbe: {httpGet: {port: 80, scheme: https}, terminationGracePeriodSeconds: 5}
    startupProbe: {periodSeconds: -1}
---
# 1.34: spec.containers[0].lifecycle.preStop.sleep.seconds
apiVersion: v1
kind: Pod
metadata: {name: sleep-past-grace}
spec:
  containers:
  - name: main
    image: app
    lifecycle: {preStop: {sleep: {seconds: 31}}}
---
# 1.32: spec.containers[0].lifecycle.preStop.sleep.seconds
# 1.33: valid
apiVersion: v1
kind: Pod
metadata: {name: sleep-zero}
spec:
  containers:
  - name: main
    image: app
    lifecycle: {preStop: {sleep: {seconds: 0}}}
---
# 1.33: spec.containers[0].restartPolicy
# 1.34: valid
# 1.35: valid
apiVersion: v1
kind: Pod
metadata: {name: own-restart-policy}
spec:
  containers:
  - name: main
    image: app
    restartPolicy: Never
---
# 1.34: valid
# 1.35: spec.containers[0].restartPolicy
apiVersion: v1
kind: Pod
metadata: {name: restart-rules}
spec:
  containers:
  - name: main
    image: app
    restartPolicyRules: [{action: Restart, exitCodes: {operator: In, values: [1]}}]
---
# 1.32: valid
# 1.33: spec.containers[0].resizePolicy[0].restartPolicy
apiVersion: v1
kind: Pod
metadata: {name: resize}
spec:
  restartPolicy: Never
  containers:
  - name: main
    image: app
    resizePolicy: [{resourceName: cpu, restartPolicy: RestartContainer}]
---
# 1.34: spec.containers[0].resources.limits[cpu] spec.containers[0].resources.limits[example.com/gpu] spec.containers[0].resources.limits[gpu]
apiVersion: v1
kind: Pod
metadata: {name: resource-names}
spec:
  containers:
  - name: main
    image: app
    resources: {limits: {gpu: 1, example.com/gpu: 500m, cpu: -1}}
---
# 1.34: spec.containers[0].resources.limits spec.containers[0].resources.requests
apiVersion: v1
kind: Pod
metadata: {name: no-overcommit}
spec:
  containers:
  - name: main
    image: app
    resources: {requests: {example.com/a: 1, example.com/b: 1}, limits: {example.com/b: 2}}
---
# 1.34: valid
apiVersion: v1
kind: Pod
metadata: {name: rounded-to-thousandths}
spec:
  containers:
  - name: main
    image: app
    resources: {requests: {cpu: 200u}, limits: {cpu: 100u}}
---
# 1.34: spec.containers[0].resources spec.containers[0].resources.limits[hugepages-2Mi]
apiVersion: v1
kind: Pod
metadata: {name: huge-pages}
spec:
  containers:
  - name: main
    image: app
    resources: {limits: {hugepages-2Mi: 3Mi}}
---
# 1.33: valid
# 1.34: spec.resources.requests[cpu]
apiVersion: v1
kind: Pod
metadata: {name: pod-level-resources}
spec:
  resources: {requests: {cpu: 1}}
  initContainers: [{name: side, image: app, restartPolicy: Always, resources: {requests: {cpu: 600m}}}]
  containers:
  - name: main
    image: app
    resources: {limits: {cpu: 600m}}
---
# 1.33: valid
# 1.34: spec.containers[0].resources.claims[0].name
apiVersion: v1
kind: Pod
metadata: {name: unknown-claim}
spec:
  containers:
  - name: main
    image: app
    resources: {claims: [{name: gpu}]}
