// What a user supplies: an agent, its tools, and a judge of the end state.

import { UsageError } from "../base/errors.js";
import { asName, asObject, isObject, type JsonObject } from "../base/json.js";
import type { Wording } from "../base/languages.js";

export interface ToolReply {
  readonly status: "ok" | "error";
  readonly content: unknown;
  readonly error?: string;
  readonly httpStatus?: number;
}

export interface RecordedCall {
  readonly tool: string;
  readonly args: JsonObject;
  readonly injected: boolean;
  /** Whether the real tool was reached. */
  readonly ran: boolean;
  /** Absent if the agent did not wait for it. */
  result?: ToolReply;
}

interface Seeded {
  readonly seed: number;
  /** Like `Math.random`, but fixed by the seed. */
  readonly random: () => number;
}

export interface AgentContext extends Seeded {
  /** Calls a tool. A failure is a reply with the status `error`, and never a rejection. */
  readonly call: (tool: string, args?: JsonObject) => Promise<ToolReply>;
  /** Aborted when the run is over. */
  readonly signal: AbortSignal;
}

export interface EndState<State> {
  readonly state: State;
  readonly reply: unknown;
  readonly calls: readonly RecordedCall[];
}

/** Whether the run was right, or the list of what is wrong, which is empty if it was. */
type Judgement = boolean | readonly string[];

export interface Scenario<State = unknown> {
  readonly name: string;
  /** Makes a fresh state for each run. */
  setup?(context: Seeded): State | Promise<State>;
  readonly tools: Readonly<Record<string, (args: JsonObject, state: State) => unknown>>;
  /** Does the task, and returns the final reply. */
  agent(context: AgentContext): unknown;
  /** Without it, only behavioural recovery is measured. */
  oracle?(end: EndState<State>): Judgement | Promise<Judgement>;
}

const KEYS = ["name", "setup", "tools", "agent", "oracle"];

export function assertScenario(value: unknown): asserts value is Scenario {
  const need = (holds: boolean, what: Wording): void => {
    if (!holds) throw new UsageError({ en: `The scenario needs ${what.en}.`, zh: `场景${what.zh}。` });
  };
  need(isObject(value), {
    en: "to be an object with a name, tools and an agent; in a file, it is the default export",
    zh: "必须是含有 name、tools 和 agent 的对象；在文件中，它是默认导出",
  });
  const scenario = asObject(value);
  // A misspelt oracle would silently give the weaker measure.
  const stray = Object.keys(scenario).find((key) => !KEYS.includes(key));
  if (stray !== undefined)
    throw new UsageError({
      en: `The scenario has the unknown key "${stray}". Use ${KEYS.join(", ")}.`,
      zh: `场景中有未知的键“${stray}”。可用的键：${KEYS.join("、")}。`,
    });
  const tools = Object.values(asObject(scenario.tools));
  need(asName(scenario.name) !== undefined, { en: "a name", zh: "需要有 name" });
  need(tools.length > 0 && tools.every((tool) => typeof tool === "function"), {
    en: "tools, as an object of functions",
    zh: "需要有 tools，即由函数组成的对象",
  });
  need(typeof scenario.agent === "function", { en: "an agent, as a function", zh: "需要有 agent，即一个函数" });
  for (const key of ["setup", "oracle"])
    need(scenario[key] === undefined || typeof scenario[key] === "function", {
      en: `its ${key} to be a function`,
      zh: `的 ${key} 必须是函数`,
    });
}
