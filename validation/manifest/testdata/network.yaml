# 1.34: metadata.name
# 1.36: valid
apiVersion: v1
kind: Service
metadata: {name: 3scale}
spec: {ports: [{port: 80}]}
---
# 1.34: spec.ports
apiVersion: v1
kind: Service
metadata: {name: no-ports}
spec: {}
---
# 1.34: valid
apiVersion: v1
kind: Service
metadata: {name: headless}
spec: {clusterIP: None}
---
# 1.34: spec.ports[0].name spec.ports[1].nodePort
apiVersion: v1
kind: Service
metadata: {name: unnamed-ports}
spec: {ports: [{port: 80}, {port: 81, name: b, nodePort: 30001}]}
---
# 1.34: spec.ports[1].nodePort
apiVersion: v1
kind: Service
metadata: {name: shared-node-port}
spec: {type: NodePort, ports: [{port: 80, name: a, nodePort: 30001}, {port: 81, name: b, nodePort: 30001}]}
---
# 1.34: spec.clusterIP spec.externalName
apiVersion: v1
kind: Service
metadata: {name: alias}
spec: {type: ExternalName, externalName: "https://example.com", clusterIP: None}
---
# 1.34: spec.externalIPs[0] spec.loadBalancerClass spec.loadBalancerSourceRanges
apiVersion: v1
kind: Service
metadata: {name: not-balanced}
spec: {loadBalancerClass: a, loadBalancerSourceRanges: [10.0.0.0/8], externalIPs: [127.0.0.1], ports: [{port: 80}]}
---
# 1.34: metadata.annotations[service.beta.kubernetes.io/load-balancer-source-ranges]
apiVersion: v1
kind: Service
metadata: {name: ranges, annotations: {service.beta.kubernetes.io/load-balancer-source-ranges: "10.0.0.0/8, 10.0.0.1"}}
spec: {type: LoadBalancer, ports: [{port: 80}]}
---
# 1.34: spec.ipFamilyPolicy
apiVersion: v1
kind: Service
metadata: {name: two-families}
spec: {ipFamilies: [IPv4, IPv6], ports: [{port: 80}]}
---
# 1.34: valid
apiVersion: v1
kind: Service
metadata: {name: two-families-without-selector}
spec: {clusterIP: None, ipFamilies: [IPv4, IPv6]}
---
# 1.34: valid
apiVersion: v1
kind: Service
metadata: {name: affinity-config-is-dropped}
spec: {sessionAffinity: None, sessionAffinityConfig: {clientIP: {timeoutSeconds: 0}}, ports: [{port: 80}]}
---
# 1.30: valid
# 1.33: spec.trafficDistribution
# 1.34: valid
apiVersion: v1
kind: Service
metadata: {name: same-node}
spec: {trafficDistribution: PreferSameNode, ports: [{port: 80}]}
---
# 1.34: subsets[0].addresses[0].ip
apiVersion: v1
kind: Endpoints
metadata: {name: loopback}
subsets: [{addresses: [{ip: 127.0.0.1}]}]
---
# 1.34: endpoints[0].addresses[0]
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: family}
addressType: IPv6
endpoints: [{addresses: [192.0.2.1]}]
---
# 1.34: spec spec.tls[0].hosts[0]
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: empty}
spec: {tls: [{hosts: ["a.*.com"]}]}
---
# 1.34: spec.rules[0].http.paths[0].backend.service.port spec.rules[0].http.paths[0].path spec.rules[0].http.paths[1].backend
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: paths}
spec:
  rules:
  - http:
      paths:
      - {path: /a//b, pathType: Prefix, backend: {service: {name: a, port: {name: a, number: 1}}}}
      - {pathType: ImplementationSpecific, backend: {}}
---
# 1.34: spec.controller spec.parameters.namespace
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: {name: controller}
spec: {controller: nginx, parameters: {kind: A, name: a, namespace: a}}
---
# 1.34: spec.egress[0].ports[0].endPort spec.egress[0].ports[1].endPort spec.egress[0].to[0] spec.egress[0].to[1].ipBlock spec.egress[0].to[1].ipBlock.except[0]
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: rules}
spec:
  egress:
  - ports: [{port: http, endPort: 90}, {port: 90, endPort: 80}]
    to: [{}, {ipBlock: {cidr: 10.0.0.0/16, except: [10.0.0.0/8]}, podSelector: {}}]
---
# 1.34: valid
# 1.36: spec.ingress[0].from[0].ipBlock.cidr
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: host-bits}
spec: {ingress: [{from: [{ipBlock: {cidr: 10.0.0.1/8}}]}]}
