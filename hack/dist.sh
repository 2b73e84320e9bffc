#!/usr/bin/env bash
# Builds static archives and their checksums in dist/. PLATFORMS narrows the list.
set -euo pipefail
cd "$(dirname "$0")/.."
version=${1:?usage: hack/dist.sh VERSION}

rm -rf dist
for platform in ${PLATFORMS:-linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64}; do
  name="trellis_${version}_${platform/\//_}"
  mkdir -p "dist/$name"
  cp LICENSE README.md "dist/$name"
  CGO_ENABLED=0 GOOS=${platform%/*} GOARCH=${platform#*/} go build -trimpath -o "dist/$name/" \
    -ldflags "-s -w -X github.com/trellis/trellis/internal/cli.version=$version" ./cmd/trellis
  # Windows has had tar since version 10.
  tar -C "dist/$name" -czf "dist/$name.tar.gz" .
  rm -r "dist/$name"
done
(cd dist && shasum -a 256 -- *.tar.gz >checksums.txt)
