import { describe, expect, test } from "vitest";
import { RECORDS_ALL, USUAL_GRADES } from "../sources/contract.js";
import { call, text } from "./parts.js";
import { RecordTree } from "./record-tree.js";
import { Sequence } from "./sequence.js";
import { SessionBuilder } from "./session.js";

const line = (number) => ({ file: "log", line: number });
const at = { loc: line(1) };
const newSession = () =>
  new SessionBuilder({ format: "test/log", capabilities: RECORDS_ALL, grades: USUAL_GRADES }, line(1));
const gapsOf = (session) => session.finish().losses.map(({ loc }) => loc.line);

describe("a tree of records", () => {
  /** Each record is `id<parent`, or `id=original` for a repeat. */
  function read(records) {
    const session = newSession();
    const tree = new RecordTree(session.main);
    for (const [index, record] of records.split(" ").entries()) {
      const [id, link, other] = record;
      if (link === "=") tree.repeat(id, other);
      else {
        tree.add(id, other ?? null, line(index + 1));
        session.main.prompt(at, id);
      }
    }
    tree.abandonDeadBranches();
    const abandoned = session.main.messages.filter((message) => message.abandoned).map(({ parts }) => parts[0].content);
    return { gaps: gapsOf(session), abandoned: abandoned.join("") };
  }

  test.each([
    ["a missing parent is one gap, and no rewind", "a b<a d<c e<c", { gaps: [3], abandoned: "" }],
    ["the first record may follow another file", "b<a c<b", { gaps: [], abandoned: "" }],
    ["a parent may come late", "a c<b b<a d<c", { gaps: [], abandoned: "b" }],
    ["what hangs on the end of a repeat is no rewind", "a b<a c<b a=a b=b d<b", { gaps: [], abandoned: "" }],
    ["a repeat may have new ids", "a b<a c<b B=b C=c d<C", { gaps: [], abandoned: "" }],
    ["a later rewind to a repeat goes to its original", "a b<a c<b B=b C=c d<C e<B", { gaps: [], abandoned: "cd" }],
  ])("%s", (_, records, expected) => {
    expect(read(records)).toEqual(expected);
  });
});

test.each([
  [[4, 5, 5, 7, 6, undefined, "9"], undefined, []],
  [[0, 1, 5, 6, 8], undefined, [3, 5]],
  [[2, 3], 1, [1]],
])("the numbers %j from %s have gaps before the records %j", (numbers, first, gaps) => {
  const session = newSession();
  const sequence = new Sequence(session.main, "seq");
  for (const [index, number] of numbers.entries()) sequence.add(number, line(index + 1));
  sequence.finish(first);
  expect(gapsOf(session)).toEqual(gaps);
});

describe("fragments with one response id", () => {
  const [first, second] = [call("c1", "ls", {}), call("c2", "pwd", {})];
  const fragment = (parts, inputTokens, requestId) => ({ responseId: "r", requestId, parts, usage: { inputTokens } });

  function repliesOf(...steps) {
    const { main } = newSession();
    for (const step of steps) {
      if (step === "result") main.result(at, { content: "ok" });
      else if (step === "prompt") main.prompt(at, "Again.");
      else main.reply(at, step);
    }
    return main.messages.filter(({ author }) => author === "model").map(({ parts }) => parts.length);
  }

  test.each([
    ["are one reply", [fragment([text("a")], 9), fragment([first], 9)], [2]],
    ["give a repeated block once", [fragment([text("a"), first], 9), fragment([text("a"), first, second], 9)], [3]],
    ["end at a prompt", [fragment([text("a")], 9, "q"), "prompt", fragment([text("a")], 9, "q")], [1, 1]],
    ["end at a result", [fragment([first], 9), "result", fragment([second], 12)], [1, 1]],
    ["end at a result where no tokens are counted", [fragment([first], 0), "result", fragment([second], 0)], [1, 1]],
    ["end at a result before an answer", [fragment([first], 9), "result", fragment([text("a")], 9)], [1, 1]],
    ["end with their request", [fragment([first], 9, "q"), "result", fragment([second], 9, "p")], [1, 1]],
    ["go on with a parallel call", [fragment([first], 9), "result", fragment([second], 9)], [2]],
    ["go on in the same request", [fragment([first], 9, "q"), "result", fragment([text("a")], 9, "q")], [2]],
  ])("%s", (_, steps, replies) => {
    expect(repliesOf(...steps)).toEqual(replies);
  });
});
