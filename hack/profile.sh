#!/usr/bin/env bash
# Records cmd/trellis/default.pgo from a check of the corpus, and of a fleet made from it.
set -euo pipefail
cd "$(dirname "$0")/.."

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
go test -pgo=off -trimpath -c -o "$scratch/profile" ./cmd/trellis
(cd "$scratch" && TRELLIS_CORPUS=${1:?usage: hack/profile.sh CORPUS} \
  ./profile -test.run '^$' -test.bench '^BenchmarkCheck' -test.benchtime 10s -test.cpuprofile default.pgo)
mv "$scratch/default.pgo" cmd/trellis/
