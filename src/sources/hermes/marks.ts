// What Hermes says only inside a message's text: a compaction's summary, and how a tool's call ended.
import { asNumber, asObject, type JsonObject, tryJson } from "../../base/json.js";
import type { Result } from "../../builder/results.js";

const SUMMARY_START = /^\[CONTEXT (COMPACTION|SUMMARY\]:)/;
const SUMMARY_END = /--- END OF CONTEXT SUMMARY[^\n]*/;
const PRIOR_END = /\[END OF PRIOR CONTEXT[^\n]*/;

/** A compaction's summary, and the text of the message that it was joined to, before or after. */
export function splitSummary(content: unknown): { summary: string; rest: string } | undefined {
  if (typeof content !== "string") return undefined;
  const prior = content.startsWith("[PRIOR CONTEXT") ? PRIOR_END.exec(content) : null;
  if (prior) {
    const summary = content.slice(prior.index + prior[0].length).trim();
    return { summary, rest: content.slice(content.indexOf("]") + 1, prior.index).trim() };
  }
  if (!SUMMARY_START.test(content)) return undefined;
  const end = SUMMARY_END.exec(content);
  const cut = end ? end.index + end[0].length : content.length;
  return { summary: content.slice(0, cut), rest: content.slice(cut).trim() };
}

/** The JSON that a tool returned. Hermes may wrap it in a warning, or add hints after a blank line. */
function reportIn(content: string): JsonObject {
  const wrapped = content.startsWith("<untrusted_tool_result");
  const body = wrapped ? content.slice(content.indexOf("\n\n") + 2, content.lastIndexOf("</untrusted")) : content;
  return asObject(body.startsWith("{") ? (tryJson(body) ?? tryJson(body.split("\n\n", 1)[0] ?? "")) : undefined);
}

export function outcomeOf(content: string): Omit<Result, "content"> {
  if (/^\[Tool execution (cancelled|skipped)/.test(content)) return { failure: "cancelled" };
  if (/^Error executing tool( '[^'\n]{1,200}')?: /.test(content)) return { isError: true };
  const { success, error, exit_code, status } = reportIn(content);
  if (status === "blocked" || status === "approval_required") return { isError: true, failure: "refused" };
  const isError = success === undefined ? (error === undefined ? undefined : Boolean(error)) : !success;
  return { isError, exitCode: asNumber(exit_code), failure: status === "cancelled" ? "cancelled" : undefined };
}
