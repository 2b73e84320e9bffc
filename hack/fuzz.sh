#!/usr/bin/env bash
# Runs each fuzz target for the given time. `make test` only replays their seeds.
set -euo pipefail
cd "$(dirname "$0")/.."

git grep -o '^func Fuzz[A-Za-z]*' -- '*_test.go' | while IFS=: read -r file target; do
  go test -pgo=off -run '^$' -fuzz "^${target#func }\$" -fuzzminimizetime 0 -fuzztime "${1:?usage: hack/fuzz.sh TIME}" "./$(dirname "$file")"
done
