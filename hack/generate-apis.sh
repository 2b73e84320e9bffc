#!/bin/sh
# Regenerates everything that derives from the types in apis/: deepcopy, conversion and defaulting functions,
# the JSON Schemas in schemas/ and docs/configuration-fields.md.
set -eu
cd "$(dirname "$0")/.."

generate() {
	tool=$1 output=$2
	shift 2
	# The tools have a module of their own, but must load the packages of this one.
	"$(go -C hack/tools tool -n "$tool")" --go-header-file /dev/null --output-file "zz_generated.$output.go" "$@" \
		./apis/... ./examples/reaper/config
}

generate deepcopy-gen deepcopy
generate defaulter-gen defaults
generate conversion-gen conversion --extra-peer-dirs k8s.io/component-base/config/v1alpha1

go run ./hack/schemagen
go run ./examples/reaper/schemagen >examples/reaper/config.schema.json
