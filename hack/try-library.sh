#!/usr/bin/env bash
# Builds a program outside the checkout that imports the library, and proves that it links neither OPA nor the checker.
set -euo pipefail
cd "$(dirname "$0")/.."
project=$PWD module=$(go list -m)

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
cat >main.go <<GO
package main

import (
	"encoding/json"
	"log"
	"os"

	"$module/defaulting"
	_ "$module/defaulting/workload"
	_ "$module/validation"
	_ "$module/validation/manifest"
)

func main() {
	config, err := defaulting.Decode([]byte("apiVersion: controllermanager.config.gardener.cloud/v1alpha1\nkind: ControllerManagerConfiguration\n"))
	if err == nil {
		err = json.NewEncoder(os.Stdout).Encode(config)
	}
	if err != nil {
		log.Fatal(err)
	}
}
GO
go mod init example.com/controller
go mod edit -replace "$module=$project"
go mod tidy
go run . | grep '"shootMonitorPeriod":"3m20s"'
if go list -deps . | grep -E "open-policy-agent|spf13/cobra|kustomize|$module/internal"; then
  echo "The library links the packages above." >&2
  exit 1
fi
