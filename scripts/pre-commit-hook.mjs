#!/usr/bin/env node
// Builds trajkit in pre-commit's checkout on first use, then runs it. With `language: node`, pre-commit installs
// globally from git, and npm then runs the build without the packages that it needs.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
execFileSync(process.execPath, ["scripts/set-up.mjs"], { cwd: root, stdio: "inherit" });
await import("../dist/cli.js");
