apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: databases.updates.example.com}
spec:
  group: updates.example.com
  scope: Namespaced
  names: {kind: Database, plural: databases}
  versions:
    - name: v1
      served: true
      storage: true
      subresources: {status: {}}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            status: {type: object, properties: {phase: {type: string}}}
            spec:
              type: object
              required: [engine]
              x-kubernetes-validations:
                - {rule: "!has(oldSelf.zone) || has(self.zone)", message: zone cannot be removed, fieldPath: .zone}
                - {rule: "!has(self.replicas) || self.replicas <= 5 || self.tier == 'gold'", message: too many replicas}
              properties:
                engine:
                  type: string
                  maxLength: 12
                  pattern: ^[a-z]+$
                  x-kubernetes-validations: [{rule: self == oldSelf, message: engine is immutable}]
                tier:
                  type: string
                  default: bronze
                  enum: [bronze, silver, gold]
                  x-kubernetes-validations: [{rule: "oldSelf != 'gold' || self == 'gold'", message: gold stays gold}]
                zone: {type: string, minLength: 1, maxLength: 8}
                replicas: {type: integer, minimum: 1, maximum: 200}
                version:
                  type: integer
                  default: 2
                  x-kubernetes-validations:
                    - rule: "oldSelf.hasValue() ? self >= oldSelf.value() : self >= 2"
                      optionalOldSelf: true
                      message: version starts at 2 and only rises
                backup:
                  type: object
                  required: [target]
                  oneOf: [{required: [daily]}, {required: [weekly]}]
                  allOf: [{properties: {keep: {minimum: 2}}}]
                  x-kubernetes-validations: [{rule: self.target == oldSelf.target, message: target is immutable}]
                  properties:
                    target: {type: string, maxLength: 20}
                    keep: {type: integer}
                    daily: {type: boolean}
                    weekly: {type: boolean}
                network:
                  type: object
                  x-kubernetes-validations: [{rule: self == oldSelf}]
                  properties:
                    port: {type: integer, default: 5432, minimum: 1}
                    private: {type: boolean}
                settings:
                  type: object
                  maxProperties: 3
                  additionalProperties:
                    type: string
                    maxLength: 10
                    x-kubernetes-validations: [{rule: "oldSelf != 'locked' || self == oldSelf", message: it is locked}]
                flags:
                  type: array
                  maxItems: 3
                  x-kubernetes-validations: [{rule: "oldSelf.all(flag, flag in self)", message: flags can only be added}]
                  items:
                    type: string
                    maxLength: 8
                    x-kubernetes-validations: [{rule: self == self.lowerAscii(), message: flags are in small letters}]
                disks:
                  type: array
                  maxItems: 4
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name]
                  items:
                    type: object
                    required: [name]
                    properties:
                      name: {type: string, maxLength: 10}
                      size:
                        type: integer
                        default: 2
                        minimum: 1
                        x-kubernetes-validations: [{rule: self >= oldSelf, message: a disk cannot shrink}]
---
apiVersion: updates.example.com/v1
kind: Database
metadata: {name: full}
spec:
  engine: postgres
  tier: gold
  zone: a
  replicas: 7
  version: 101
  backup: {target: bucket, keep: 3, daily: true}
  network: {port: 6432, private: true}
  settings: {fsync: locked, cache: small}
  flags: [audit, tls]
  disks: [{name: data, size: 100}, {name: log}]
---
apiVersion: updates.example.com/v1
kind: Database
metadata: {name: small}
spec:
  engine: mysql
  network: {}
  disks: [{name: log, size: 3}]
