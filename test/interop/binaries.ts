// Peers that come as native programs. They are started directly, without their launchers.
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { cached } from "./cache.js";
import { run } from "./run.js";

export const CCUSAGE_VERSION = "20.0.24";

/** Their packages ship them without execute permission, which a launcher would set. */
export function executable(path: string): string {
  chmodSync(path, 0o755);
  return path;
}

export function ccusageProgram(): string {
  const name = `@ccusage/ccusage-linux-${process.arch}`;
  const pin = `${name}@${CCUSAGE_VERSION}`;
  const folder = cached("ccusage", pin, (target) =>
    run("npm", ["install", "--ignore-scripts", "--prefix", target, pin]),
  );
  return executable(join(folder, "node_modules", name, "bin/ccusage"));
}
