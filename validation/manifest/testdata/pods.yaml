# 1.34: spec.volumes[0].emptyDir spec.volumes[1].name spec.volumes[1].secret.secretName spec.volumes[2].configMap.items[0].path spec.volumes[3].projected.sources[0].serviceAccountToken.expirationSeconds spec.volumes[4].nfs.path spec.volumes[5].awsElasticBlockStore.volumeID
apiVersion: v1
kind: Pod
metadata: {name: volumes}
spec:
  volumes:
  - {name: a, emptyDir: {}, hostPath: {path: /a}}
  - {name: a, secret: {}}
  - {name: c, configMap: {name: c, items: [{key: k, path: ../k}]}}
  - {name: d, projected: {sources: [{serviceAccountToken: {path: t, expirationSeconds: 60}}]}}
  - {name: e, nfs: {server: s, path: relative}}
  - {name: f, awsElasticBlockStore: {}}
  serviceAccountName: default
  containers:
  - name: main
    image: app
---
# 1.34: spec.containers[0].volumeDevices[0].name spec.containers[0].volumeMounts[0].mountPropagation spec.containers[0].volumeMounts[1].subPathExpr spec.containers[0].volumeMounts[2].recursiveReadOnly
apiVersion: v1
kind: Pod
metadata: {name: mounts}
spec:
  volumes: [{name: a}, {name: b}]
  containers:
  - name: main
    image: app
    volumeMounts:
    - {name: a, mountPath: /a, mountPropagation: Bidirectional}
    - {name: a, mountPath: /b, subPath: a, subPathExpr: b}
    - {name: a, mountPath: /c, recursiveReadOnly: Enabled}
    volumeDevices: [{name: b, devicePath: /dev/b}]
---
# 1.34: valid
# 1.35: spec.volumes[0].image.reference
apiVersion: v1
kind: Pod
metadata: {name: image-volume}
spec:
  volumes: [{name: a, image: {pullPolicy: Always}}]
  containers:
  - name: main
    image: app
    volumeMounts: [{name: a, mountPath: /a}]
---
# 1.34: spec.containers[0].securityContext spec.containers[0].securityContext.runAsUser
apiVersion: v1
kind: Pod
metadata: {name: escalation}
spec:
  containers:
  - name: main
    image: app
    securityContext: {allowPrivilegeEscalation: false, privileged: true, runAsUser: -1}
---
# 1.34: valid
apiVersion: v1
kind: Pod
metadata: {name: sys-admin}
spec:
  containers:
  - name: main
    image: app
    securityContext: {allowPrivilegeEscalation: false, capabilities: {add: [SYS_ADMIN]}}
---
# 1.34: spec.containers[0].securityContext.readOnlyRootFilesystem spec.containers[0].securityContext.runAsUser spec.hostPID spec.securityContext.fsGroup
apiVersion: v1
kind: Pod
metadata: {name: windows}
spec:
  os: {name: windows}
  hostPID: true
  securityContext: {fsGroup: 1}
  containers:
  - name: main
    image: app
    securityContext: {readOnlyRootFilesystem: true, runAsUser: 1}
---
# 1.34: spec.containers[0].securityContext.windowsOptions.runAsUserName spec.hostNetwork
apiVersion: v1
kind: Pod
metadata: {name: host-process}
spec:
  containers:
  - name: main
    image: app
    securityContext: {windowsOptions: {hostProcess: true, runAsUserName: a@b}}
---
# 1.32: valid
# 1.33: spec.hostNetwork
apiVersion: v1
kind: Pod
metadata: {name: user-namespace}
spec:
  hostUsers: false
  hostNetwork: true
  containers:
  - name: main
    image: app
---
# 1.32: valid
# 1.33: spec.containers[0].securityContext.procMount
apiVersion: v1
kind: Pod
metadata: {name: unmasked-proc}
spec:
  containers:
  - name: main
    image: app
    securityContext: {procMount: Unmasked}
---
# 1.34: spec.securityContext.seLinuxChangePolicy
# 1.37: valid
apiVersion: v1
kind: Pod
metadata: {name: mount-option}
spec:
  securityContext: {seLinuxChangePolicy: MountOption}
  containers:
  - name: main
    image: app
---
# 1.30: spec.securityContext.sysctls[0].name spec.securityContext.sysctls[1].name spec.securityContext.sysctls[2].name
# 1.34: spec.securityContext.sysctls[0].name spec.securityContext.sysctls[1].name spec.securityContext.sysctls[2].name
apiVersion: v1
kind: Pod
metadata: {name: sysctls}
spec:
  hostNetwork: true
  hostIPC: true
  securityContext:
    sysctls: [{name: net/core/somaxconn, value: "1"}, {name: kernel.shmmax, value: "1"}, {name: Vm.x, value: "1"}]
  containers:
  - name: main
    image: app
