import { expect, test } from "vitest";
import { COMPACTS, RECORDS_ALL, USUAL_GRADES } from "../sources/contract.js";
import { MAPPED, unknown } from "./fate.js";
import { call, image, jsonCall, text, unknownBlock } from "./parts.js";
import { SessionBuilder } from "./session.js";
import { fromEpochSeconds, fromIso } from "./time.js";

const at = { loc: { file: "f", line: 1 } };

function build(write, capabilities = RECORDS_ALL) {
  const session = new SessionBuilder(
    { format: "test", capabilities, grades: { ...USUAL_GRADES, ...COMPACTS } },
    at.loc,
  );
  write(session.main, session);
  const built = session.finish();
  const [main] = built.trajectories;
  return {
    ...built,
    main,
    results: main.messages.flatMap(({ parts }) => parts).filter(({ partType }) => partType === "tool_result"),
  };
}

test("a reused id is answered in the latest reply, in call order", () => {
  const { results } = build((main) => {
    main.reply(at, { parts: [call("x", "old", {})] });
    main.reply(at, { parts: [call("x", "first", {}), call("x", "second", {})] });
    for (let count = 0; count < 4; count++) main.result(at, { callId: "x", content: "" });
  });
  expect(results.map(({ toolName }) => toolName)).toEqual(["first", "second", "old", undefined]);
});

test("calls without ids pair by name, else by order, and take their own id", () => {
  const { results } = build(
    (main) => {
      main.reply(at, { parts: [call(undefined, "a", {}), call(undefined, "b", {})] });
      main.result(at, { toolName: "b", content: "" });
      main.result(at, { content: "" });
    },
    { ...RECORDS_ALL, callIds: false },
  );
  expect(results.map(({ callId }) => callId)).toEqual(["main.m0.p1", "main.m0.p0"]);
});

test.each([
  [{}, [undefined, undefined]],
  [{ isError: false, exitCode: 2 }, [true, "failed"]],
  [{ exitCode: 0 }, [false, undefined]],
  [{ isError: true, failure: "refused" }, [true, "refused"]],
])("the outcome of %j", (marks, expected) => {
  const [{ isError, failure }] = build((main) => main.result(at, { content: "", ...marks })).results;
  expect([isError, failure]).toEqual(expected);
});

test("usage counts fragments once, and skips what is inherited", () => {
  const { main } = build((thread) => {
    thread.reply({ ...at, inherited: true }, { usage: { inputTokens: 1000, outputTokens: 1000 } });
    thread.reply(at, { key: "k", usage: { outputTokens: 1 } });
    thread.reply(at, { key: "k", usage: { outputTokens: 7 } });
    thread.sideCall(at, "title", { inputTokens: 5, outputTokens: 2 });
  });
  expect(main.usage).toEqual({ inputTokens: 5, outputTokens: 9, incomplete: true });
});

test("turns, steps and epochs follow from the order", () => {
  const { main } = build((thread) => {
    thread.system(at, "rules");
    thread.prompt(at, "one");
    thread.reply(at, { parts: [call("c", "t", {})] });
    thread.result(at, { callId: "c", content: "" });
    thread.prompt(at, "two", { queued: true });
    thread.compaction(at, { semantics: "prune" });
    thread.compaction(at, { semantics: "summary", summary: "so far" });
    thread.reply(at, { parts: [text("done")], stopReason: "end_turn" });
    thread.injected(at, "stop", "interruption");
  });
  expect(main.turns.map(({ firstSeq, lastSeq, steeringSignal }) => [firstSeq, lastSeq, steeringSignal])).toEqual([
    [1, 3, "queued-prompt"],
    [4, 7, "interrupt"],
  ]);
  expect(main.steps.map(({ kind, messages }) => [kind, ...messages])).toEqual([
    ["action", "main.m2", "main.m3"],
    ["compaction", "main.m5"],
    ["reply", "main.m6"],
  ]);
  expect(main.contextEpochs.map(({ baseline, baselineSeq }) => [baseline, baselineSeq])).toEqual([
    ["start", 0],
    ["summary", 5],
  ]);
  expect(main.turnEndReason).toBe("interrupted");
});

test("an unknown block files its record as unknown, and prose is never a type's name", () => {
  const { ledger, main } = build((thread, session) => {
    session.read([{ value: {}, ...at }], () => thread.prompt(at, [text("kept"), unknownBlock("hologram")]) && MAPPED);
    session.read([{ value: {}, ...at }], () => unknown("my private note"));
  });
  expect(ledger.unknownTypes.map(({ level, type }) => `${level} ${type}`)).toEqual([
    "block hologram",
    "record (other)",
  ]);
  expect([ledger.total, main.messages[0].parts[0].content]).toEqual([2, "kept"]);
});

test("arguments that do not parse keep their text, and an image only its size", () => {
  expect(jsonCall("i", "t", '{"a":')).toMatchObject({ arguments: undefined, rawArguments: '{"a":', malformed: true });
  expect(image({ uri: "data:image/png;base64,AAAAAA==" })).toEqual({
    partType: "image",
    mediaType: "image/png",
    byteSize: 4,
  });
});

test("times keep what they know of their zone, and no more", () => {
  expect(["2026-03-01T08:00:00+08:00", "2026-03-01 08:00:00", "soon"].map((time) => fromIso(time))).toEqual([
    "2026-03-01T00:00:00.000Z",
    "2026-03-01T08:00:00",
    undefined,
  ]);
  expect([1.5, 0].map(fromEpochSeconds)).toEqual(["1970-01-01T00:00:01.500Z", undefined]);
});
