import { expect, test } from "vitest";
import { barsOf } from "./bars.js";
import { placeNotes, reportedNotes } from "./findings.js";
import { Passages } from "./passages.js";
import { outlineOf, shownRows } from "./rows.js";
import { queryOf, search } from "./search.js";
import { clipOf, withoutTerminalCodes } from "./texts.js";

const loc = { file: "a", line: 1 };
const text = (id, content = "") => ({ id, loc, partType: "text", content });
const call = (id) => ({ id, loc, partType: "tool_use", toolName: "run", arguments: { a: "5" } });
const result = (id, answered) => ({ id, loc, partType: "tool_result", call: answered, content: "a.b axb A.B" });
const thread = (id, messages, more = {}) => ({
  ...{ id, turns: [], compactionRecords: [], subagentLinks: [], ...more },
  messages: messages.map((message, seq) => ({ id: `${id}${seq}`, seq, ...message })),
});

const model = {
  ...{ agents: [], losses: [], ledger: { damagedTypes: [], unknownTypes: [] }, conformance: { violations: [] } },
  trajectories: [
    thread(
      "m",
      [
        { inherited: true, parts: [text("old")] },
        { parts: [text("said"), call("c1"), call("c2")] },
        { parts: [result("r1", "c1")] },
        { abandoned: true, parts: [result("r2", "c2")] },
        { parts: [] },
      ],
      {
        turns: [{ firstSeq: 1 }],
        compactionRecords: [{ atSeq: 4 }, { atSeq: 5 }],
        subagentLinks: [{ call: "c1", child: "s" }, { call: "c2", child: "s" }, { call: "c2" }],
      },
    ),
    thread("s", [{ parts: [text("task")] }]),
    thread("u", [{ parts: [text("unlinked")] }]),
  ],
};
const outline = outlineOf(model);
const nameOf = (row) => (row.part ? [row.part, ...row.results].map(({ id }) => id).join("+") : row.kind);

test("every part has one row, and groups hide theirs until they are opened", () => {
  const shown = (opened) => shownRows(outline.rows, new Set(opened)).map(nameOf).join(" ");
  expect(shown(outline.rows)).toBe(
    "session inherited old turn said c1+r1 subagent task c2 subagent abandoned r2 compaction part compaction subagent unlinked",
  );
  expect(shown([])).toBe(
    "session inherited turn said c1+r1 subagent c2 subagent abandoned compaction part compaction subagent",
  );
});

test("a finding goes to its call, its message or the top, with its severity if it has one", () => {
  const record = (evidence, fields) => ({
    kind: "k",
    label: "l",
    evidenceGrade: "hard_event",
    evidence,
    loc: { file: "a" },
    ...fields,
  });
  const reports = [
    { kind: "lint", records: [record(["c2", "r2"], { message: "m1" })] },
    {
      kind: "quality",
      records: [
        record([], { severity: "fatal" }),
        record([], { severity: "warning", message: "m2" }),
        record(["said", "c1"], { message: "m1" }),
      ],
    },
  ];
  const placed = placeNotes(reportedNotes({ reports }), outline);
  expect(placed.map(({ row, state }) => `${nameOf(row)} ${state}`)).toEqual([
    "session fail",
    "said hard_event",
    "c1+r1 warn",
    "c2 hard_event",
  ]);
});

test("search takes the query literally, in any case, and covers the names of tools", () => {
  const passages = new Passages(outline, {});
  const found = (query) => search(outline, passages, queryOf(query)).map(({ row, at }) => `${nameOf(row)} ${at}`);
  expect(found("a.b")).toEqual(["c1+r1 0", "c1+r1 8", "r2 0", "r2 8"]);
  expect(found("RUN")).toEqual(["c1+r1 0", "c2 0"]);
});

test("terminal codes go, and the text of a link stays", () => {
  expect(withoutTerminalCodes("\x1b[38;5;1ma\x1b(B\x1b[m \x1b]8;;file:///b\x07b\x1b]8;;\x1b\\ [0m")).toBe("a b [0m");
});

test("a clip keeps characters whole, and moves to a match", () => {
  expect(clipOf(`a${"😀".repeat(1000)}`)).toEqual([0, 1199]);
  expect(clipOf("x".repeat(5000), { at: 4000, end: 4003 })).toEqual([3880, 5000]);
});

test("the timeline leaves out waiting for a person, and what is unknown", () => {
  const at = (author, second, usage?) => ({
    id: `m${second}`,
    author,
    usage,
    parts: second === 2 ? [{ actions: ["read", "edit"] }, { actions: ["edit"] }] : [],
    timestamp: new Date(second * 1000).toISOString(),
  });
  const usage = { inputTokens: 9, outputTokens: 2 };
  expect(barsOf([at("human", 0), at("model", 2, usage), at("tool", 5), at("human", 60), at("model", 61)])).toEqual([
    { message: "m2", first: 1, last: 1, context: 9, output: 2, milliseconds: 5000, actions: { read: 1, edit: 2 } },
    { message: "m61", first: 2, last: 2, milliseconds: 1000, actions: {} },
  ]);
});
