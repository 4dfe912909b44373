// What a user who works in Chinese reads, from the built command.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { inspect } from "../src/index.js";
import { maskModel } from "../src/privacy/masking.js";
import { redact } from "../src/privacy/redact.js";
import { nextStepsOf } from "../src/reports/verdict-words.js";
import {
  collect,
  databaseWith,
  folderWith,
  jsonl,
  newStream,
  readFiles,
  readOne,
  readPath,
  sample,
  trajkit,
  zipWith,
} from "./support.js";

const run = (args: string[], cwd?: string, LC_ALL = "C") => trajkit(args, { cwd, env: { LC_ALL } });
const inChinese = (args: string[], cwd?: string) => run([...args, "--lang", "zh"], cwd);

/** Three plain words in a row. Commands are in backticks, and a candidate's line has only ids. */
const englishIn = (text: string) =>
  text
    .split("\n")
    .filter((line) =>
      /(?:^|[ （])[A-Za-z][a-z]+ [a-z]+ [a-z]+\b/.test(line.replace(/`[^`]*`|^ +\d\.\d\d .*|\S+\/\S+.*/g, "")),
    );

const STREAM = newStream().toString();
const SESSION = "claude-code/session/5f0c7a52-91be-4d07-a6c3-2e84b1d9c730";
const streamWith = (line: string) => `${newStream()}${line}`;

async function damagedFiles() {
  return {
    "cut.jsonl": streamWith('{"type":"assistant","mess'),
    "invalid.jsonl": streamWith("{nonsense}\n"),
    "unknown.jsonl": streamWith('{"type":"hologram"}\n'),
    "headless.jsonl": newStream().toString().split("\n").slice(1).join("\n"),
    "alone.jsonl": readFileSync(sample(`${SESSION}.jsonl`)),
    "empty.json": "",
    "binary.json": Buffer.alloc(80),
    "half.json": '{\n"messages": [',
    "other.json": '{"weather": "fine"}',
    "notes.md": "Notes",
    "cut.zip": Buffer.from(await zipWith({ "a.jsonl": STREAM })).subarray(0, 200),
  };
}

describe("--lang zh", () => {
  test.for(["inspect --full", "inspect", "match", "convert --to openai", "stats", "doctor", "qc"])(
    "%s shows no English prose on damaged and refused files",
    { timeout: 60_000 },
    async (command) => {
      const cwd = folderWith(await damagedFiles());
      const { stdout, stderr } = inChinese([...command.split(" "), ".", sample("refused")], cwd);
      const shown = command.startsWith("convert") ? stderr : stdout + stderr;
      expect(shown).toMatch(/\p{Script=Han}{4}/u);
      expect(englishIn(shown)).toEqual([]);
    },
  );

  test("the search for English finds it", async () => {
    expect(englishIn(run(["inspect", "."], folderWith(await damagedFiles())).stdout).length).toBeGreaterThan(10);
  });

  test.for([
    ["inspect gone.jsonl", "无法打开 gone.jsonl：文件或文件夹不存在。请检查路径。"],
    ["inspect . --source codx", "没有“codx”这个来源。是否想用 codex？"],
    ["inspect . --jsno", "错误：没有 --jsno 这个选项。是否想用 --json？\n加上 --help 可以查看用法。"],
    ["inspect", "错误：缺少必需的参数 <path>。"],
    ["inspect . --jobs many", "错误：选项 --jobs <n> 的值“many”无效。请提供线程数"],
    ["convert .", "错误：缺少必需的选项 --to <format>。"],
    ["convert . --to openai --split day", "错误：选项 --split <unit> 的值“day”无效。可选：turn。"],
    ["stats . --json --csv", "错误：选项 --csv 不能与 --json 同时使用。"],
    ["find here", "错误：参数过多：最多 0 个，实际给了 1 个。"],
    ["inspekt", "错误：没有 inspekt 这个命令。是否想用 inspect？"],
  ])("words the error of `%s`", ([line, error]) => {
    const { code, stderr } = inChinese(line.split(" "), folderWith());
    expect([code, stderr]).toEqual([3, expect.stringContaining(error)]);
  });

  test("is the default in a Chinese locale, and leaves JSON as it is", () => {
    const cwd = folderWith({ "a.jsonl": streamWith("{nonsense}\n"), "notes.md": "Notes" });
    const [english, chinese] = ["C", "zh_CN.UTF-8"].map((locale) => run(["inspect", ".", "--json"], cwd, locale));
    expect(chinese.stdout).toBe(english.stdout);
    expect(chinese.stderr).toContain("notes.md：是文档，不是日志。");
    expect(run(["inspect", ".", "--lang=en"], cwd, "zh_CN.UTF-8").stdout).toContain(
      "1 damaged record: not valid JSON.",
    );
  });
});

describe("next steps", () => {
  test("every fault of a partial session has one in each language, which inspect prints once", async () => {
    const cwd = folderWith(await damagedFiles());
    const partial = (await collect(inspect(cwd))).filter(({ verdict }) => verdict === "partial");
    const reasons = partial.flatMap((inspection) => inspection.reasons);
    expect(new Set(reasons.map(({ code }) => code))).toEqual(
      new Set(["damaged-records", "unknown-records", "degraded"]),
    );
    for (const { nextStep, nextStepZh } of reasons)
      expect([nextStep, nextStepZh]).toEqual([expect.stringMatching(/^[A-Z].*\.$/), expect.stringMatching(/。$/)]);
    expect(run(["inspect", "cut.jsonl"], cwd).stdout.match(/Copy the file again once/g)).toHaveLength(1);
  });

  test.for([
    ["hermes", "a.jsonl", STREAM, "it is not a SQLite database"],
    ["swe-agent", "a.jsonl", STREAM, "it is JSON Lines, and not one JSON document"],
    ["swe-agent", "a.log", "Plain words\n", "it is not JSON"],
    ["codex", "a.db", undefined, "It is a SQLite database, with none of the tables of codex."],
  ])("%s forced on %s advises another source, and no repair", async ([source, name, text, why]) => {
    const path = join(folderWith({ [name]: text ?? databaseWith("CREATE TABLE birds (name TEXT)") }), name);
    const [{ inspection }] = await readPath(path, { source });
    const messages = inspection.reasons.map(({ message }) => message).join(" ");
    expect(messages).toContain(why);
    expect(messages).not.toMatch(/copy|repair|UTF-8/i);
    expect(nextStepsOf(inspection).map(({ en }) => en)).toEqual([
      expect.stringContaining("Let trajkit detect the source"),
    ]);
  });

  test("subagents without their main file say so, in a folder and named alone", async () => {
    const name = readdirSync(sample(`${SESSION}/subagents`)).find((file) => file.endsWith(".jsonl"));
    const path = `${SESSION.split("/").at(-1)}/subagents/${name}`;
    const folder = folderWith({ [path]: readFileSync(sample(`${SESSION}/subagents/${name}`)) });
    const [[inFolder], [named]] = [await readPath(folder), await readPath(join(folder, path))];
    expect(inFolder.inspection).toMatchObject({
      verdict: "partial",
      reasons: [{ message: expect.stringContaining("that session's main file") }],
    });
    expect(named.inspection).toMatchObject({
      verdict: "ok",
      reasons: [{ code: "complete" }, { code: "caveat", messageZh: expect.stringContaining("主文件") }],
    });
  });
});

test("inspect names the sessions of a file that holds several, and only those", () => {
  const [first, second, other] = [newStream(), newStream(), newStream()];
  const idOf = (stream: Buffer) => JSON.parse(String(stream).split("\n")[0]).session_id;
  const { stdout } = run(["inspect", "."], folderWith({ "a.jsonl": `${first}${second}`, "b.jsonl": other }));
  expect([first, second, other].map((stream) => stdout.includes(idOf(stream)))).toEqual([true, true, false]);
});

describe("privacy", () => {
  const KEY = ["ghp", "Zq8mT3vK9xR2bN7wL4cY6dF1hJ5sP0aG8eUi"].join("_");
  const withLoss = async (message: string, messageZh?: string) => {
    const { model } = await readOne({ "a.jsonl": STREAM });
    const loss = { class: "Message", message, messageZh, loc: { file: "a.jsonl", line: 1 } };
    return { ...model, losses: [loss], provenance: { ...model.provenance, caveat: message, caveatZh: messageZh } };
  };

  test("a secret in a reason is masked in the Chinese too", async () => {
    const stored = await withLoss(`the key ${KEY} is lost`, `密钥${KEY}已丢失`);
    const { stdout } = run(["inspect", "a.json", "--json"], folderWith({ "a.json": JSON.stringify(stored) }));
    expect(stdout).toContain("密钥ghp_Zq…[40]已丢失");
    for (const shown of [stdout, maskModel(stored), redact(stored, { mode: "credentials", key: "k" })])
      expect(JSON.stringify(shown)).not.toContain(KEY);
  });

  test.for([
    ["a request has no response", "有一个请求没有响应", true],
    ["the table 客户名单 is damaged", "表 客户名单 已损坏", false],
    ["a request has no response", "/home/lin/有一个请求", false],
  ])("anchoring keeps the Chinese of %j only beside English that it keeps", async ([en, zh, isKept]) => {
    const { losses, provenance } = redact(await withLoss(en, zh), { mode: "anchor", key: "k" }).model;
    expect([losses[0].messageZh, provenance.caveatZh]).toEqual(
      Array(2).fill(isKept ? zh : expect.stringMatching(/^⟨/)),
    );
  });

  test("a model that was stored with the English alone shows that in both", async () => {
    const [{ inspection }] = await readFiles({ "a.jsonl": jsonl([await withLoss("a reply is missing")]) });
    expect(inspection.reasons[0]).toMatchObject({ message: "A reply is missing.", messageZh: "A reply is missing." });
  });
});
