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
# Its autoscaler lacks a request, which is no matter here.
printf 'version: 1\ndisable: [workload/autoscaler-requests]\n' >.trellis.yaml
commit "Add the app" && fail "trellis-fix did not stop a commit that it changed."
grep -q topologySpreadConstraints workloads/app.yaml || fail "trellis-fix did not add the spread."
commit "Add the app" || fail "A good commit was blocked."

# Only the unchanged neighbours show that this budget blocks drains.
sed -i.old 's/maxUnavailable: 1/minAvailable: 3/' scaling/pdb.yaml && rm scaling/pdb.yaml.old
commit "Tighten the budget" && fail "A bad commit went through."
grep -q ha/pdb-blocks-drain "$scratch/log" || fail "The commit was blocked for another reason."
git reset -q --hard

mkdir overlay
for name in cart shop; do
  printf 'apiVersion: v1\nkind: ServiceAccount\nmetadata: {name: %s}\n' "$name" >"overlay/$name.yaml"
done
echo 'resources: [cart.yaml, shop.yaml]' >overlay/kustomization.yaml
commit "Add an overlay" || fail "A good overlay was blocked."

# pre-commit passes no file for a deletion.
rm overlay/cart.yaml
git commit -am "Delete a listed file" >"$scratch/log" 2>&1 && fail "The deletion of a listed file went through."
grep -q 'overlay/kustomization.yaml.*cart.yaml' "$scratch/log" || fail "The deletion was blocked for another reason."
git commit -q --no-verify -am "Delete a listed file"
pre-commit run trellis --from-ref HEAD~ --to-ref HEAD >"$scratch/log" 2>&1 && fail "A range with the deletion passed."
grep -q 'overlay/kustomization.yaml.*cart.yaml' "$scratch/log" || fail "The range failed for another reason."

# The broken overlay is now an old finding.
echo "A shop" >README.md
commit "Add a README" || fail "An old finding blocked a commit of only a README."

echo 'resources: [shop.yaml]' >overlay/kustomization.yaml
commit "Mend the overlay" || fail "The mended overlay was blocked."
rm -r overlay
commit "Delete the overlay" || fail "A harmless deletion was blocked."
echo "The hooks blocked the bad commits and let the good ones through."
