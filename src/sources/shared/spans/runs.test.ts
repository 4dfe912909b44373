import { expect, test } from "vitest";
import { outline, readFiles } from "../../../../test/support.js";
import { runsOf } from "./runs.js";

const go = { role: "user", content: "go" };
const said = (content) => ({ role: "assistant", content, finish_reason: "stop" });
const asks = (id) => ({ role: "assistant", tool_calls: [{ id, function: { name: "ls", arguments: "{}" } }] });
const gave = (id) => ({ role: "tool", tool_call_id: id, content: id });
const STORY = [go, asks("a"), gave("a"), asks("b"), gave("b"), said("done")];
const A = ["model: ls({})", "tool: ls gave a"];
const WHOLE = ["human: go", ...A, "model: ls({})", "tool: ls gave b", "model: done"];

const at = (n) => `2026-03-02T08:00:0${n}Z`;
// biome-ignore format: one format a line
const FORMATS = {
  otel: (n, input, output) => ({ trace_id: `t${n}`, span_id: "s", start_time: at(n), attributes: { "gen_ai.operation.name": "chat", "gen_ai.input.messages": input, "gen_ai.output.messages": output && [output] } }),
  langfuse: (n, input, output) => ({ id: `s${n}`, traceId: `t${n}`, type: "GENERATION", startTime: at(n), input, output }),
  langsmith: (n, messages, message) => ({ id: `t${n}`, name: "chat", run_type: "llm", start_time: at(n), inputs: { messages }, outputs: { choices: [{ message }] } }),
};
const { otel } = FORMATS;
const step = (n, time = n, format = otel) => format(time, STORY.slice(0, n), STORY[n]);
const modelsOf = async (spans) => (await readFiles({ "a.jsonl": spans })).map(({ model }) => model);
const outlinesOf = async (spans) => (await modelsOf(spans)).map((model) => outline(model));

test.each(Object.entries(FORMATS))("%s: a trace for each call is one session, in any order", async (_, format) => {
  for (const order of ["135", "531", "153"])
    expect(await outlinesOf([...order].map((n) => step(Number(n), n, format)))).toEqual([WHOLE]);
});

test("history whose origin is not in the file counts", async () => {
  expect(await outlinesOf([step(3), step(5)])).toEqual([WHOLE]);
  expect(await outlinesOf([step(1), step(5)])).toEqual([WHOLE]);
});

test("an equal prompt with another call id is another run", async () => {
  expect(await outlinesOf([otel(1, [go], asks("x")), step(5)])).toEqual([["human: go", "model: ls({})"], WHOLE]);
});

test("two equal runs stay two", async () => {
  expect(await outlinesOf([1, 1, 3, 3, 5, 5].map((n, time) => step(n, time)))).toEqual([WHOLE, WHOLE]);
});

test("a branch inherits what it shares", async () => {
  expect(await outlinesOf([step(1), step(3), step(5), otel(6, STORY.slice(0, 3), said("no"))])).toEqual([
    WHOLE,
    [...["human: go", ...A].map((line) => `inherited ${line}`), "model: no"],
  ]);
});

test("a failed request and its retry stay in their run", async () => {
  const failed = { ...otel(2, STORY.slice(0, 3)), status: { code: 2, message: "429" } };
  const models = await modelsOf([step(1), failed, step(3), step(5)]);
  expect(models.map((model) => outline(model))).toEqual([WHOLE.toSpliced(3, 0, "error: 429")]);
  expect(models[0].trajectories[0].turnEndReason).toBe("completed");
});

test("unrelated traces are handed on while a long run goes on among them", () => {
  const text = (role, content) => ({ role, parts: [{ partType: "text", content }] });
  const history = [];
  let read = 0;
  function* traces() {
    for (; read < 6000; read++) {
      const input = [...(read % 900 ? [] : history), text("user", `${read}`)];
      const output = [text("assistant", "yes")];
      if (read % 900 === 0) history.push(input.at(-1), ...output);
      yield { loc: { line: read }, fates: [], spans: [{ id: "s", kind: "model", input, output }] };
    }
  }
  const runs = Array.from(runsOf(traces()), ({ loc, spans }) => ({ size: spans.length, wait: read - loc.line }));
  expect(runs.map(({ size }) => size).filter((size) => size > 1)).toEqual([7]);
  expect(runs.filter(({ size, wait }) => size === 1 && wait <= 2000)).toHaveLength(5993);
});
