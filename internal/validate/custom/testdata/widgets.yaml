apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.example.com
spec:
  group: example.com
  names: {kind: Widget, plural: widgets}
  scope: Namespaced
  versions:
    - name: v1alpha1
      served: false
      storage: false
      schema:
        openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
    - name: v1beta1
      served: true
      storage: false
      deprecated: true
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            spec: {type: object, x-kubernetes-preserve-unknown-fields: true}
            status:
              type: object
              properties:
                phase: {type: string}
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
      schema:
        openAPIV3Schema:
          type: object
          description: A widget.
          properties:
            metadata:
              type: object
              properties:
                name: {type: string, maxLength: 10}
            status:
              type: object
              required: [phase]
              properties:
                phase: {type: string}
            spec:
              type: object
              properties:
                description: {type: string, description: A field that is named like a keyword.}
                replicas: {type: integer, format: int32, minimum: 0, exclusiveMinimum: true}
                ratio: {type: number, maximum: 1, exclusiveMaximum: true, multipleOf: 0.25}
                enabled: {type: boolean}
                colour: {type: string, enum: [red, green]}
                code: {type: string, pattern: "^[a-z]+$", minLength: 2}
                size:
                  x-kubernetes-int-or-string: true
                  anyOf: [{type: integer}, {type: string}]
                  pattern: "^[0-9]+%$"
                target:
                  type: object
                  required: [host, scheme]
                  properties:
                    host: {type: string}
                    scheme: {type: string, default: https}
                note:
                  type: object
                  required: [text]
                  properties:
                    text: {type: string, nullable: true}
                source:
                  type: object
                  oneOf: [{required: [git]}, {required: [image]}]
                  properties:
                    git: {type: string}
                    image: {type: string}
                guard:
                  type: object
                  not:
                    required: [mode]
                    properties:
                      mode: {enum: [open]}
                  properties:
                    mode: {type: string}
                values:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  properties:
                    known:
                      type: object
                      properties:
                        count: {type: integer}
                anything: {x-kubernetes-preserve-unknown-fields: true}
                blobs:
                  type: array
                  x-kubernetes-preserve-unknown-fields: true
                  items: {type: object}
                closed: {type: object}
                loose: {type: object, additionalProperties: true}
                limits:
                  type: object
                  maxProperties: 2
                  additionalProperties: {type: integer}
                template: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
                tags:
                  type: array
                  maxItems: 3
                  x-kubernetes-list-type: set
                  items: {type: string}
                weights:
                  type: array
                  items: {type: integer, default: 1}
                ports:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [port, protocol]
                  items:
                    type: object
                    required: [port]
                    properties:
                      port: {type: integer}
                      protocol: {type: string, default: TCP}
                since: {type: string, format: date-time}
                timeout: {type: string, format: duration}
                address: {type: string, format: ipv4}
                bundle: {type: string, format: byte}
                link: {type: string, format: uri-reference}
