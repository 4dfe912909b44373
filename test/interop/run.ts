import { type SpawnSyncOptions, spawnSync } from "node:child_process";

// The test's own timeout cannot interrupt a synchronous child.
const TIMEOUT_MS = 600_000;

/** Runs a program and gives its standard output. A failure throws, with all that the program said. */
export function run(program: string, args: string[], options: SpawnSyncOptions = {}) {
  const settings = { timeout: TIMEOUT_MS, maxBuffer: 2 ** 28, ...options, encoding: "utf8" } as const;
  const { error, status, signal, stdout, stderr } = spawnSync(program, args, settings);
  if (!error && status === 0) return stdout;
  const cause = error?.message ?? signal ?? `exit ${status}`;
  throw new Error(`${[program, ...args].join(" ")} failed (${cause})\n${stdout ?? ""}${stderr ?? ""}`);
}
