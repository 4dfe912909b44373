// What tests share: files in a temporary folder, the built command, and a model in a form that is easy to assert.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { DatabaseSync } from "@photostructure/sqlite";
import { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from "@zip.js/zip.js";
import { expect, onTestFinished } from "vitest";
import { type InputOptions, type Message, type Model, type Part, type Reading, read } from "../src/index.js";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));
export const sample = (name: string) => join(ROOT, "samples", name);

export const jsonl = (records: unknown[]) => records.map((record) => `${JSON.stringify(record)}\n`).join("");

/** Text and bytes are written as they are, a list under a `.jsonl` name as lines, and any other value as JSON. */
export type Files = Record<string, unknown>;

/** A folder with these files, removed when the test ends. */
export function folderWith(files: Files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "trajkit-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    const raw = typeof content === "string" || content instanceof Uint8Array;
    const asLines = Array.isArray(content) && name.endsWith(".jsonl");
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), raw ? content : asLines ? jsonl(content) : JSON.stringify(content, null, 2));
  }
  return folder;
}

/** The bytes of a zip with these entries. */
export async function zipWith(entries: Record<string, string | Uint8Array>, options = {}) {
  const writer = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false, ...options });
  for (const [name, content] of Object.entries(entries))
    await writer.add(name, new Uint8ArrayReader(new Uint8Array(Buffer.from(content))));
  return Buffer.from(await writer.close());
}

/** The paths of all files at or under a path. */
export function filesUnder(path: string): string[] {
  return statSync(path).isFile()
    ? [path]
    : readdirSync(path)
        .sort()
        .flatMap((name) => filesUnder(join(path, name)));
}

/** The bytes of a database that these statements make. */
export function databaseWith(sql: string) {
  const path = join(folderWith(), "made.db");
  const database = new DatabaseSync(path);
  database.exec(`PRAGMA synchronous = OFF; ${sql}`);
  database.close();
  return readFileSync(path);
}

export async function collect<Item>(items: AsyncIterable<Item>) {
  const all: Item[] = [];
  for await (const item of items) all.push(item);
  return all;
}

export const readPath = (path: string | string[], options?: InputOptions) => collect(read(path, options));
export const readFiles = (files: Files, options?: InputOptions) => readPath(folderWith(files), options);

export const modelsOf = (readings: Reading[]) => readings.flatMap(({ model }) => model ?? []);

/** The one session at a path, or in these files. It must have a model. */
export async function readOne(input: string | Files, options?: InputOptions) {
  const readings = await readPath(typeof input === "string" ? input : folderWith(input), options);
  expect(readings.map(({ inspection, model }) => (model ? "a model" : inspection.reasons))).toEqual(["a model"]);
  return readings[0] as Required<Reading>;
}

function outlinePart(part: Part) {
  if (part.partType === "text") return part.content;
  if (part.partType === "tool_use")
    return `${part.toolName}(${JSON.stringify(part.arguments) ?? part.rawArguments ?? ""})`;
  if (part.partType === "tool_result") return `${part.toolName ?? "?"} ${part.failure ?? "gave"} ${part.content}`;
  return `<${part.partType}${part.content === undefined ? "" : ` ${part.content}`}>`;
}

function outlineMessage({ role, author, purpose, inherited, abandoned, parts }: Message) {
  const who =
    author === "harness" && role !== "system" ? (purpose ?? `harness ${role}`) : role === "system" ? role : author;
  return `${inherited ? "inherited " : ""}${abandoned ? "abandoned " : ""}${who}: ${parts.map(outlinePart).join(" | ")}`;
}

/** A line for each message of a trajectory: `human: hello`, `model: Bash({"command":"ls"})`, `tool: Bash gave a.txt`. */
export const outline = (model: Model, trajectory = 0) => model.trajectories[trajectory]?.messages.map(outlineMessage);

/** Runs the built command. */
export function trajkit(
  args: string[],
  options: { input?: string | Buffer; cwd?: string; env?: NodeJS.ProcessEnv } = {},
) {
  const env = { ...process.env, NO_COLOR: undefined, FORCE_COLOR: undefined, ...options.env };
  const settings = { cwd: ROOT, ...options, env, encoding: "utf8", maxBuffer: 2 ** 28 } as const;
  const { status, stdout, stderr } = spawnSync(process.execPath, [join(ROOT, "dist/cli.js"), ...args], settings);
  return { code: status, stdout, stderr };
}

export const parseLines = (text: string) =>
  text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

const STREAM = readFileSync(sample("claude-code/stream.jsonl"), "utf8");
let streams = 0;

/** The sample stream under a new session id each time, so that none is a copy of another. All have one size. */
export const newStream = () => Buffer.from(STREAM.replaceAll("c28e6b10", String(++streams).padStart(8, "0")));
