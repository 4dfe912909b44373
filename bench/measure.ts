// Runs one command in isolation, and measures it. GNU time starts inside the namespace, so set-up is not counted.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { sum } from "../src/base/collections.js";
import { isolated } from "../test/interop/isolation.js";

const SAMPLE_EVERY_MS = 100;

export interface Cost {
  readonly wallSeconds: number;
  readonly cpuSeconds: number;
  readonly peakBytes: number;
}

export interface Invocation {
  readonly command: string[];
  readonly env?: Record<string, string>;
  /** The exit codes that mean that it did its job. Only 0, unless given. */
  readonly exitCodes?: number[];
}

/** The resident memory of a process and all its descendants. */
function residentKib(pid: string): number {
  try {
    const own = /^VmRSS:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1] ?? 0;
    const children = readdirSync(`/proc/${pid}/task`).flatMap(
      (thread) => readFileSync(`/proc/${pid}/task/${thread}/children`, "utf8").match(/\d+/g) ?? [],
    );
    return Number(own) + sum(children.map(residentKib));
  } catch {
    // It ended while we looked.
    return 0;
  }
}

/** `home` is the command's HOME, temporary folder and working folder. Output goes to files, so no pipe slows it. */
export async function measure(
  { command, env, exitCodes = [0] }: Invocation,
  home: string,
): Promise<Cost & { stdout: string }> {
  const timed = ["time", "--quiet", "--format=%e %U %S %M", "--output=time.txt", ...command];
  const start = isolated(timed, { HOME: home, TMPDIR: home, ...env });
  const outputs = ["stdout.txt", "stderr.txt"].map((name) => openSync(join(home, name), "w"));
  const child = spawn(start.program, start.args, { cwd: home, env: start.env, stdio: ["ignore", ...outputs] });
  outputs.forEach(closeSync);

  let treeKib = 0;
  const sampler = setInterval(() => {
    treeKib = Math.max(treeKib, residentKib(String(child.pid)));
  }, SAMPLE_EVERY_MS);
  const [code, signal] = await once(child, "exit").finally(() => clearInterval(sampler));

  const read = (name: string): string => readFileSync(join(home, name), "utf8");
  if (!exitCodes.includes(code)) throw new Error(`${signal ?? `exit ${code}`}\n${read("stderr.txt").slice(-2000)}`);
  const [wall, user, system, largestKib] = read("time.txt").split(" ").map(Number) as [number, number, number, number];
  // The kernel knows the exact peak of the largest process, and only samples can see several at once.
  const peakBytes = 1024 * Math.max(largestKib, treeKib);
  return { wallSeconds: wall, cpuSeconds: user + system, peakBytes, stdout: read("stdout.txt") };
}
