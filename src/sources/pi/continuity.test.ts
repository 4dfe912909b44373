import { describe, expect, test } from "vitest";
import { outline, readFiles, readOne } from "../../../test/support.js";
import { log, reply, user } from "./test-records.js";

const entry = (parentId, message, more = {}) => ({ type: "message", parentId, message, ...more });
const asks = reply([{ type: "toolCall", id: "c", name: "read", arguments: {} }], { timestamp: 2 });
const gives = (content) => ({ role: "toolResult", toolCallId: "c", content, timestamp: 3 });
const answer = reply("a", { timestamp: 4 });

describe("a branch that is appended again", () => {
  const compaction = { type: "compaction", summary: "so far", firstKeptEntryId: "e3" };
  const first = [user("q", { timestamp: 1 }), asks, gives("long"), answer, compaction];
  const lines = ["human: q", "model: read({})", "tool: read gave long", "model: a", "summary: so far"];

  test("counts once, and its changed result is noted on the original", async () => {
    const again = [entry("e1", gives("cut")), answer, compaction];
    const { model } = await readOne({ "a.jsonl": log([...first, ...again, user("more")]) });
    expect([model.provenance.verdict, outline(model)]).toEqual(["ok", [...lines, "human: more"]]);
    expect(model.trajectories[0].messages.map(({ attributes }) => attributes).slice(2, 4)).toEqual([
      { replacement: { content: "cut" } },
      undefined,
    ]);
    expect([model.ledger.repeated, model.trajectories[0].usage.inputTokens]).toEqual([3, 32]);
  });

  test("can be appended once more, and then rewound into", async () => {
    const again = [entry("e1", gives("cut")), answer, compaction, entry("e1", gives("c")), answer, compaction];
    const { model } = await readOne({ "a.jsonl": log([...first, ...again, entry("e8", reply("b"))]) });
    expect(outline(model).slice(3)).toEqual(["abandoned model: a", "abandoned summary: so far", "model: b"]);
  });

  test("leaves out the `leaf` entries of the first", async () => {
    const items = [user("q"), asks, gives("long"), { type: "leaf", targetId: "e2" }, answer];
    const { model } = await readOne({ "a.jsonl": log([...items, entry("e1", gives("cut")), answer]) });
    expect(outline(model)).toEqual(lines.slice(0, 4));
  });

  test("is not a retry that says the same later", async () => {
    const { model } = await readOne({ "a.jsonl": log([user("q"), answer, entry("e0", { ...answer, timestamp: 5 })]) });
    expect(outline(model)).toEqual(["human: q", "abandoned model: a", "model: a"]);
  });
});

test("a result that a repair added beside the next entry is no rewind", async () => {
  const added = entry("e1", gives("aborted"), { id: "repair-1" });
  const { model } = await readOne({ "a.jsonl": log([user("q"), asks, added, entry("e1", user("more"))]) });
  expect(outline(model).slice(2)).toEqual(["tool: read gave aborted", "human: more"]);
});

describe("missing and joined lines", () => {
  const [header, first, ...tail] = log([user("q"), reply("a"), user("more"), reply("b")]);

  test.each([
    ["its header", tail, "7"],
    ["its first entry", [header, ...tail], "s"],
  ])("a transcript without %s is read, and is partial", async (_, records, id) => {
    const { model, inspection } = await readOne({ "2026-05-28T20-00-00-000Z_7.jsonl": records });
    expect(outline(model)).toEqual(["model: a", "human: more", "model: b"]);
    expect(inspection).toMatchObject({ session: id, verdict: "partial", reasons: [{ code: "degraded" }] });
  });

  test("lines before a header are not its session's", async () => {
    const readings = await readFiles({ "a.jsonl": [...tail, ...log([user("x")], { id: "t" })] });
    expect(readings.map(({ inspection }) => [inspection.session, inspection.verdict])).toEqual([
      ["a", "partial"],
      ["t", "ok"],
    ]);
  });

  test.each([
    ["a second root under the same header", [header, { ...first, id: "x" }], "unfinished"],
    ["another entry under a used id", [{ ...first, timestamp: "2026-05-29T20:00:00.000Z" }], "damaged-records"],
  ])("%s is reported", async (_, more, code) => {
    const { inspection } = await readOne({ "a.jsonl": [header, first, ...tail, ...more] });
    expect(inspection.reasons).toMatchObject([{ code }]);
  });

  test("a transcript of the first generation that is joined with itself counts once", async () => {
    const records = [header, ...[first, tail[0]].map(({ id, parentId, ...rest }) => rest)];
    records[2] = { ...records[2], message: answer };
    expect(outline((await readOne({ "a.jsonl": [...records, ...records] })).model)).toEqual(["human: q", "model: a"]);
  });
});
