// Makes bundle/trajkit, a folder that runs on Windows, macOS and Linux with only Node and no network.
import { execSync } from "node:child_process";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";

const SYSTEMS = ["win32", "darwin", "linux"];
const LAUNCHER = [
  "start.sh",
  "start.bat",
  "scripts/start.mjs",
  "scripts/set-up.mjs",
  "scripts/check-node.cjs",
  "scripts/get-node.txt",
];
const folder = resolve("bundle/trajkit");
const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

// npm installs only this system's variant of a package that comes in several.
for (const [path, { dev, os }] of Object.entries(readJson("package-lock.json").packages)) {
  if (!dev && os && !SYSTEMS.every((system) => os.includes(system)))
    throw new Error(`${path} is only for ${os.join(", ")}, so the bundle would not run on every system.`);
}

const manifest = readJson("package.json");
rmSync(folder, { recursive: true, force: true });
for (const path of [
  ...manifest.files,
  ...LAUNCHER,
  "docs",
  "README.md",
  "README.zh-CN.md",
  "CONTRIBUTING.md",
  "LICENSE",
  "package-lock.json",
])
  cpSync(path, join(folder, path), { recursive: true });
// The name that macOS runs on a double click.
cpSync("start.sh", join(folder, "start.command"));
const bundled = { ...manifest, scripts: { start: manifest.scripts.start } };
writeFileSync(join(folder, "package.json"), `${JSON.stringify(bundled, null, 2)}\n`);
// Links would not survive a zip, or a copy to Windows.
execSync("npm ci --omit=dev --ignore-scripts --no-bin-links --no-audit --no-fund", { cwd: folder, stdio: "inherit" });
console.log(`Hand over ${folder}. It starts with start.bat on Windows, start.command on macOS, and start.sh on Linux.`);
