// One bounded run of a scenario, with or without a fault.

import { runInNewContext } from "node:vm";
import { causeOf, UsageError } from "../base/errors.js";
import { asObject, type JsonObject, lookUp } from "../base/json.js";
import type { Wording } from "../base/languages.js";
import { counted, grouped } from "../base/words.js";
import type { Fault } from "./faults.js";
import { seededRandom } from "./random.js";
import type { AgentContext, EndState, RecordedCall, Scenario, ToolReply } from "./scenario.js";

export interface TrialPlan {
  readonly seed: number;
  readonly fault?: Fault;
  readonly target?: string;
  readonly maxCalls: number;
  readonly timeoutMs: number;
}

export interface Trial {
  readonly calls: readonly RecordedCall[];
  readonly reply?: unknown;
  /** Empty if it passed. */
  readonly problems: readonly string[];
}

type Ending<Value> = { readonly value: Value } | { readonly problem: Wording };

async function bounded<Value>(
  work: () => Value | Promise<Value>,
  timeoutMs: number,
  stopped?: Promise<Ending<Value>>,
): Promise<Ending<Value>> {
  const late = {
    problem: { en: `did not finish within ${grouped(timeoutMs)} ms`, zh: `未能在 ${grouped(timeoutMs)} 毫秒内完成` },
  };
  let timer: NodeJS.Timeout | undefined;
  const deadline = new Promise<Ending<Value>>((resolve) => {
    timer = setTimeout(resolve, timeoutMs, late);
  });
  // No timer fires during a synchronous loop, but `vm` can break into one.
  const start = async (): Promise<Ending<Value>> => ({
    value: await runInNewContext("work()", { work }, { timeout: timeoutMs }),
  });
  try {
    return await Promise.race([stopped ?? deadline, deadline, start()]);
  } catch (error) {
    return asObject(error).code === "ERR_SCRIPT_EXECUTION_TIMEOUT"
      ? late
      : { problem: { en: `threw: ${causeOf(error)}`, zh: `抛出了错误：${causeOf(error)}` } };
  } finally {
    clearTimeout(timer);
  }
}

/** A fault in the setup or the oracle says nothing of the agent, so it must not become a rate. */
async function trusted<Value>(part: string, work: () => Value | Promise<Value>, plan: TrialPlan): Promise<Value> {
  const ending = await bounded(work, plan.timeoutMs);
  if ("value" in ending) return ending.value;
  throw new UsageError({
    en: `Fix the scenario's ${part}: with seed ${plan.seed} it ${ending.problem.en}`,
    zh: `请修正场景的 ${part}：种子为 ${plan.seed} 时，它${ending.problem.zh}`,
  });
}

async function callTool(scenario: Scenario, name: string, args: JsonObject, state: unknown): Promise<ToolReply> {
  const tool = lookUp(scenario.tools, name);
  if (!tool) return { status: "error", error: "unknown_tool", content: `There is no tool "${name}".` };
  try {
    // A copy, or the agent would see later changes to the state without asking.
    return { status: "ok", content: structuredClone(await tool(args, state)) };
  } catch (error) {
    return { status: "error", error: "tool_error", content: causeOf(error) };
  }
}

async function problemsOf(scenario: Scenario, end: EndState<unknown>, plan: TrialPlan): Promise<readonly string[]> {
  if (!scenario.oracle) return (end.reply ?? "") === "" ? ["the agent gave no reply"] : [];
  const judgement: unknown = await trusted("oracle", () => scenario.oracle?.(end), plan);
  if (typeof judgement === "boolean") return judgement ? [] : ["the oracle returned false"];
  if (Array.isArray(judgement) && judgement.every((problem) => typeof problem === "string")) return judgement;
  throw new UsageError({
    en: "The scenario's oracle must return true, false or a list of strings that say what is wrong.",
    zh: "场景的 oracle 必须返回 true、false，或说明哪里有错的字符串列表。",
  });
}

export async function runOnce(scenario: Scenario, plan: TrialPlan): Promise<Trial> {
  const { seed, target, maxCalls } = plan;
  const state = await trusted("setup", () => scenario.setup?.({ seed, random: seededRandom(seed, "setup") }), plan);
  const calls: RecordedCall[] = [];
  const called = new Set<string>();
  const over = new AbortController();
  const overrun = new Promise<Ending<unknown>>((resolve) =>
    over.signal.addEventListener("abort", () =>
      resolve({ problem: { en: `went past ${counted(maxCalls, "call")}`, zh: `调用超过了 ${maxCalls} 次` } }),
    ),
  );
  // An agent can catch a rejection and go on, but not a promise that never settles.
  const never = new Promise<never>(() => {});

  async function answer(tool: string, args: JsonObject): Promise<ToolReply> {
    const fault = called.has(tool) || (target ?? tool) !== tool ? undefined : plan.fault;
    called.add(tool);
    const ran = !fault || seededRandom(seed, `fault ${tool}`)() < fault.chanceToRun;
    const record: RecordedCall = { tool, args, injected: fault !== undefined, ran };
    calls.push(record);
    const real = (): Promise<ToolReply> => callTool(scenario, tool, args, state);
    record.result = fault ? fault.reply(ran ? await real() : undefined) : await real();
    return record.result;
  }

  const context: AgentContext = {
    seed,
    random: seededRandom(seed, "agent"),
    signal: over.signal,
    call(tool, args = {}) {
      if (calls.length >= maxCalls) over.abort();
      return over.signal.aborted ? never : answer(tool, args);
    },
  };
  const ending = await bounded(() => scenario.agent(context), plan.timeoutMs, overrun);
  over.abort();
  if ("problem" in ending) return { calls, problems: [`the agent ${ending.problem.en}`] };
  const reply = ending.value;
  return { calls, reply, problems: await problemsOf(scenario, { state, reply, calls }, plan) };
}
