import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { progressLine } from "../src/commands/shared/console.js";
import { folderWith, parseLines, sample, trajkit } from "./support.js";

const STREAM = "samples/claude-code/stream.jsonl";
const stream = readFileSync(sample("claude-code/stream.jsonl"), "utf8");

test("inspect gives the verdict first, and every grade with its sign and word", () => {
  const { code, stdout } = trajkit(["inspect", STREAM]);
  expect(code).toBe(0);
  expect(stdout.split("\n")[0]).toBe(`● ok  ${STREAM}  claude-code stream 2.1.80`);
  expect(stdout).toMatch(/Turn +1 {2}◐ derivable/);
});

test.each([
  [{}, false],
  [{ FORCE_COLOR: "1" }, true],
  [{ FORCE_COLOR: "1", NO_COLOR: "1" }, false],
])("colour in a pipe with %j is %s", (env, coloured) => {
  expect(trajkit(["inspect", STREAM], { env }).stdout.includes("\u001b[32m● ok")).toBe(coloured);
});

test.each([
  ["empty", "", 2, "The file is empty."],
  ["binary", Buffer.from([0x89, 0x50, 0, 0, 1]), 2, "binary data"],
  ["UTF-16", Buffer.from(`\ufeff${stream}`, "utf16le"), 0, "claude-code"],
  ["unmarked UTF-16", Buffer.from(stream, "utf16le"), 2, "save it as UTF-8"],
  ["a cut-off document", '{"messages": [{"role": "us', 2, "cut off"],
  ["cut-off lines", stream.slice(0, -20), 1, "cut off at the end of the file.  input:5"],
  ["deeply nested", "[".repeat(200_000) + "]".repeat(200_000), 2, "limit of 256 levels"],
])("%s input gets its message and exit code", (_, content, exit, message) => {
  const { code, stdout, stderr } = trajkit(["inspect", "input"], { cwd: folderWith({ input: content }) });
  expect([code, stderr]).toEqual([exit, ""]);
  expect(stdout).toContain(message);
});

test.each([
  [["inspect", "nowhere.jsonl"], "Cannot open nowhere.jsonl: no such file or folder"],
  [["inspect", STREAM, "--source", "claude"], "Did you mean claude-code?"],
  [["inspect"], "missing required argument"],
  [["convert", STREAM, "--to", "pdf"], "'pdf' is invalid"],
  [["convert", STREAM, "--to", "model", "--out", STREAM], "Will not overwrite"],
  [["inspekt"], "Did you mean inspect?"],
])("%j is bad usage", (args, message) => {
  const { code, stdout, stderr } = trajkit(args);
  expect([code, stdout]).toEqual([3, ""]);
  expect(stderr).toContain(message);
});

test("finding nothing is no pass", () => {
  expect(trajkit(["inspect", folderWith()])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("No sessions were found"),
  });
});

test("standard input is read, and leaves no temporary file", () => {
  const temporary = folderWith();
  const { stdout } = trajkit(["convert", "-", "--to", "model"], { input: stream, env: { TMPDIR: temporary } });
  const [{ provenance, trajectories }] = parseLines(stdout);
  expect(provenance.fingerprint).toBe(`sha256:${createHash("sha256").update(stream).digest("hex")}`);
  expect([trajectories[0].messages[0].loc, readdirSync(temporary)]).toEqual([{ file: "-", line: 2 }, []]);
});

test("every output of a forced source says so", () => {
  const forced = (...args) => trajkit([...args, STREAM, "--source", "claude-code"]).stdout;
  for (const command of ["inspect", "match"]) expect(forced(command)).toContain("FORCED");
  expect(parseLines(forced("convert", "--to", "model"))[0].provenance.forced).toBe(true);
});

test("match gives a line for each input, with null for a refusal", () => {
  const { code, stdout } = trajkit(["match", STREAM, "samples/refused/stranger.json", "--json"]);
  expect([code, parseLines(stdout).map(({ source }) => source)]).toEqual([2, ["claude-code", null]]);
});

test("convert writes well-formed text, and nothing for a rejected input", () => {
  const cwd = folderWith({ "a.jsonl": stream.replace("two ports", "\\ud83d \\\\ud83d"), "b.json": {} });
  expect(trajkit(["convert", "b.json", "--to", "model", "--out", "none.jsonl"], { cwd }).code).toBe(2);
  expect(trajkit(["convert", "a.jsonl", "--to", "model", "--out", "out/a.jsonl"], { cwd }).code).toBe(0);
  expect(readdirSync(cwd, { recursive: true }).sort()).toEqual(["a.jsonl", "b.json", "out", join("out", "a.jsonl")]);
  expect(readFileSync(join(cwd, "out/a.jsonl"), "utf8")).toContain("covers \ufffd \\\\ud83d,");
});

test("a name cannot send control codes to the terminal", () => {
  const cwd = folderWith({ "a.jsonl": stream.replaceAll("c28e6b10", "\\u001b[2J") });
  expect(trajkit(["inspect", "a.jsonl"], { cwd }).stdout).toContain("Session     \\u001b[2J-");
});

test("metamodel and sources describe the product", () => {
  expect(JSON.parse(trajkit(["metamodel"]).stdout).$defs.Message.properties.role.enum).toContain("tool");
  expect(trajkit(["metamodel", "--to", "mermaid"]).stdout.match(/\*--/g)).toHaveLength(8);
  expect(trajkit(["sources", "claude-code"]).stdout).toContain("weight 3  chained-message");
});

test("progress shows the rate and the time left", () => {
  expect(progressLine("reading", 500, 2000, 10_000)).toBe(
    `reading ${"█".repeat(6)}${"░".repeat(18)} 500/2,000  50/s  30 s left`,
  );
});
