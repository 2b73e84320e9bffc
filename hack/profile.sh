#!/usr/bin/env bash
# Records cmd/trellis/default.pgo from checks of the corpus, of a fleet made from it, and of public repositories.
set -euo pipefail
cd "$(dirname "$0")/.."

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
go test -pgo=off -trimpath -c -o "$scratch/profile" ./cmd/trellis
(cd "$scratch" && TRELLIS_CORPUS=${1:?usage: hack/profile.sh CORPUS [REPOSITORIES]} TRELLIS_REPOSITORIES=${2:-} \
  ./profile -test.run '^$' -test.bench '^BenchmarkCheck' -test.benchtime 10s -test.cpuprofile default.pgo)
mv "$scratch/default.pgo" cmd/trellis/
