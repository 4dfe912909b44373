// What a user supplies: an agent, its tools, and a judge of the end state.
import { UsageError } from "../base/errors.js";
import { asName, asObject, isObject, type JsonObject } from "../base/json.js";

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
  const need = (holds: boolean, what: string): void => {
    if (!holds) throw new UsageError(`The scenario needs ${what}.`);
  };
  need(isObject(value), "to be an object with a name, tools and an agent; in a file, it is the default export");
  const scenario = asObject(value);
  // A misspelt oracle would silently give the weaker measure.
  const stray = Object.keys(scenario).find((key) => !KEYS.includes(key));
  if (stray !== undefined) throw new UsageError(`The scenario has the unknown key "${stray}". Use ${KEYS.join(", ")}.`);
  const tools = Object.values(asObject(scenario.tools));
  need(asName(scenario.name) !== undefined, "a name");
  need(tools.length > 0 && tools.every((tool) => typeof tool === "function"), "tools, as an object of functions");
  need(typeof scenario.agent === "function", "an agent, as a function");
  for (const key of ["setup", "oracle"])
    need(scenario[key] === undefined || typeof scenario[key] === "function", `its ${key} to be a function`);
}
