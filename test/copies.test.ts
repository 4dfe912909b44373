import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, expect, test } from "vitest";
import { inspect, qc, stats } from "../src/index.js";
import { collect, databaseWith, folderWith, jsonl, parseLines, trajkit } from "./support.js";

const ID = "7c1d52e0-93ab-4f10-8e55-2b6a90d4c731";
const OTHER_ID = "19e4b7aa-06c2-4d38-b1f7-5a83c20e9d64";

const said = (text) => ({ role: "assistant", content: [{ type: "text", text }] });
const MESSAGES = [
  { role: "user", content: "Count the crates." },
  {
    role: "assistant",
    content: [{ type: "tool_use", id: "toolu_01Hq7RmW2xKp9TzA", name: "Bash", input: { command: "wc -l crates" } }],
  },
  { role: "user", content: [{ type: "tool_result", tool_use_id: "toolu_01Hq7RmW2xKp9TzA", content: "12" }] },
  said("There are twelve."),
  { role: "user", content: "Thanks." },
  said("Any time."),
];

function transcript({ id = ID, day = 1, messages = MESSAGES, ...envelope } = {}) {
  return messages.map((message, index) => ({
    type: message.role,
    message,
    uuid: `${id}-${day}-${index}`,
    parentUuid: index === 0 ? null : `${id}-${day}-${index - 1}`,
    sessionId: id,
    timestamp: `2026-03-0${day}T09:00:0${index}.000Z`,
    ...envelope,
  }));
}

const stream = (messages, input_tokens = 40) => [
  { type: "system", subtype: "init", session_id: ID, permissionMode: "default" },
  ...messages.map((message) => ({ type: message.role, message, session_id: ID, parent_tool_use_id: null })),
  { type: "result", subtype: "success", session_id: ID, usage: { input_tokens, output_tokens: 5 } },
];

const resaved = (records) => jsonl(records).replaceAll("\n", "\r\n");
const replaced = (records, from, to) => jsonl(records).replace(from, to);
const chat = (answer) => ({
  messages: [
    { role: "user", content: "Hello." },
    { role: "assistant", content: answer },
  ],
});

/** Each run that is kept, with its copies. */
async function kept(files) {
  const inspections = await collect(inspect(folderWith(files)));
  return inspections.map(({ input, copies = [] }) => [input, ...copies].map((path) => basename(path)).join(" "));
}

describe("one run", () => {
  const whole = transcript();
  test.each([
    ["a byte copy", { "a - Copy.jsonl": whole, "a.jsonl": whole }, "a.jsonl a - Copy.jsonl"],
    ["a backup of the agent's own file", { [`${ID}.jsonl`]: whole, b: resaved(whole.slice(0, 4)) }, `${ID}.jsonl b`],
    [
      "a stream beside that file",
      { [`${ID}.jsonl`]: whole, "s.jsonl": stream(MESSAGES.slice(1, 4)) },
      `${ID}.jsonl s.jsonl`,
    ],
    ["a checkpoint", { "a.jsonl": whole.slice(0, 3), "b.bak": jsonl(whole) }, "b.bak a.jsonl"],
    ["a checkpoint that is torn", { "a.bak": jsonl(whole).slice(0, -30), "b.jsonl": whole }, "b.jsonl a.bak"],
    ["a checkpoint that was saved anew", { "a.bak": resaved(whole.slice(0, 4)), "b.jsonl": whole }, "b.jsonl a.bak"],
    ["a stream", { "a.jsonl": stream(MESSAGES.slice(1, 4)), "b.jsonl": whole }, "b.jsonl a.jsonl"],
    [
      "the stream of each turn",
      { "1.jsonl": stream(MESSAGES.slice(1, 4)), "2.jsonl": stream(MESSAGES.slice(5)), "b.jsonl": whole },
      "b.jsonl 1.jsonl 2.jsonl",
    ],
    [
      "a transcript that ends early",
      { "a.jsonl": whole.slice(0, 3), "b.jsonl": stream(MESSAGES.slice(1, 4)) },
      "b.jsonl a.jsonl",
    ],
    ["the list of its messages", { "a.json": MESSAGES.slice(0, 4), "b.jsonl": whole }, "b.jsonl a.json"],
    ["a copy of a plain conversation", { "a.json": chat("Hi."), "b.json": chat("Hi.") }, "a.json b.json"],
  ])("counts once beside %s", async (_, files, expected) => {
    expect(await kept(files)).toEqual([expected]);
  });

  test("keeps its subagent, whose copies count once too", async () => {
    const subagent = transcript({ day: 2, isSidechain: true, agentId: "a1" });
    const files = {
      "0.jsonl": whole.slice(0, 4),
      "s.jsonl": whole,
      "s/subagents/agent-a1.jsonl": subagent,
      "s/subagents/agent-a1.bak": resaved(subagent.slice(0, 3)),
      "s/subagents/agent-a1 - Copy.jsonl": subagent,
    };
    const { total, skipped } = await stats(folderWith(files));
    expect(total).toMatchObject({ sessions: 1, toolCalls: 2 });
    expect(skipped.map(({ input, copyOf }) => `${basename(input)} of ${basename(copyOf)}`).sort()).toEqual([
      "0.jsonl of s.jsonl",
      "agent-a1 - Copy.jsonl of agent-a1.jsonl",
      "agent-a1.bak of agent-a1.jsonl",
    ]);
  });
});

