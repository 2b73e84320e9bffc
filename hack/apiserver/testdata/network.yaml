apiVersion: v1
kind: Service
metadata:
  name: storefront
  namespace: shop
spec:
  type: ClusterIP
  selector: {app: storefront}
  sessionAffinity: ClientIP
  sessionAffinityConfig:
    clientIP: {timeoutSeconds: 600}
  internalTrafficPolicy: Cluster
  trafficDistribution: PreferClose
  ipFamilyPolicy: SingleStack
  ipFamilies: [IPv4]
  ports:
  - {name: http, port: 80, targetPort: http, protocol: TCP, appProtocol: http}
  - {name: metrics, port: 9090, targetPort: 9090}
---
apiVersion: v1
kind: Service
metadata:
  name: edge
spec:
  type: LoadBalancer
  selector: {app: edge}
  externalTrafficPolicy: Local
  healthCheckNodePort: 32000
  allocateLoadBalancerNodePorts: true
  loadBalancerClass: example.com/balancer
  loadBalancerSourceRanges: [192.0.2.0/24]
  ports:
  - {name: dns, port: 53, protocol: UDP, nodePort: 30053}
  - {name: dns-tcp, port: 53, protocol: TCP, nodePort: 30053}
---
apiVersion: v1
kind: Service
metadata:
  name: db
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {app: db}
  ports: [{port: 5432}]
---
apiVersion: v1
kind: Service
metadata:
  name: gateway
spec:
  type: NodePort
  clusterIP: 10.96.4.4
  clusterIPs: [10.96.4.4]
  externalIPs: [192.0.2.44]
  ports: [{port: 443, targetPort: 8443}]
---
apiVersion: v1
kind: Service
metadata:
  name: payments
spec:
  type: ExternalName
  externalName: payments.example.com
---
apiVersion: v1
kind: Endpoints
metadata:
  name: gateway
subsets:
- addresses: [{ip: 192.0.2.10, hostname: one}]
  ports: [{name: https, port: 8443, protocol: TCP}]
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata:
  name: gateway-1
  labels: {kubernetes.io/service-name: gateway}
addressType: IPv4
endpoints:
- addresses: [192.0.2.10]
  nodeName: node-1
  conditions: {ready: true}
ports: [{name: https, port: 8443, protocol: TCP}]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: storefront
  annotations: {kubernetes.io/ingress.class: public}
spec:
  ingressClassName: public
  defaultBackend:
    resource: {apiGroup: storage.example.com, kind: Bucket, name: static}
  tls:
  - hosts: [shop.example.com, "*.shop.example.com"]
    secretName: storefront-tls
  rules:
  - host: shop.example.com
    http:
      paths:
      - path: /api
        pathType: Prefix
        backend:
          service:
            name: api
            port: {number: 8080}
      - path: /img/.*
        pathType: ImplementationSpecific
        backend:
          service:
            name: storefront
            port: {name: http}
  - host: "*.shop.example.com"
    http:
      paths:
      - path: /
        pathType: Exact
        backend:
          service:
            name: storefront
            port: {number: 80}
---
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata:
  name: public
spec:
  controller: example.com/ingress
  parameters: {apiGroup: example.com, kind: Settings, name: public, scope: Namespace, namespace: ingress}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: storefront
spec:
  podSelector:
    matchLabels: {app: storefront}
  policyTypes: [Ingress, Egress]
  ingress:
  - from:
    - namespaceSelector:
        matchLabels: {kubernetes.io/metadata.name: ingress}
      podSelector:
        matchExpressions:
        - {key: app, operator: NotIn, values: [debug]}
    - ipBlock:
        cidr: 10.0.0.0/16
        except: [10.0.5.0/24]
    ports:
    - {port: http, protocol: TCP}
  egress:
  - to:
    - ipBlock: {cidr: "2001:db8::/32"}
    - podSelector: {}
    ports:
    - {port: 32000, endPort: 32768}
    - {port: 53, protocol: UDP}
