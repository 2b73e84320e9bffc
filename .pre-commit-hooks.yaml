- id: trellis
  name: trellis
  description: Check changed manifests, overlays, charts and Gardener configurations.
  entry: trellis check --context .
  language: golang
  # A chart's helpers and a generator's inputs change what is rendered, too.
  files: (?i)\.(ya?ml|json|tpl|env)$|(^|/)Kustomization$
  # One process sees all the changed files, and uses every core by itself.
  require_serial: true
- id: trellis-fix
  name: trellis fix
  description: Apply the safe fixes to changed manifests.
  entry: trellis fix --context .
  language: golang
  files: (?i)\.(ya?ml|json)$
  require_serial: true
