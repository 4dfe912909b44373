// Which steps a session has, and in what order.
import { groupBy } from "../../base/collections.js";
import type { Message, Trajectory } from "../../model/metamodel.js";
import type { Run } from "../../model/run/run.js";
import type { Call } from "../../model/run/thread.js";
import type { NoteOmission } from "../writer.js";
import { type StepOrigin, textOrNull } from "./trace.js";

export interface PlannedStep {
  readonly id: string | number;
  readonly origin: StepOrigin;
  /** The first step of a message holds its tokens and its reasoning. */
  readonly isFirst: boolean;
}

export const wasAgentTrace = (trajectory: Trajectory | undefined): boolean =>
  trajectory?.format.startsWith("agent-trace") ?? false;

function hasOwnStep(message: Message, calls: readonly Call[], isRecorded: boolean): boolean {
  if (isRecorded) return message.role !== "tool" && calls.length === 0 && !message.derived;
  if (message.author !== "model") return message.author === "human";
  // A call's latency is its tool's, so the model's needs a step.
  return calls.length === 0 || message.durationMs !== undefined || textOrNull(message, "text") !== null;
}

function noteOmissions({ author, parts, abandoned }: Message, omit: NoteOmission): void {
  if (author === "harness") omit("system prompts and other messages of the agent program");
  if (abandoned) omit("marks of abandoned messages");
  for (const { partType, signature, toolName } of parts) {
    if (partType === "image" || partType === "file") omit("images and files");
    if (partType === "tool_use" && !toolName) omit("calls with no tool name");
    if (signature) omit("reasoning signatures");
  }
}

/** A subagent's steps follow the call that started it, and are numbered under it: `3.1`, `3.2`. */
export function outlineOf({ model, threads, ownCalls }: Run, omit: NoteOmission): PlannedStep[] {
  const callsByMessage = groupBy(ownCalls, ({ message }) => message);
  const waiting = new Map(model.trajectories.map((trajectory) => [trajectory.id, trajectory]));
  const links = groupBy(
    model.trajectories.flatMap(({ subagentLinks }) => subagentLinks),
    ({ call }) => call,
  );
  const steps: PlannedStep[] = [];

  function originsOf(message: Message, isRecorded: boolean): StepOrigin[] {
    if (message.inherited) {
      omit("messages inherited from another session");
      return [];
    }
    noteOmissions(message, omit);
    const calls = callsByMessage.get(message)?.filter(({ part }) => part.toolName) ?? [];
    const ofCalls = calls.map(({ part, result }) => ({ message, call: part, result: result?.part }));
    return hasOwnStep(message, calls, isRecorded) ? [{ message }, ...ofCalls] : ofCalls;
  }

  function threadOrigins(id: string | undefined): StepOrigin[] {
    const thread = waiting.get(id ?? "");
    if (!thread) return [];
    waiting.delete(thread.id);
    return thread.messages.flatMap((message) => originsOf(message, wasAgentTrace(thread)));
  }

  function addThreads(ids: readonly (string | undefined)[], prefix: string): void {
    const origins = ids.flatMap(threadOrigins);
    for (const [index, origin] of origins.entries()) {
      const id = prefix ? `${prefix}.${index + 1}` : index + 1;
      steps.push({ id, origin, isFirst: origin.message !== origins[index - 1]?.message });
      const children = origin.call && links.get(origin.call.id)?.map(({ child }) => child);
      if (children) addThreads(children, String(id));
    }
  }

  for (const [index, { id }] of model.trajectories.entries()) addThreads([id], index === 0 ? "" : `subagent-${index}`);
  const written = new Set(steps.map(({ origin }) => origin.result));
  for (const { message, part } of threads.flatMap(({ results }) => results))
    if (!message.inherited && !written.has(part)) omit("results with no call");
  return steps;
}
