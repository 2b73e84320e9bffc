#!/usr/bin/env bash
# Fails when a generated file is stale. It generates in a copy, so the work tree stays as it is.
set -euo pipefail
cd "$(dirname "$0")/.."

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
for copy in committed generated; do
  mkdir "$scratch/$copy"
  git ls-files -z --cached --others --exclude-standard | tar -c --null --ignore-failed-read -T - | tar -x -C "$scratch/$copy"
done
GOFLAGS="$(go env GOFLAGS) -trimpath" "$scratch/generated/hack/generate.sh"
if ! (cd "$scratch" && diff -ru committed generated); then
  echo "Generated files are stale: run make generate." >&2
  exit 1
fi
