// A place in which a command can be made to fail, and a look at what it left there.

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { onTestFinished } from "vitest";
import { stamp } from "../src/input/stamp.js";
import { type Files, filesUnder, folderWith, ROOT } from "./support.js";

export const hasShell = process.platform !== "win32";
export const canMount = spawnSync("unshare", ["-rm", "mount", "-t", "tmpfs", "none", ROOT]).status === 0;

export async function until(happened: () => boolean) {
  while (!happened()) await setTimeout(5);
}

/** Outputs go under `out/`, whose files count as earlier ones, and `tmp/` is the temporary folder. */
export function stage(files: Files) {
  const cwd = folderWith(files);
  for (const name of ["out", "tmp"]) mkdirSync(join(cwd, name), { recursive: true });
  const under = (name: string) => readdirSync(join(cwd, name), { recursive: true }).map((path) => join(name, path));
  for (const path of filesUnder(join(cwd, "out"))) stamp(path);
  const contentOf = (path: string) => (statSync(path).isFile() ? readFileSync(path, "latin1") : "a folder");

  /** `shell` is a script that runs the command as "$@". */
  function start(
    args: string[],
    { shell, before = [], env }: { shell?: string; before?: string[]; env?: object } = {},
  ) {
    const wrapper = shell === undefined ? [] : ["sh", "-c", shell, "sh"];
    const [program, ...rest] = [...before, ...wrapper, process.execPath, join(ROOT, "dist/cli.js"), ...args];
    const temporary = join(cwd, "tmp");
    const child = spawn(program, rest, { cwd, env: { ...process.env, TMPDIR: temporary, TEMP: temporary, ...env } });
    onTestFinished(() => void child.kill("SIGKILL"));
    // A command that fails stops reading.
    child.stdin.on("error", () => undefined);
    const exited = once(child, "exit");
    const read = (stream) => (stream.destroyed ? "" : text(stream));
    const output = () => Promise.all([read(child.stdout), read(child.stderr)]);
    return { child, exited, output };
  }

  /** `closed` is a stream whose reader has gone before the command starts. */
  async function run(
    args: string[],
    options: Parameters<typeof start>[1] & { input?: string; closed?: "stdout" | "stderr" } = {},
  ) {
    const { child, exited, output } = start(args, options);
    if (options.closed) child[options.closed].destroy();
    child.stdin.end(options.input);
    const [[stdout, stderr], [code]] = await Promise.all([output(), exited]);
    return { code, stdout, stderr };
  }

  /** Everything under `out/` and `tmp/`, with its content. */
  const written = () =>
    Object.fromEntries([...under("out"), ...under("tmp")].map((path) => [path, contentOf(join(cwd, path))]));

  return { cwd, under, start, run, written };
}
