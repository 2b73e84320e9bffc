- id: trellis
  name: trellis
  description: Check changed manifests, overlays, charts and Gardener configurations.
  entry: trellis check --hook --context .
  language: golang
  # A chart's helpers and a generator's inputs change what is rendered, too.
  files: (?i)\.(ya?ml|json|tpl|env)$|(^|/)Kustomization$
  # pre-commit passes no deleted files, so trellis asks git for them.
  always_run: true
  # Without these it would also run for a commit message, and after a checkout.
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0
  # One process sees all the changed files, and uses every core by itself.
  require_serial: true
- id: trellis-fix
  name: trellis fix
  description: Apply the safe fixes to changed manifests.
  entry: trellis fix --context .
  language: golang
  files: (?i)\.(ya?ml|json)$
  require_serial: true
