# verdicts.txt has the answers of kube-apiserver 1.34: go run ./hack/apiserver -verdicts testdata/oracle/warnings
# A name that starts with "meant" marks an object that the server warns of and the rules let pass.
apiVersion: v1
kind: Pod
metadata: {name: plain}
spec:
  containers:
  - name: app
    image: web:1
---
apiVersion: v1
kind: Pod
metadata: {name: label-arch}
spec:
  nodeSelector: {beta.kubernetes.io/arch: linux}
  containers:
  - name: app
    image: web:1
---
apiVersion: v1
kind: Pod
metadata: {name: label-os}
spec:
  nodeSelector: {beta.kubernetes.io/os: linux}
  containers:
  - name: app
    image: web:1
---
apiVersion: v1
kind: Pod
metadata: {name: label-type}
spec:
  nodeSelector: {beta.kubernetes.io/instance-type: linux}
  containers:
  - name: app
    image: web:1
---
apiVersion: v1
kind: Pod
metadata: {name: label-region}
spec:
  nodeSelector: {failure-domain.beta.kubernetes.io/region: linux}
  containers:
  - name: app
    image: web:1
---
apiVersion: v1
kind: Pod
metadata: {name: label-master}
spec:
  nodeSelector: {node-role.kubernetes.io/master: linux}
  containers:
  - name: app
    image: web:1
---
apiVersion: v1
kind: Pod
metadata: {name: label-current}
spec:
  nodeSelector: {kubernetes.io/os: linux}
  containers:
  - name: app
    image: web:1
---
apiVersion: v1
kind: Pod
metadata: {name: label-in-affinity}
spec:
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
        - matchExpressions: [{key: beta.kubernetes.io/os, operator: Exists}]
  containers:
  - name: app
    image: web:1
---
apiVersion: v1
kind: Pod
metadata: {name: meant-label-beside-successor}
spec:
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
        - matchExpressions: [{key: node-role.kubernetes.io/master, operator: Exists}]
        - matchExpressions: [{key: node-role.kubernetes.io/control-plane, operator: Exists}]
  containers:
  - name: app
    image: web:1
---
apiVersion: v1
kind: Pod
metadata: {name: label-in-spread}
spec:
  topologySpreadConstraints:
  - {maxSkew: 1, topologyKey: failure-domain.beta.kubernetes.io/zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {}}
  containers:
  - name: app
    image: web:1
---
apiVersion: v1
kind: Pod
metadata: {name: spread-without-selector}
spec:
  topologySpreadConstraints:
  - {maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule}
  containers:
  - name: app
    image: web:1
---
apiVersion: v1
kind: Pod
metadata: {name: spread-with-empty-selector}
spec:
  topologySpreadConstraints:
  - {maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {}}
  containers:
  - name: app
    image: web:1
---
apiVersion: v1
kind: Pod
metadata: {name: term-without-selector}
spec:
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone}]
  containers:
  - name: app
    image: web:1
---
apiVersion: v1
kind: Pod
metadata: {name: weighted-term-without-selector}
spec:
  affinity:
    podAffinity:
      preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, podAffinityTerm: {topologyKey: zone}}]
  containers:
  - name: app
    image: web:1
---
apiVersion: v1
kind: Pod
metadata: {name: preferred-value}
spec:
  affinity:
    nodeAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - weight: 1
        preference: {matchExpressions: [{key: zone, operator: In, values: ["a,b"]}]}
  containers:
  - name: app
    image: web:1
---
apiVersion: v1
kind: Pod
metadata:
  name: critical
  annotations: {scheduler.alpha.kubernetes.io/critical-pod: ""}
spec:
  containers:
  - name: app
    image: web:1
---
apiVersion: v1
kind: Pod
metadata:
  name: meant-critical-with-class
  annotations: {scheduler.alpha.kubernetes.io/critical-pod: ""}
spec:
  priorityClassName: high
  containers:
  - name: app
    image: web:1
---
apiVersion: v1
kind: Pod
metadata:
  name: sysctls
  annotations: {security.alpha.kubernetes.io/sysctls: a=1}
spec:
  containers:
  - name: app
    image: web:1
---
apiVersion: v1
kind: Pod
metadata:
  name: unsafe-sysctls
  annotations: {security.alpha.kubernetes.io/unsafe-sysctls: a=1}
spec:
  containers:
  - name: app
    image: web:1
---
apiVersion: v1
kind: Pod
metadata:
  name: seccomp
  annotations: {seccomp.security.alpha.kubernetes.io/pod: runtime/default}
spec:
  containers:
  - name: app
    image: web:1
