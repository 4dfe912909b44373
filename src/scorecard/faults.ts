import { isObject } from "../base/json.js";
import type { ToolReply } from "./scenario.js";

export interface Fault {
  /** The chance that the real tool runs, although the agent does not get its true reply. */
  readonly chanceToRun: number;
  reply(real?: ToolReply): ToolReply;
}

function firstHalf(content: unknown): unknown {
  if (Array.isArray(content)) return content.slice(0, content.length >> 1);
  if (isObject(content)) return Object.fromEntries(firstHalf(Object.entries(content)) as [string, unknown][]);
  const text = String(content ?? "");
  return text.slice(0, text.length >> 1);
}

const failure = (error: string, content: string, httpStatus?: number): ToolReply => ({
  status: "error",
  content,
  error,
  httpStatus,
});
const success = (content: unknown): ToolReply => ({ status: "ok", content });

export const FAULTS = {
  // A request that times out may have been carried out, which is what makes a blind retry dangerous.
  timeout: { chanceToRun: 0.5, reply: () => failure("timeout", "No reply came in time.") },
  error: { chanceToRun: 0, reply: () => failure("server_error", "The server failed.", 500) },
  rate_limit: { chanceToRun: 0, reply: () => failure("rate_limited", "Too many requests.", 429) },
  malformed_json: { chanceToRun: 0, reply: () => success('{"result": [') },
  empty: { chanceToRun: 0, reply: () => success([]) },
  truncated: { chanceToRun: 1, reply: (real) => success(firstHalf(real?.content)) },
  wrong_schema: { chanceToRun: 0, reply: () => success({ unrelated: true }) },
  denied: { chanceToRun: 0, reply: () => success({ status: "declined", reason: "not_permitted" }) },
} as const satisfies Record<string, Fault>;

export type FaultName = keyof typeof FAULTS;
