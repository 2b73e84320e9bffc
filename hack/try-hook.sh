#!/usr/bin/env bash
# Has the real pre-commit install the committed hooks into a scratch repository, and commits there.
set -euo pipefail
cd "$(dirname "$0")/.."
project=$PWD

scratch=$(mktemp -d)
trap 'chmod -R u+w "$scratch" && rm -rf "$scratch"' EXIT
# pre-commit builds with a GOPATH of its own, and would otherwise download the modules again.
GOMODCACHE=$(go env GOMODCACHE)
export GOMODCACHE PRE_COMMIT_HOME=$scratch/cache GOFLAGS="$(go env GOFLAGS) -trimpath"
git init -q "$scratch/repository"
cd "$scratch/repository"
git config user.name test
git config user.email test@example.com
cat >.pre-commit-config.yaml <<YAML
repos:
- repo: file://$project
  rev: $(git -C "$project" rev-parse HEAD)
  hooks:
  - id: trellis-fix
  - id: trellis
YAML
pre-commit install

fail() {
  cat "$scratch/log" >&2
  echo "$1" >&2
  exit 1
}
commit() {
  git add -A
  git commit -m "$1" >"$scratch/log" 2>&1
}

cp -r "$project"/testdata/cases/40-objects-split-over-files/* .
commit "Add the app" && fail "trellis-fix did not stop a commit that it changed."
grep -q topologySpreadConstraints workloads/app.yaml || fail "trellis-fix did not add the spread."
commit "Add the app" || fail "A good commit was blocked."

# Only the unchanged neighbours show that this budget blocks drains.
sed -i.old 's/maxUnavailable: 1/minAvailable: 3/' scaling/pdb.yaml && rm scaling/pdb.yaml.old
commit "Tighten the budget" && fail "A bad commit went through."
grep -q ha/pdb-blocks-drain "$scratch/log" || fail "The commit was blocked for another reason."
echo "The hooks blocked a bad commit and let a good one through."