test.each([
  ["another id", transcript(), transcript({ id: OTHER_ID })],
  ["another time", transcript(), transcript({ day: 2 })],
  ["another reply", transcript(), replaced(transcript(), "Any time.", "No bother.")],
  ["other arguments", transcript(), replaced(transcript(), "wc -l", "wc -c")],
  ["another result", transcript(), replaced(transcript(), '"12"', '"13"')],
  ["other tokens, where there are no times", stream([said("Done.")]), stream([said("Done.")], 90)],
  ["no id and no time, and other bytes", [chat("Hi.")], resaved([chat("Hi.")])],
])("a run with %s is a second one", async (_, first, second) => {
  expect(await kept({ "a.jsonl": first, "b.jsonl": second })).toEqual(["a.jsonl", "b.jsonl"]);
});

test("equal rows of a dataset are separate runs", async () => {
  const row = { id: ID, messages: MESSAGES };
  const files = { "a.jsonl": [row, row], "b.jsonl": [row, { ...row, id: OTHER_ID }] };
  expect(await kept(files)).toEqual(["a.jsonl", "a.jsonl", "b.jsonl", "b.jsonl"]);
});

describe("in a batch with copies", () => {
  const batch = () =>
    folderWith({
      "a-stream.jsonl": stream(MESSAGES.slice(1, 4)),
      "b-early.jsonl": resaved(transcript().slice(0, 4)),
      "c-other.jsonl": transcript({ id: OTHER_ID, day: 2 }),
      "d-whole.jsonl": transcript(),
      "e-whole-again.jsonl": transcript(),
    });
  const shardsOf = (count) => Array.from({ length: count }, (_, index) => ["--shard", `${index + 1}/${count}`]);

  test.each([
    ["inspect", "--json"],
    ["stats", "--json"],
    ["check", "--json", "-"],
    ["convert", "--to", "openai", "--manifest", "out.json"],
  ])("%s names each copy in its report", (command, ...flags) => {
    const cwd = folderWith();
    const { stdout, stderr } = trajkit([command, batch(), ...flags], { cwd });
    const report = flags.includes("out.json") ? readFileSync(join(cwd, "out.json"), "utf8") : stdout;
    for (const name of ["a-stream", "b-early", "e-whole-again"]) expect(report).toContain(name);
    expect(stderr).toMatch(
      new RegExp(`a-stream.jsonl: its session ${ID} is a copy, which counts once in .*d-whole.jsonl`),
    );
  });

  test("qc fails each copy, in any face, and names the fullest", async () => {
    const { results } = await qc(batch());
    const originals = results.filter(({ copyOf }) => !copyOf).map(({ input }) => input);
    expect([results.length, originals.length]).toEqual([5, 1]);
    expect(new Set(results.flatMap(({ copyOf }) => copyOf?.input ?? []))).toEqual(new Set(originals));
  });

  test("merged shards give what one run does", () => {
    const [folder, parts] = [batch(), folderWith()];
    for (const [index, shard] of shardsOf(3).entries())
      trajkit(["stats", folder, ...shard, "--partial", join(parts, `${index}.jsonl`)]);
    const merged = trajkit(["merge", parts, "--json"]);
    expect(merged).toEqual(trajkit(["stats", folder, "--json", "--jobs", "2"]));
    expect(JSON.parse(merged.stdout).total).toMatchObject({ sessions: 2, toolCalls: 2 });
  });

  test("the shards of convert write each run once", () => {
    const folder = batch();
    const models = shardsOf(3).flatMap((shard) =>
      parseLines(trajkit(["convert", folder, "--to", "model", ...shard]).stdout),
    );
    expect(models.map(({ provenance }) => basename(provenance.input)).sort()).toEqual([
      "c-other.jsonl",
      "d-whole.jsonl",
    ]);
  });
});

test("a missing -wal file is named in a report, also from a stored model", async () => {
  const sql = readFileSync(new URL("../samples/sql/hermes/state.sql", import.meta.url), "utf8");
  const folder = folderWith({ "state.db": databaseWith(`PRAGMA journal_mode = wal; ${sql}`) });
  const stored = folderWith({ "models.jsonl": trajkit(["convert", folder, "--to", "model"]).stdout });
  for (const path of [folder, stored])
    expect((await stats(path)).skipped).toEqual([
      { input: join(folder, "state.db-wal"), reason: expect.stringContaining("newest rows") },
    ]);
});

test.each([
  ["the same bytes", jsonl(transcript())],
  ["other line ends", resaved(transcript())],
])("the file that is named after its session is kept over a copy with a short name and %s", async (_, copy) => {
  const folder = folderWith({ "a.bak": copy, [`${ID}.jsonl`]: jsonl(transcript()) });
  expect((await collect(inspect(folder))).map(({ input }) => basename(input))).toEqual([`${ID}.jsonl`]);
});

test("of two equal folders, the one with the plain name is kept", async () => {
  const folder = folderWith({ "runs - 副本/a.jsonl": transcript(), "runs/a.jsonl": transcript() });
  expect((await collect(inspect(folder))).map(({ input }) => input)).toEqual([`${folder}/runs/a.jsonl`]);
});

test("a fork that starts with the bytes of its origin is another run", async () => {
  const whole = transcript();
  const fork = [...whole, { ...whole[4], uuid: "on", parentUuid: whole[5].uuid, sessionId: OTHER_ID }];
  expect(await kept({ [`${ID}.jsonl`]: whole, [`${OTHER_ID}.jsonl`]: fork })).toHaveLength(2);
});

test("a subagent without its session is a fragment in a folder, and whole if it is all that was asked for", async () => {
  const folder = folderWith({ "agent-a.jsonl": transcript({ isSidechain: true, agentId: "a" }) });
  const [[listed], [named]] = [await collect(inspect(folder)), await collect(inspect(join(folder, "agent-a.jsonl")))];
  expect([listed.verdict, named.verdict]).toEqual(["partial", "ok"]);
  expect(listed.reasons[0].message).toContain("without the session that started it");
});
