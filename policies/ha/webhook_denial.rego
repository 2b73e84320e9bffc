# METADATA
# title: Object that Gardener's webhook denies
# description: >-
#   The Namespace turns on Gardener's HA webhook, and with this annotation the object cannot be created. In the
#   gardener profile, gardener/ha-annotations reports it.
# custom:
#   id: ha/webhook-denial
#   severity: error
#   profiles: [default, strict]
#   kinds: [Deployment, StatefulSet, HorizontalPodAutoscaler]
#   help: give the annotation a whole number, or remove it
#   bad: |
#     metadata:
#       labels:
#         high-availability-config.resources.gardener.cloud/type: server
#       annotations:
#         high-availability-config.resources.gardener.cloud/replicas: "three"
#     ---
#     apiVersion: v1
#     kind: Namespace
#     metadata:
#       name: shop
#       labels:
#         high-availability-config.resources.gardener.cloud/consider: "true"
#   good: |
#     metadata:
#       labels:
#         high-availability-config.resources.gardener.cloud/type: server
#       annotations:
#         high-availability-config.resources.gardener.cloud/replicas: "3"
#     ---
#     apiVersion: v1
#     kind: Namespace
#     metadata:
#       name: shop
#       labels:
#         high-availability-config.resources.gardener.cloud/consider: "true"
package trellis.rules.ha.webhook_denial

import data.trellis.gardener
import data.trellis.result

_path := ["metadata", "annotations", concat("", [gardener.prefix, "replicas"])]

findings contains result.at(result.self, _path, text) if {
	text := sprintf("is denied on admission, because %s", [input.denial])
}
