#!/usr/bin/env bash
# Writes all generated code, schemas and manual pages.
set -euo pipefail
cd "$(dirname "$0")/.."

# A generator that fails must leave the old file, which later ones may need to compile.
write() {
  local text
  text=$(go run "./hack/$1")
  printf '%s\n' "$text" >"$2"
}

hack/generate-apis.sh
write compile-rules internal/policy/compiled/zz_generated.rules.go
write rule-reference docs/rules.md
