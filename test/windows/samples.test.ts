// The same input gives the same bytes as on Linux.
import { hash } from "node:crypto";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { WRITERS } from "../../src/writers/table.js";
import { folderWith, parseLines, ROOT, sample, trajkit } from "../support.js";
import { filesIn, finish, onWindows, windowsFolderWith, windowsPath } from "./support.js";

function withSamples(folder: string, ...names: string[]) {
  for (const name of names) cpSync(sample(name), join(folder, "logs", name), { recursive: true });
  return folder;
}

test("this is Windows' Node, and an open database cannot be deleted", async () => {
  const script = `const { DatabaseSync } = require(process.argv[1]);
    new DatabaseSync("a.db").exec("CREATE TABLE t (n)");
    try { fs.unlinkSync("a.db"); } catch (error) { console.log(process.platform, error.code); }`;
  const binding = windowsPath(join(ROOT, "node_modules/@photostructure/sqlite/dist/index.cjs"));
  expect((await finish(["-e", script, binding], windowsFolderWith())).stdout).toBe("win32 EBUSY\n");
});

test.each(["0", "2"])("every sample has its verdict, with --jobs %s", async (jobs) => {
  const cwd = withSamples(windowsFolderWith(), ".");
  const args = ["inspect", "logs", "--json", "--jobs", jobs];
  const [windows, linux] = [await onWindows(args, cwd), trajkit(args, { cwd })];
  const verdicts = ({ stdout }) => parseLines(stdout).map(({ input, verdict }) => `${input} ${verdict}`);
  expect(verdicts(linux)).toContain("logs/hermes/state.db ok");
  expect(verdicts(windows)).toEqual(verdicts(linux));
  expect(windows).toEqual(linux);
});

test.each(WRITERS.map(({ id }) => id))("convert --to %s writes its files, and then replaces them", async (format) => {
  const logs = ["claude-code/session", "hermes/state.db"];
  const args = ["convert", "logs", "--to", format, "--out"];
  const [here, there] = [withSamples(folderWith(), ...logs), withSamples(windowsFolderWith(), ...logs)];
  expect(trajkit([...args, "out/new"], { cwd: here }).code).toBe(0);
  const digests = (folder) => Object.entries(filesIn(folder)).map(([name, bytes]) => [name, hash("sha256", bytes)]);
  for (const run of ["first", "second"]) {
    const { code, stderr } = await onWindows([...args, "out\\new"], there);
    expect(code, `the ${run} run: ${stderr}`).toBe(0);
    expect(digests(join(there, "out"))).toEqual(digests(join(here, "out")));
  }
});