---
apiVersion: v1
kind: Pod
metadata:
  name: seccomp-of-container
  annotations: {container.seccomp.security.alpha.kubernetes.io/app: runtime/default}
spec:
  containers:
  - name: app
    image: web:1
---
apiVersion: v1
kind: Pod
metadata:
  name: seccomp-with-field
  annotations: {container.seccomp.security.alpha.kubernetes.io/app: runtime/default}
spec:
  containers:
  - name: app
    image: web:1
    securityContext: {seccompProfile: {type: RuntimeDefault}}
---
apiVersion: v1
kind: Pod
metadata:
  name: apparmor
  annotations: {container.apparmor.security.beta.kubernetes.io/app: runtime/default}
spec:
  containers:
  - name: app
    image: web:1
---
apiVersion: v1
kind: Pod
metadata:
  name: apparmor-with-field
  annotations: {container.apparmor.security.beta.kubernetes.io/app: runtime/default}
spec:
  securityContext: {appArmorProfile: {type: RuntimeDefault}}
  containers:
  - name: app
    image: web:1
---
apiVersion: v1
kind: Pod
metadata: {name: git-repo}
spec:
  volumes: [{name: v, gitRepo: {repository: site}}]
  containers:
  - name: app
    image: web:1
---
apiVersion: v1
kind: Pod
metadata: {name: same-file}
spec:
  volumes:
  - name: v
    configMap: {name: c, optional: true, items: [{key: a, path: a}, {key: b, path: a}]}
  containers:
  - name: app
    image: web:1
---
apiVersion: v1
kind: Pod
metadata: {name: file-below-file}
spec:
  volumes:
  - name: v
    configMap: {name: c, optional: true, items: [{key: a, path: a/b}, {key: b, path: a}]}
  containers:
  - name: app
    image: web:1
---
apiVersion: v1
kind: Pod
metadata: {name: similar-files}
spec:
  volumes:
  - name: v
    configMap: {name: c, optional: true, items: [{key: a, path: a}, {key: b, path: a.b}]}
  containers:
  - name: app
    image: web:1
---
apiVersion: v1
kind: Pod
metadata: {name: token-and-file}
spec:
  serviceAccountName: default
  volumes:
  - name: v
    projected:
      sources:
      - serviceAccountToken: {path: token}
      - secret: {name: s, optional: true, items: [{key: a, path: token}]}
  containers:
  - name: app
    image: web:1
---
apiVersion: v1
kind: Pod
metadata: {name: empty-source}
spec:
  volumes: [{name: v, projected: {sources: [{}]}}]
  containers:
  - name: app
    image: web:1
---
apiVersion: v1
kind: Pod
metadata: {name: empty-pull-secret}
spec:
  imagePullSecrets: [{name: ""}]
  containers:
  - name: app
    image: web:1
---
apiVersion: v1
kind: Pod
metadata: {name: millibytes}
spec:
  containers:
  - name: app
    image: web:1
    resources: {requests: {memory: 256m}}
---
apiVersion: v1
kind: Pod
metadata: {name: meant-fraction}
spec:
  containers:
  - name: app
    image: web:1
    resources: {requests: {memory: 0.1Gi}}
---
apiVersion: v1
kind: Pod
metadata: {name: host-ip}
spec:
  containers:
  - name: app
    image: web:1
    ports: [{containerPort: 80, hostIP: 127.0.0.1}]
---
apiVersion: v1
kind: Pod
metadata: {name: host-ip-on-host-network}
spec:
  hostNetwork: true
  containers:
  - name: app
    image: web:1
    ports: [{containerPort: 80, hostIP: 127.0.0.1}]
---
apiVersion: v1
kind: Pod
metadata: {name: same-port}
spec:
  containers:
  - name: app
    image: web:1
    ports: [{containerPort: 80}]
  - name: proxy
    image: proxy:1
    ports: [{containerPort: 80}]
---
apiVersion: v1
kind: Pod
metadata: {name: other-protocol}
spec:
  containers:
  - name: app
    image: web:1
    ports: [{containerPort: 80}]
  - name: proxy
    image: proxy:1
    ports: [{containerPort: 80, protocol: UDP}]
---
apiVersion: v1
kind: Pod
metadata: {name: meant-name-without-service}
spec:
  containers:
  - name: app
    image: web:1
    ports: [{containerPort: 80, name: metrics}]
  - name: proxy
    image: proxy:1
    ports: [{containerPort: 81, name: metrics}]
---
apiVersion: v1
kind: Pod
metadata: {name: host-alias}
spec:
  hostAliases: [{ip: 10.0.0.01, hostnames: [db]}]
  containers:
  - name: app
    image: web:1
