// One command for each case. To add one, give its files, its arguments and what must come of them.
import { readFileSync } from "node:fs";
import { relative } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { PLUGIN, LOG as PLUGIN_LOG } from "../plugin-support.js";
import { type Files, filesUnder, parseLines, sample, zipWith } from "../support.js";
import { filesIn, type Options, onWindows, windowsFolderWith, windowsPath } from "./support.js";

interface Case extends Options {
  readonly files?: Files;
  /** `HERE` stands for the folder of the files, with its drive letter. The command runs in it. */
  readonly args: string[];
  /** 0 by default. */
  readonly code?: number;
  /** Each session of `inspect --json`, as its input and its verdict. */
  readonly sessions?: string[];
  readonly stdout?: RegExp;
  readonly stderr?: RegExp;
  /** The files that it writes, with what each holds. All others must stay as they were. */
  readonly writes?: Record<string, RegExp>;
}

const LOG = readFileSync(sample("claude-code/stream.jsonl"));
const STORE = readFileSync(sample("hermes/state.db"));
const SESSION = sample("claude-code/session");
const WITH_SIDE_FILES = Object.fromEntries(
  filesUnder(SESSION).map((path) => [relative(SESSION, path), readFileSync(path)]),
);
const MAIN_FILE = Object.keys(WITH_SIDE_FILES).find((name) => !name.includes("/"));

const CASES: Record<string, Case> = {
  "a relative path with backslashes": {
    files: { "logs/新/a.jsonl": LOG },
    args: ["inspect", ".\\logs\\新\\", "--json"],
    sessions: ["logs/新/a.jsonl ok"],
  },
  "paths with drive letters, on two drives": {
    files: { "a.db": STORE },
    args: ["inspect", "HERE\\a.db", windowsPath(sample("claude-code/stream.jsonl")), "--json"],
    sessions: ["HERE/a.db ok", `Z:${sample("claude-code/stream.jsonl")} ok`],
  },
  "a zip, with side files, a store and a name that Windows forbids": {
    files: { "a.zip": await zipWith({ ...WITH_SIDE_FILES, "con:?.jsonl": LOG, "state.db": STORE }) },
    args: ["inspect", "a.zip", "--json", "--jobs", "2"],
    sessions: [`a.zip!/${MAIN_FILE} ok`, "a.zip!/con:?.jsonl ok", "a.zip!/state.db ok"],
  },
  "a compressed store": {
    files: { "state.db.gz": gzipSync(STORE) },
    args: ["inspect", "state.db.gz", "--json"],
    sessions: ["state.db.gz ok"],
  },
  "a damaged store is called damaged": {
    files: { "a.db": STORE.subarray(0, -1024) },
    args: ["inspect", "a.db"],
    code: 2,
    stdout: /the database is damaged/,
  },
  "standard input": { input: String(LOG), args: ["inspect", "-"], stdout: /claude-code/ },
  "a plugin's source and rule, in workers": {
    files: { "plugins/acme.mjs": PLUGIN, "run.jsonl": PLUGIN_LOG },
    args: ["check", "run.jsonl", "--plugin", "HERE\\plugins\\acme.mjs", "--jobs", "1", "--sarif", "out\\a.sarif"],
    code: 2,
    stdout: /ACME1/,
    writes: { "out/a.sarif": /"uri": ?"run\.jsonl"/ },
  },
  "a plugin's fault names its line": {
    files: { "acme.mjs": "export const apiVersion = 1;\nthrow new Error('no');", "a.jsonl": LOG },
    args: ["inspect", "a.jsonl", "--plugin", ".\\acme.mjs"],
    code: 3,
    stderr: /acme\.mjs:2\b.*: no\./,
  },
  "an input is not overwritten under its name in other letters": {
    files: { "a.jsonl": LOG },
    args: ["convert", "a.jsonl", "--to", "model", "--out", "HERE\\A.JSONL"],
    code: 3,
  },
};

test.each(Object.entries(CASES))("%s", async (_, { files, args, code = 0, sessions, writes = {}, ...rest }) => {
  const { stdout = /^/, stderr = /^/, ...options } = rest;
  const cwd = windowsFolderWith(files);
  const [here, before] = [windowsPath(cwd), filesIn(cwd)];
  const result = await onWindows(
    args.map((arg) => arg.replace("HERE", here)),
    cwd,
    options,
  );
  expect(result).toEqual({ code, stdout: expect.stringMatching(stdout), stderr: expect.stringMatching(stderr) });
  if (sessions) {
    const found = parseLines(result.stdout).map(({ input, verdict }) => `${input} ${verdict}`);
    expect(found.map((line) => line.replace(here.replaceAll("\\", "/"), "HERE"))).toEqual(sessions);
  }
  const changed = Object.entries(filesIn(cwd)).filter(([name, bytes]) => !before[name]?.equals(bytes));
  expect(Object.fromEntries(changed.map(([name, bytes]) => [name, String(bytes)]))).toEqual(
    Object.fromEntries(Object.entries(writes).map(([name, text]) => [name, expect.stringMatching(text)])),
  );
  expect(Object.keys(filesIn(cwd))).toEqual(expect.arrayContaining(Object.keys(before)));
});
