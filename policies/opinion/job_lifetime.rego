# METADATA
# title: Job that is kept, or may start, for ever
# description: >-
#   A finished Job and its pods stay until someone deletes them, and a CronJob without a deadline makes up for a
#   missed run however late it is. Flux and Argo CD run a Job again once it has been cleaned away.
# custom:
#   id: opinion/job-lifetime
#   severity: warning
#   profiles: [none]
#   kinds: [CronJob, Job]
#   help: set ttlSecondsAfterFinished on a Job, and startingDeadlineSeconds on a CronJob
#   bad: |
#     apiVersion: batch/v1
#     kind: Job
#     metadata: {name: web}
#     spec:
#       template:
#         spec:
#           restartPolicy: Never
#           containers:
#           - {name: app, image: registry.example/web:1.4.2}
#   good: |
#     apiVersion: batch/v1
#     kind: Job
#     metadata: {name: web}
#     spec:
#       ttlSecondsAfterFinished: 3600
#       template:
#         spec:
#           restartPolicy: Never
#           containers:
#           - {name: app, image: registry.example/web:1.4.2}
package trellis.rules.opinion.job_lifetime

import data.trellis.result

findings contains result.at(result.self, ["spec", field], sprintf("has no %s", [field])) if {
	startswith(input.object.apiVersion, "batch/")
	field := _fields[input.object.kind]
	not input.object.spec[field]

	# Helm and Argo CD delete their own hooks.
	not input.object.metadata.annotations["helm.sh/hook"]
	not input.object.metadata.annotations["argocd.argoproj.io/hook"]
}

_fields := {"CronJob": "startingDeadlineSeconds", "Job": "ttlSecondsAfterFinished"}
