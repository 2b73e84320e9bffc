# 1.34: spec.strategy.rollingUpdate.maxUnavailable
apiVersion: apps/v1
kind: Deployment
metadata: {name: stuck}
spec:
  strategy: {rollingUpdate: {maxSurge: 0%, maxUnavailable: 0}}
  selector: {matchLabels: {app: a}}
  template:
    metadata: {labels: {app: a}}
    spec: {containers: [{name: main, image: app}]}
---
# 1.34: valid
apiVersion: apps/v1
kind: Deployment
metadata: {name: surge-has-a-default}
spec:
  strategy: {rollingUpdate: {maxUnavailable: 0}}
  selector: {matchLabels: {app: a}}
  template:
    metadata: {labels: {app: a}}
    spec: {containers: [{name: main, image: app}]}
---
# 1.34: spec.progressDeadlineSeconds spec.strategy.rollingUpdate
apiVersion: apps/v1
kind: Deployment
metadata: {name: recreate}
spec:
  strategy: {type: Recreate, rollingUpdate: {}}
  minReadySeconds: 600
  selector: {matchLabels: {app: a}}
  template:
    metadata: {labels: {app: a}}
    spec: {containers: [{name: main, image: app}]}
---
# 1.34: spec.template.spec.activeDeadlineSeconds spec.template.spec.restartPolicy
apiVersion: apps/v1
kind: Deployment
metadata: {name: finishes}
spec:
  selector: {matchLabels: {app: a}}
  template:
    metadata: {labels: {app: a}}
    spec: {restartPolicy: Never, activeDeadlineSeconds: 5, containers: [{name: main, image: app}]}
---
# 1.34: spec.updateStrategy.rollingUpdate.maxSurge
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: unavailable-has-a-default}
spec:
  updateStrategy: {rollingUpdate: {maxSurge: 1}}
  selector: {matchLabels: {app: a}}
  template:
    metadata: {labels: {app: a}}
    spec: {containers: [{name: main, image: app}]}
---
# 1.34: spec.updateStrategy.rollingUpdate
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: on-delete}
spec:
  updateStrategy: {type: OnDelete, rollingUpdate: {}}
  selector: {matchLabels: {app: a}}
  template:
    metadata: {labels: {app: a}}
    spec: {containers: [{name: main, image: app}]}
---
# 1.34: valid
# 1.37: spec.updateStrategy.rollingUpdate.maxUnavailable
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: none-unavailable}
spec:
  updateStrategy: {rollingUpdate: {maxUnavailable: 0}}
  selector: {matchLabels: {app: a}}
  template:
    metadata: {labels: {app: a}}
    spec: {containers: [{name: main, image: app}]}
---
# 1.33: valid
# 1.34: spec.template.spec.containers[0].image
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: no-image}
spec:
  selector: {matchLabels: {app: a}}
  template:
    metadata: {labels: {app: a}}
    spec: {containers: [{name: main}]}
---
# 1.32: valid
# 1.33: spec.serviceName
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: service-name}
spec:
  serviceName: a.b
  selector: {matchLabels: {app: a}}
  template:
    metadata: {labels: {app: a}}
    spec: {containers: [{name: main, image: app}]}
---
# 1.34: spec.selector
apiVersion: apps/v1
kind: ReplicaSet
metadata: {name: empty-selector}
spec:
  selector: {}
  template: {spec: {containers: [{name: main, image: app}]}}
---
# 1.34: valid
apiVersion: v1
kind: ReplicationController
metadata: {name: selector-from-labels}
spec:
  template:
    metadata: {labels: {app: a}}
    spec: {containers: [{name: main, image: app}]}
---
# 1.34: valid
apiVersion: batch/v1
kind: Job
metadata: {name: completions-have-a-default}
spec:
  completionMode: Indexed
  template: {spec: {restartPolicy: Never, containers: [{name: main, image: app}]}}
---
# 1.34: metadata.name
apiVersion: batch/v1
kind: Job
metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}
spec:
  template: {spec: {restartPolicy: Never, containers: [{name: main, image: app}]}}
---
# 1.34: spec.selector
apiVersion: batch/v1
kind: Job
metadata: {name: own-selector}
spec:
  selector: {matchLabels: {app: a}}
  template: {spec: {restartPolicy: Never, containers: [{name: main, image: app}]}}
---
# 1.34: spec.backoffLimitPerIndex spec.successPolicy
apiVersion: batch/v1
kind: Job
metadata: {name: not-indexed}
spec:
  backoffLimitPerIndex: 1
  successPolicy: {rules: [{succeededCount: 1}]}
  template: {spec: {restartPolicy: Never, containers: [{name: main, image: app}]}}
---
# 1.34: spec.successPolicy.rules[0].succeededIndexes spec.successPolicy.rules[1].succeededCount
apiVersion: batch/v1
kind: Job
metadata: {name: success}
spec:
  completionMode: Indexed
  completions: 4
  successPolicy: {rules: [{succeededIndexes: 2-4}, {succeededIndexes: "0,2", succeededCount: 3}]}
  template: {spec: {restartPolicy: Never, containers: [{name: main, image: app}]}}
---
# 1.34: spec.podFailurePolicy.rules[0].action spec.podFailurePolicy.rules[0].onExitCodes.containerName spec.podFailurePolicy.rules[0].onExitCodes.values spec.podFailurePolicy.rules[0].onExitCodes.values[1]
apiVersion: batch/v1
kind: Job
metadata: {name: failure}
spec:
  podFailurePolicy:
    rules: [{action: FailIndex, onExitCodes: {containerName: other, operator: In, values: [2, 0]}}]
  template: {spec: {restartPolicy: Never, containers: [{name: main, image: app}]}}
---
# 1.34: metadata.name
apiVersion: batch/v1
kind: CronJob
metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}
spec:
  schedule: "@daily"
  jobTemplate:
    spec:
      template: {spec: {restartPolicy: Never, containers: [{name: main, image: app}]}}
---
# 1.34: spec.schedule spec.timeZone
apiVersion: batch/v1
kind: CronJob
metadata: {name: zone-in-schedule}
spec:
  schedule: TZ=UTC 0 0 * * *
  timeZone: Mars/Olympus
  jobTemplate:
    spec:
      template: {spec: {restartPolicy: Never, containers: [{name: main, image: app}]}}
---
# 1.34: spec.timeZone
apiVersion: batch/v1
kind: CronJob
metadata: {name: local-zone}
spec:
  schedule: "@every 90m"
  timeZone: Local
  jobTemplate:
    spec:
      template: {spec: {restartPolicy: Never, containers: [{name: main, image: app}]}}
---
# 1.34: spec spec.maxUnavailable
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: both}
spec: {minAvailable: 1, maxUnavailable: -1}
---
# 1.34: spec.behavior.scaleUp.policies spec.maxReplicas
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: upside-down}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: a}
  maxReplicas: 2
  minReplicas: 3
  behavior: {scaleUp: {policies: []}}
---
# 1.34: spec.minReplicas
# 1.37: valid
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: to-zero}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: a}
  maxReplicas: 2
  minReplicas: 0
  metrics: [{type: External, external: {metric: {name: a}, target: {type: Value, value: 1}}}]
---
# 1.34: spec.minReplicas
# 1.37: spec.minReplicas
apiVersion: autoscaling/v1
kind: HorizontalPodAutoscaler
metadata: {name: zero-on-cpu}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: a}
  maxReplicas: 2
  minReplicas: 0
---
# 1.33: valid
# 1.34: spec.scaleTargetRef.apiVersion
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: no-group}
spec: {scaleTargetRef: {kind: Deployment, name: a}, maxReplicas: 2}
