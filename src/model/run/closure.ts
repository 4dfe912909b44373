// Whether a thread came to a proper end.
import type { Message } from "../metamodel.js";
import { commandOf } from "./calls.js";
import { closingText, type Exchange, exchangesOf } from "./exchanges.js";
import type { Call, ThreadView } from "./thread.js";
import { FINISHING_NAME, plainName } from "./tool-name.js";

export type OpenEnd =
  "interrupted" | "error" | "limit" | "unfinished" | "unanswered" | "working" | "rejected" | "unapplied" | "silent";

export interface Closure extends Exchange {
  /** `unrecorded` where the source keeps no text of replies, and so cannot show it. */
  readonly end: "closed" | "continued" | "unrecorded" | OpenEnd;
}

/** Of a tool that an application defined, only the name and the place in the last reply say that it ends the run. */
export function finishes({ tool, message }: Call, { capabilities: { tools }, replies }: ThreadView): boolean {
  if (tool.finishes) return true;
  const isCatalogued = tools?.reads !== undefined && !tools.othersAreCustom;
  if (isCatalogued || message !== replies.at(-1)) return false;
  const name = plainName(tool.name);
  return FINISHING_NAME.test(name) || name.startsWith("transfer_to_human");
}

/** Many sources call a turn completed whenever their loop stops, so the command must be one that submits. */
function submits({ part }: Call): boolean {
  return /^(?:submit|exit)\b|_FINAL_OUTPUT\b/.test(commandOf(part, "command") ?? "");
}

/** What the last reply leaves open. `isCompleted` is the source's own word that the turn ended well. */
function openEndOf(reply: Message, thread: ThreadView, isCompleted: boolean): OpenEnd | undefined {
  const calls = thread.calls.filter(({ message }) => message === reply);
  const finish = calls.findLast((call) => finishes(call, thread));
  if (finish) return finish.result?.part.failure && !isCompleted ? "rejected" : undefined;
  const submit = isCompleted ? calls.findLast(submits) : undefined;
  if (submit && (submit.part.expectsResult === false || submit.result)) return undefined;
  // Such an agent asks its model nothing more once these succeed.
  const edits = thread.capabilities.stopsAfterEdits ? calls.filter(({ tool }) => tool.sideEffecting) : [];
  if (edits.some(({ result }) => !result || result.part.failure === "failed")) return "unapplied";
  if (edits.length > 0 && edits.every(({ result }) => !result?.part.failure)) return undefined;
  if (closingText(reply) === "") return calls.length > 0 ? "working" : "silent";
  const awaitsMore = reply.stopReason === "tool-use" && !isCompleted;
  if (awaitsMore && calls.length > 0) return "working";
  return awaitsMore || thread.trajectory.turnEndReason === "unfinished" ? "unfinished" : undefined;
}

function endOf(reply: Message | undefined, thread: ThreadView): OpenEnd | "continued" | undefined {
  const { turnEndReason } = thread.trajectory;
  if (turnEndReason && turnEndReason !== "completed" && turnEndReason !== "unfinished") return turnEndReason;
  return reply ? openEndOf(reply, thread, turnEndReason === "completed") : "unanswered";
}

export function closureOf(thread: ThreadView): Closure {
  const last = exchangesOf(thread).at(-1);
  const end = endOf(last?.lastReply, thread);
  const { turnEndReason, finalResponse } = thread.trajectory;
  // The answer may come out of the code that the last reply ran.
  if (!end || (end === "working" && turnEndReason === "completed" && finalResponse)) return { ...last, end: "closed" };
  return { ...last, end: thread.capabilities.callsOnly && (!turnEndReason || end === "silent") ? "unrecorded" : end };
}