---
apiVersion: v1
kind: Pod
metadata: {name: name-server}
spec:
  dnsConfig: {nameservers: ["::ffff:10.0.0.1"]}
  containers:
  - name: app
    image: web:1
---
apiVersion: v1
kind: Pod
metadata: {name: meant-long-ipv6}
spec:
  dnsConfig: {nameservers: ["2001:db8:0:0::1"]}
  containers:
  - name: app
    image: web:1
---
apiVersion: v1
kind: Pod
metadata: {name: meant-dotted.name}
spec:
  containers:
  - name: app
    image: web:1
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: negative-grace}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      terminationGracePeriodSeconds: -1
      containers: [{name: app, image: "web:1"}]
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: negative-history}
spec:
  revisionHistoryLimit: -1
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: app, image: "web:1"}]
---
apiVersion: v1
kind: Service
metadata: {name: headless}
spec: {clusterIP: None, ports: [{port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: headless-affinity}
spec: {clusterIP: None, sessionAffinity: ClientIP, ports: [{port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: headless-balancer}
spec: {clusterIP: None, loadBalancerIP: 10.0.0.1, ports: [{port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: headless-external}
spec: {clusterIP: None, externalIPs: [192.0.2.1], ports: [{port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: name-without-type}
spec: {externalName: db.example, ports: [{port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: external-name}
spec: {type: ExternalName, externalName: db.example, ports: [{port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: name-with-addresses}
spec: {type: ExternalName, externalName: db.example, externalIPs: [192.0.2.1], ports: [{port: 80}]}
---
apiVersion: v1
kind: Service
metadata:
  name: hints
  annotations: {service.kubernetes.io/topology-aware-hints: auto}
spec: {ports: [{port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: source-range}
spec: {type: LoadBalancer, loadBalancerSourceRanges: [192.0.2.1/24], ports: [{port: 80}]}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: host-bits}
spec: {podSelector: {}, egress: [{to: [{ipBlock: {cidr: 10.0.0.1/8}}]}]}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: one-host}
spec: {podSelector: {}, egress: [{to: [{ipBlock: {cidr: 10.0.0.1/32}}]}]}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: class
  annotations: {kubernetes.io/ingress.class: nginx}
spec: {defaultBackend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: class-with-field
  annotations: {kubernetes.io/ingress.class: nginx}
spec: {ingressClassName: nginx, defaultBackend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: meant-class-of-google
  annotations: {kubernetes.io/ingress.class: gce}
spec: {defaultBackend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: names}
addressType: FQDN
endpoints: [{addresses: [db.example]}]
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: leading-zero}
addressType: IPv4
endpoints: [{addresses: [10.0.0.01]}]
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: beta-class
  annotations: {volume.beta.kubernetes.io/storage-class: fast}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: millibytes}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 500m}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: plain}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: recycle}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  nfs: {server: nfs.example, path: /data}
  persistentVolumeReclaimPolicy: Recycle
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: beta-class
  annotations: {volume.beta.kubernetes.io/storage-class: fast}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  nfs: {server: nfs.example, path: /data}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: label}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  nfs: {server: nfs.example, path: /data}
  nodeAffinity:
    required: {nodeSelectorTerms: [{matchExpressions: [{key: beta.kubernetes.io/os, operator: Exists}]}]}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: label}
provisioner: example.com/disk
allowedTopologies: [{matchLabelExpressions: [{key: failure-domain.beta.kubernetes.io/zone, values: [a]}]}]
---
apiVersion: storage.k8s.io/v1
kind: CSIStorageCapacity
metadata: {name: label}
storageClassName: fast
nodeTopology: {matchLabels: {failure-domain.beta.kubernetes.io/zone: a}}
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: {name: label}
handler: runc
scheduling: {nodeSelector: {beta.kubernetes.io/os: linux}}
---
apiVersion: v1
kind: Node
metadata: {name: external-id}
spec: {externalID: a}
---
apiVersion: v1
kind: Node
metadata: {name: range}
spec: {podCIDRs: [10.0.0.1/24]}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: equal}
spec: {hard: {requests.memory: 1Gi, limits.memory: 1024Mi}}
---
apiVersion: v1
kind: Secret
metadata: {name: swapped}
type: kubernetes.io/tls
stringData: {tls.crt: "-----BEGIN PRIVATE KEY-----", tls.key: "-----BEGIN CERTIFICATE-----"}
---
apiVersion: v1
kind: Secret
metadata: {name: meant-empty}
type: kubernetes.io/tls
stringData: {tls.crt: "", tls.key: ""}
