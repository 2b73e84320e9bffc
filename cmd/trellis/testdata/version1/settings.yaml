version: 1
profile: default
kubernetesVersion: "1.34"
gardenerVersion: "1.140"
namespace: shop
zones: [a, b]
failureTolerance: node
enable: [security/writable-root]
disable: [pss-restricted/*]
severities: {ha/pdb-missing: error, workload/requests: off}
format: concise
output: report.txt
failOn: warning
baseline: baseline.txt
exclude: [vendor]
context: [apps]
policies: []
charts: []
overrides:
- files: [apps]
  disable: [security/writable-root]
exceptions:
- rule: security/image-unpinned
  file: apps/*.yaml
  path: spec.containers[*].image
  kind: Pod
  namespace: shop
  name: agent
  container: main
  reason: built on every commit
  expires: 2999-01-31
