apiVersion: batch/v1
kind: Job
metadata:
  name: shards
  namespace: shop
spec:
  completionMode: Indexed
  completions: 8
  parallelism: 2
  backoffLimitPerIndex: 1
  maxFailedIndexes: 3
  activeDeadlineSeconds: 900
  ttlSecondsAfterFinished: 600
  podReplacementPolicy: Failed
  managedBy: example.com/queue
  successPolicy:
    rules:
    - {succeededIndexes: "0,2-4", succeededCount: 2}
  podFailurePolicy:
    rules:
    - action: FailIndex
      onExitCodes: {containerName: shard, operator: In, values: [1, 42]}
    - action: Ignore
      onPodConditions: [{type: DisruptionTarget, status: "True"}]
  template:
    spec:
      restartPolicy: Never
      containers:
      - {name: shard, image: registry.example/shard:1}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: migrate
spec:
  backoffLimit: 2
  manualSelector: true
  selector:
    matchLabels: {run: migrate-7}
  template:
    metadata:
      labels: {run: migrate-7}
    spec:
      restartPolicy: OnFailure
      containers:
      - name: migrate
        image: registry.example/migrate:7
        env: [{name: TARGET, value: "7"}]
---
apiVersion: batch/v1
kind: CronJob
metadata:
  name: backup
spec:
  schedule: 30 2 * * MON-FRI
  timeZone: Europe/Berlin
  concurrencyPolicy: Forbid
  startingDeadlineSeconds: 300
  successfulJobsHistoryLimit: 3
  failedJobsHistoryLimit: 1
  suspend: false
  jobTemplate:
    metadata:
      labels: {app: backup}
    spec:
      backoffLimit: 0
      template:
        metadata:
          labels: {app: backup}
        spec:
          restartPolicy: OnFailure
          containers:
          - {name: backup, image: registry.example/backup:2}
---
apiVersion: batch/v1
kind: CronJob
metadata:
  name: sweep
spec:
  schedule: "@hourly"
  jobTemplate:
    spec:
      completionMode: Indexed
      completions: 2
      template:
        spec:
          restartPolicy: Never
          containers:
          - {name: sweep, image: registry.example/sweep:2}
