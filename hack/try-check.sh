#!/usr/bin/env bash
# Runs the test in hack/host from a module outside the checkout, under the race detector.
set -euo pipefail
cd "$(dirname "$0")/.."
project=$PWD module=$(go list -m)

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp hack/host/host_test.go go.sum "$scratch"
cd "$scratch"
go mod init example.com/controller
# Requiring the project first pins its dependencies, where tidy would look for the newest.
go mod edit -require "$module@v0.0.0" -replace "$module=$project"
go mod tidy
CGO_ENABLED=1 go test -race -count=1 .
