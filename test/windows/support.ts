// Runs the built command with Windows' Node, under Wine. The checkout is on drive Z:, and each test's files on C:.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { expect, inject, onTestFinished } from "vitest";
import { type Files, filesUnder, folderWith, ROOT } from "../support.js";

const WINE = inject("wine");
export const DRIVE_C = join(WINE.WINEPREFIX, "drive_c");

export const windowsPath = (path: string) =>
  (path.startsWith(DRIVE_C) ? `C:${path.slice(DRIVE_C.length)}` : `Z:${path}`).replaceAll("/", "\\");

export const CLI = windowsPath(join(ROOT, "dist/cli.js"));

/** A folder on C: with these files. Its name has what trips up paths: a space, an apostrophe and Chinese. */
export function windowsFolderWith(files: Files = {}) {
  const folder = mkdtempSync(join(DRIVE_C, "Li's 日志 "));
  renameSync(folderWith(files), folder);
  return folder;
}

/** The bytes of the files under a folder, by their names in it. */
export const filesIn = (folder: string) =>
  Object.fromEntries(filesUnder(folder).map((path) => [relative(folder, path), readFileSync(path)]));

export interface Options {
  /** With null, standard input stays open. */
  readonly input?: string | null;
  /** Windows' own variables are there too. `USERPROFILE` is the folder that the command runs in. */
  readonly env?: Record<string, string>;
}

/** Starts Node with a list of arguments, or cmd.exe with a line. It is stopped when the test ends. */
export function start(command: string[] | string, cwd: string, options: Options = {}) {
  const temporary = windowsFolderWith();
  const [TEMP, USERPROFILE] = [temporary, cwd].map(windowsPath);
  const env = { TEMP, TMP: TEMP, USERPROFILE, ...options.env };
  const request = { ...options, command, cwd: windowsPath(cwd), env };
  const exchange = windowsFolderWith({ "request.json": request, stdout: "", stderr: "", code: "" });
  const read = (name: string) => readFileSync(join(exchange, name), "utf8");

  const args = [join(ROOT, "test/windows/launcher.cjs"), exchange].map(windowsPath);
  const launcher = spawn("wine", ["C:\\Program Files\\nodejs\\node.exe", ...args], { env: WINE, stdio: "ignore" });
  const ended = once(launcher, "exit");
  onTestFinished(async () => {
    writeFileSync(join(exchange, "stop"), "");
    await ended;
  });
  return { temporary, ended, read };
}

/** Runs a command to its end, and checks that no temporary file stays. */
export async function finish(command: string[] | string, cwd: string, options?: Options) {
  const { temporary, ended, read } = start(command, cwd, options);
  await ended;
  const [code, stdout, stderr] = ["code", "stdout", "stderr"].map(read);
  expect(code, `Wine gave no exit code. ${stderr}`).not.toBe("");
  const drafts = Object.keys(filesIn(cwd)).filter((name) => /\.trajkit-\w+\.tmp/.test(name));
  expect.soft([...readdirSync(temporary), ...drafts], "temporary files").toEqual([]);
  return { code: Number(code), stdout, stderr };
}

/** As `trajkit` in ../support.ts. The arguments arrive as they are written, as they do from cmd.exe. */
export const onWindows = (args: string[], cwd: string, options?: Options) => finish([CLI, ...args], cwd, options);
