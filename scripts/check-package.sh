#!/usr/bin/env bash
# Installs the packed tarball, and the repository by its git URL, and runs both outside the checkout.
set -euo pipefail
root=$(pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

npm pack --silent --pack-destination "$work" > /dev/null
for package in "$work"/trajkit-*.tgz "git+file://$root"; do
  cd "$(mktemp -d -p "$work")"
  echo '{ "type": "module" }' > package.json
  npm install --silent --no-audit --no-fund "$package"
  npx --no trajkit inspect node_modules/trajkit/samples/claude-code/session
  node --input-type=module -e 'import { sources } from "trajkit"; if (sources().length === 0) process.exit(1);'
  test -f node_modules/trajkit/dist/types/index.d.ts
done
