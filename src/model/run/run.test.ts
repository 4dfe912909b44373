import { expect, test } from "vitest";
import { act, answer, ask, recordsIn } from "../../../test/qc-support.js";
import { readOne, sample } from "../../../test/support.js";
import { textOf } from "../messages.js";
import { Run } from "./run.js";

const modelOf = async (...entries) => (await readOne({ "run.jsonl": recordsIn("claude-code", entries) })).model;
const command = (name) => ask(`<command-name>/${name}</command-name>`);

test("a command opens a turn only if the model answers it", async () => {
  const model = await modelOf(
    command("clear"),
    ask("Hello."),
    answer("Hi."),
    command("review"),
    answer("Fine."),
    command("exit"),
  );
  expect(new Run(model).threads[0].prompts.map(textOf)).toEqual(["Hello.", expect.stringContaining("/review")]);
});

test("a rewound result is work that was done, and leaves its call unanswered in the live thread", async () => {
  const model = await modelOf(ask("List."), act("Bash", { command: "ls" }, "a.txt"), answer("One file."));
  const whole = new Run(model);
  expect(whole.liveThreads).toBe(whole.threads);
  model.trajectories[0].messages[2].abandoned = true;
  const { threads, liveThreads } = new Run(model);
  expect([threads, liveThreads].map(([{ calls }]) => calls[0].result?.part.content)).toEqual(["a.txt", undefined]);
});

test("a subagent's calls follow the call that started it", async () => {
  const { model } = await readOne(sample("claude-code/session"));
  const { threads, ownCalls } = new Run(model);
  const start = ownCalls.findIndex(({ part }) => part.id === model.trajectories[0].subagentLinks[0].call);
  expect(ownCalls[start + 1]).toBe(threads[1].calls[0]);
  expect(ownCalls).toHaveLength(threads[0].calls.length + threads[1].calls.length);
});