---
# 1.34: metadata.annotations[container.apparmor.security.beta.kubernetes.io/main]
apiVersion: v1
kind: Pod
metadata: {name: apparmor-mismatch, annotations: {container.apparmor.security.beta.kubernetes.io/main: unconfined}}
spec:
  containers:
  - name: main
    image: app
    securityContext: {appArmorProfile: {type: RuntimeDefault}}
---
# 1.34: valid
apiVersion: v1
kind: Pod
metadata: {name: apparmor-override, annotations: {container.apparmor.security.beta.kubernetes.io/main: unconfined}}
spec:
  securityContext: {appArmorProfile: {type: RuntimeDefault}}
  containers:
  - name: main
    image: app
---
# 1.34: spec.dnsConfig.nameservers spec.dnsConfig.options[0].name spec.hostAliases[0].ip spec.hostname
apiVersion: v1
kind: Pod
metadata: {name: dns}
spec:
  dnsPolicy: None
  dnsConfig: {options: [{value: "1"}]}
  hostname: a.b
  hostAliases: [{ip: nowhere}]
  containers:
  - name: main
    image: app
---
# 1.32: spec.dnsConfig.searches[0] spec.dnsConfig.searches[1]
# 1.33: valid
apiVersion: v1
kind: Pod
metadata: {name: search-with-underscore}
spec:
  dnsConfig: {searches: [_tcp.example.com, .]}
  containers:
  - name: main
    image: app
---
# 1.34: valid
# 1.36: spec.dnsConfig.nameservers[0]
apiVersion: v1
kind: Pod
metadata: {name: address-with-zeros}
spec:
  dnsConfig: {nameservers: [010.0.0.1]}
  containers:
  - name: main
    image: app
---
# 1.34: valid
# 1.35: spec.hostnameOverride
apiVersion: v1
kind: Pod
metadata: {name: hostname-override}
spec:
  hostnameOverride: a
  hostNetwork: true
  containers:
  - name: main
    image: app
---
# 1.34: spec.tolerations[0].operator spec.tolerations[1].operator spec.tolerations[2].effect
apiVersion: v1
kind: Pod
metadata: {name: tolerations}
spec:
  tolerations: [{value: a}, {key: a, operator: exists}, {key: a, effect: NoRun}, {operator: Exists}]
  containers:
  - name: main
    image: app
---
# 1.34: spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms[0].matchExpressions[0].values spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms[0].matchExpressions[1].values
apiVersion: v1
kind: Pod
metadata: {name: node-affinity}
spec:
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
        - matchExpressions: [{key: a, operator: In}, {key: b, operator: Exists, values: [x]}]
  containers:
  - name: main
    image: app
---
# 1.32: valid
# 1.33: spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms[0].matchExpressions[0].values[0]
apiVersion: v1
kind: Pod
metadata: {name: node-affinity-value}
spec:
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
        - matchExpressions: [{key: a, operator: In, values: [two words]}]
  containers:
  - name: main
    image: app
---
# 1.34: spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution[0].matchLabelKeys spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution[0].topologyKey
apiVersion: v1
kind: Pod
metadata: {name: pod-affinity}
spec:
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution: [{matchLabelKeys: [a]}]
  containers:
  - name: main
    image: app
---
# 1.34: spec.topologySpreadConstraints[1]
apiVersion: v1
kind: Pod
metadata: {name: spread-twice}
spec:
  topologySpreadConstraints:
  - {maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule}
  - {maxSkew: 2, topologyKey: zone, whenUnsatisfiable: DoNotSchedule}
  containers:
  - name: main
    image: app
---
# 1.33: spec.topologySpreadConstraints[0].matchLabelKeys[0]
# 1.34: valid
apiVersion: v1
kind: Pod
metadata: {name: spread-key-in-selector}
spec:
  topologySpreadConstraints:
  - {maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, matchLabelKeys: [a], labelSelector: {matchLabels: {a: b}}}
  containers:
  - name: main
    image: app
---
# 1.34: valid
# 1.37: spec.volumes[0].projected.sources[0].podCertificate
apiVersion: v1
kind: Pod
metadata: {name: certificate-is-dropped}
spec:
  volumes: [{name: a, projected: {sources: [{secret: {name: a}, podCertificate: {}}]}}]
  containers:
  - name: main
    image: app
