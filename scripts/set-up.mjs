// Installs and builds whatever is missing or stale, so that `npm start` and `npm test` work in a fresh clone.
import { execSync } from "node:child_process";
import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const newestIn = (folder) =>
  Math.max(...readdirSync(folder, { recursive: true }).map((name) => changedAt(join(folder, name))));
// Standard output belongs to the command that runs next.
const run = (command) => execSync(command, { stdio: ["ignore", process.stderr, process.stderr] });

// An installed package has no sources, and is already built.
if (existsSync("src")) {
  if (changedAt("node_modules/.package-lock.json") < changedAt("package-lock.json")) {
    run("npm ci --include=dev --ignore-scripts --no-audit --no-fund");
  }
  if (
    changedAt("dist/cli.js") < Math.max(newestIn("src"), newestIn("web"), newestIn("wasm"), changedAt("package.json"))
  )
    run("npm run --silent build");
}
