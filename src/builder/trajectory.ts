// Turns a finished thread into a Trajectory.
import { unlessEmpty } from "../base/collections.js";
import type { Grades } from "../model/document.js";
import type { CompactionRecord, ContextEpoch, SubagentLink, Trajectory } from "../model/metamodel.js";
import type { Usage } from "../model/values.js";
import type { Thread } from "./thread.js";
import { splitSteps, splitTurns } from "./turns.js";

const TURN_ENDS = {
  end: "completed",
  refusal: "completed",
  limit: "limit",
  error: "error",
  aborted: "interrupted",
  "tool-use": undefined,
} as const;

function turnEndOf({ turnEnd, awaitsEnd, messages }: Thread): Trajectory["turnEndReason"] {
  if (turnEnd) return turnEnd;
  const last = messages.findLast(({ author, abandoned }) => author !== "harness" && !abandoned);
  const end = last?.stopReason && TURN_ENDS[last.stopReason];
  return awaitsEnd && (end ?? "completed") === "completed" ? "unfinished" : end;
}

function compactionsOf({ id, compactions }: Thread): CompactionRecord[] {
  return compactions.map(({ at, atSeq, details, summary }, index) => ({
    id: `${id}.compaction${index}`,
    atSeq,
    semantics: details.semantics,
    medium: details.medium,
    trigger: details.trigger,
    summary: summary?.id,
    tokensBefore: details.tokensBefore,
    tokensAfter: details.tokensAfter,
    inherited: at.inherited || undefined,
    grade: details.lost ? "degraded" : undefined,
    loc: at.loc,
  }));
}

/** Pruning shortens a context without restarting it, so it opens no epoch. Nor does a rewound compaction. */
function epochsOf({ id, messages, compactions }: Thread): ContextEpoch[] {
  const [first] = messages;
  if (!first) return [];
  const epochs: Omit<ContextEpoch, "id">[] = [{ baseline: "start", baselineSeq: 0, loc: first.loc }];
  compactions.forEach(({ at, atSeq, details, summary }, index) => {
    if (details.semantics === "prune" || at.abandoned || summary?.abandoned || atSeq >= messages.length) return;
    if (epochs.at(-1)?.baselineSeq === atSeq) epochs.pop();
    epochs.push({
      baseline: details.semantics === "reset" ? "reset" : "summary",
      baselineSeq: atSeq,
      compaction: `${id}.compaction${index}`,
      kept: details.kept?.map((message) => message.id),
      grade: details.lost ? "degraded" : undefined,
      loc: at.loc,
    });
  });
  return epochs.map((epoch, index) => ({ id: `${id}.epoch${index}`, ...epoch }));
}

function linksOf({ id, links, messages }: Thread): SubagentLink[] {
  if (links.length === 0) return [];
  const unanswered = new Set(links.map(({ call }) => call?.id));
  for (const { role, parts } of messages) if (role === "tool") unanswered.delete(parts[0]?.call);
  return links.map(({ at, details: { kind = "delegated", child, lost }, call }, index) => {
    // The result of a background start only says that it has started.
    const hasResult = call !== undefined && !unanswered.has(call.id) && kind !== "background";
    const withoutTranscript = hasResult ? "result" : "reference";
    return {
      id: `${id}.link${index}`,
      kind,
      granularity: child?.messages.length ? "transcript" : withoutTranscript,
      child: child?.id,
      call: call?.id,
      inherited: at.inherited || undefined,
      grade: lost ? "degraded" : undefined,
      loc: at.loc,
    };
  });
}

export function toTrajectory(thread: Thread, usage: Usage | undefined, format: string, defaults: Grades): Trajectory {
  const turns = splitTurns(thread);
  return {
    id: thread.id,
    format,
    auxiliary: thread.auxiliary || undefined,
    turnEndReason: turnEndOf(thread),
    usage,
    sideCalls: unlessEmpty(thread.sideCalls),
    discrepancies: unlessEmpty(thread.discrepancies),
    ...thread.stated,
    attributes: thread.attributes,
    loc: thread.loc,
    turns,
    steps: splitSteps(thread, turns, defaults.Step === "ok" ? "recorded" : "derived"),
    messages: thread.messages,
    compactionRecords: compactionsOf(thread),
    contextEpochs: defaults.ContextEpoch === "unavailable" ? [] : epochsOf(thread),
    subagentLinks: linksOf(thread),
  };
}
