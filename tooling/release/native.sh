#!/usr/bin/env bash
# native.sh [FILE]: makes a keelson that needs no Node, by default as apps/operator/dist/keelson.
# It is the built keelson.js inside a copy of an official Node for this system.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
dist=$root/apps/operator/dist
output=${1:-$dist/keelson}
node=$("$root/tooling/toolchain/fetch-tools.sh" official-node)/node
config=$(mktemp)
trap 'rm -f "$config"' EXIT
"$node" --print 'const [, main, output] = process.argv;
  JSON.stringify({ main, output, disableExperimentalSEAWarning: true })' \
  "$dist/keelson.js" "$output" >"$config"
"$node" --build-sea "$config"
