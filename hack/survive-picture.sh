#!/usr/bin/env bash
# Makes docs/survive.png again, from the page of examples/survive. It needs chromium on PATH.
set -euo pipefail
cd "$(dirname "$0")/.."

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
go run -pgo=off ./cmd/trellis survive --format html examples/survive > "$scratch/survive.html"

flags=(
  --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update
  --disable-sync --hide-scrollbars --window-size=1280,860 "--user-data-dir=$scratch/profile"
)
# Chromium does not start as root with its sandbox.
if [ "$(id -u)" = 0 ]; then
  flags+=(--no-sandbox)
fi
# The address chooses the worst workload, and its drain.
chromium "${flags[@]}" --screenshot=docs/survive.png "file://$scratch/survive.html#w0-drain"
