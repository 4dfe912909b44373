#!/usr/bin/env bash
# Runs trajkit outside the checkout: from the packed tarball, from its git URL, and from the bundle with no network.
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
  node --input-type=module -e 'import { sources } from "trajkit"; if ((await sources()).length === 0) process.exit(1);'
  test -f node_modules/trajkit/dist/types/index.d.ts
  node "$root/scripts/check-page.mjs" node_modules/.bin/trajkit serve
done

npm install --silent --no-audit --no-fund --global --install-links --prefix "$work/global" "git+file://$root"
"$work/global/bin/trajkit" --version

cd "$root"
npm run --silent bundle > /dev/null
bundle="$work/轨迹 tools"
cp -r bundle/trajkit "$bundle"
cd "$work"
[ "$(id -u)" = 0 ] && namespace=-n || namespace=-rn
unshare "$namespace" sh -c 'ip link set lo up && exec "$@"' - node "$root/scripts/check-page.mjs" "$bundle/start.sh"

# npm starts in the bundle's folder, and the path is relative to this one.
cd "$bundle/samples"
npm start --silent -- inspect claude-code/session

# Without Node, the launcher fails and names the version that package.json asks for.
mkdir "$work/bin"
ln -s "$(command -v cat)" "$(command -v dirname)" "$work/bin"
if advice=$(PATH="$work/bin" "$bundle/start.sh" 2>&1 < /dev/null); then exit 1; fi
grep -F "Node.js $(node -p 'require("../package.json").engines.node.slice(2)') or later" <<< "$advice"
