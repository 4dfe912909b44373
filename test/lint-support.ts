// Short ways to write a native trace, and to see what a rule says of it.
import { expect } from "vitest";
import { lint } from "../src/analysis/lint/lint.js";
import { parseTools } from "../src/analysis/lint/tools-file.js";
import { Run } from "../src/model/run/run.js";
import { notInChinese, wordingsIn } from "./lint-chinese.js";
import { readOne } from "./support.js";

export const say = (content: string, role = "user") => ({ type: "message", role, content });

let lastId = 0;

/** A call and, unless `result` is left out, its result. A string is the content of a result with the status ok. */
export function use(name: string, args: unknown, result?: string | object, extra = {}) {
  const call = { type: "tool_call", call_id: `c${++lastId}`, name, args, ...extra };
  const fields = typeof result === "string" ? { status: "ok", content: result } : result;
  return fields ? [call, { type: "tool_result", call_id: call.call_id, ...fields }] : [call];
}

/** It also holds all that the rule says to both languages, so that every test of a rule tests its Chinese. */
export function lintModel(model, rule, tools?: unknown, policy?: object) {
  const result = lint(new Run(model, tools === undefined ? undefined : parseTools(tools)), [rule], policy);
  expect(notInChinese(wordingsIn(result), [model.trajectories, tools, policy])).toEqual([]);
  return result;
}

export async function lintSteps(rule, steps: unknown[], tools?: unknown, policy?: object) {
  const { model } = await readOne({ "trace.json": { run_id: "run", steps: steps.flat(2) } }, { source: "native" });
  return lintModel(model, rule, tools, policy);
}

/** `hard_defect 1,2` for each finding, then `suppressed needs_contract` for each suppression. */
export async function verdictsOf(rule, steps: unknown[], tools?: unknown, policy?: object) {
  const { findings, suppressions } = await lintSteps(rule, steps, tools, policy);
  return [
    ...findings.map(({ tier, evidence }) => `${tier} ${evidence.step_indices}`),
    ...suppressions.map(({ gap }) => `suppressed ${gap}`),
  ];
}
