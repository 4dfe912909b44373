// How complete the record of a run is. Nothing here counts against the agent. The names are those of the JSON report.

import { sum } from "../../base/collections.js";
import { asContent } from "../../base/json.js";
import type { Wording } from "../../base/languages.js";
import type { Message } from "../../model/metamodel.js";
import type { ThreadStep, ThreadView } from "../../model/run/thread.js";

/** A harness's one-line stand-in for what the model said. */
const PLACEHOLDER = /^(?:executed|tool call|(?:calling|running) tool)\b.{0,120}$/i;
const REDACTED = /\[REDACTED[^\]\n]{0,40}\]|<REDACTED[^>\n]{0,40}>/g;
const STARTS_SUBAGENT = /^(?:task|agent)$|delegate|(?:call|create|invoke|launch|run|spawn|start)_?(?:sub_?)?agent/i;

const isOwn = ({ message }: ThreadStep): boolean => !message.inherited;

/** Undefined for a message that is not the model's, or that is only calls. */
function wordsOf({ author, inherited, parts }: Message): string | undefined {
  const said = parts.filter(({ partType }) => partType === "text" || partType === "reasoning");
  if (author !== "model" || inherited || (said.length === 0 && parts.length > 0)) return undefined;
  return said
    .map(({ content }) => content ?? "")
    .join("\n")
    .trim();
}

function redactionsIn(step: ThreadStep): number {
  const text = step.kind === "message" ? step.text : (step.part.content ?? asContent(step.part.arguments));
  return text?.match(REDACTED)?.length ?? 0;
}

/** Where a source does not mark the starts of subagents, only the tools' names show them. */
function launchesIn({ trajectory, calls }: ThreadView): number {
  const links = trajectory.subagentLinks.filter(({ inherited }) => !inherited).length;
  return links || calls.filter((call) => isOwn(call) && STARTS_SUBAGENT.test(call.tool.name)).length;
}

function repeatedIdsIn({ calls, capabilities }: ThreadView): number {
  return capabilities.callIds ? calls.length - new Set(calls.map(({ part }) => part.callId)).size : 0;
}

export type RecordCheck = Readonly<Record<Count, number>> & {
  readonly model: string | null;
  readonly ends_unanswered: boolean;
};

type Count =
  | "steps"
  | "calls"
  | "results_expected"
  | "results_recorded"
  | "outcome_recorded"
  | "arguments_recorded"
  | "assistant_turns"
  | "placeholder_turns"
  | "empty_turns"
  | "reasoning_recorded"
  | "subagent_launches"
  | "subagent_runs"
  | "duplicate_call_ids"
  | "redactions";

export function checkRecord(threads: readonly ThreadView[]): RecordCheck {
  const steps = threads.flatMap((thread) => thread.steps).filter(isOwn);
  const calls = steps.filter((step) => step.kind === "call");
  const results = calls.flatMap(({ result }) => result?.part ?? []);
  const messages = threads.flatMap(({ trajectory }) => trajectory.messages);
  const turns = messages.flatMap((message) => wordsOf(message) ?? []);
  const placeholders = turns.filter((words) => PLACEHOLDER.test(words)).length;
  const empty = turns.filter((words) => words === "").length;
  const last = threads[0]?.steps.at(-1);
  return {
    model: messages.find(({ model }) => model)?.model ?? null,
    steps: steps.length,
    calls: calls.length,
    results_expected: calls.filter(({ part, result }) => result || part.expectsResult !== false).length,
    results_recorded: results.length,
    outcome_recorded: results.filter((part) => (part.isError ?? part.failure ?? part.exitCode) !== undefined).length,
    arguments_recorded: calls.filter(({ part }) => part.arguments !== undefined || part.malformed).length,
    assistant_turns: turns.length,
    placeholder_turns: placeholders,
    empty_turns: empty,
    reasoning_recorded: turns.length - placeholders - empty,
    ends_unanswered: last?.kind === "call" && last.part.expectsResult !== false,
    subagent_launches: sum(threads.map(launchesIn)),
    subagent_runs: sum(
      threads.map(
        ({ trajectory }) => trajectory.subagentLinks.filter(({ child, inherited }) => child && !inherited).length,
      ),
    ),
    duplicate_call_ids: sum(threads.map(repeatedIdsIn)),
    redactions: sum(steps.map(redactionsIn)),
  };
}

/** Each measure is one count as a share of another. */
export const MEASURES = {
  results: {
    part: "results_recorded",
    whole: "results_expected",
    about: { en: "calls have a result", zh: "次调用有结果" },
  },
  outcome: {
    part: "outcome_recorded",
    whole: "results_recorded",
    about: { en: "results say whether they succeeded", zh: "个结果说明了是否成功" },
  },
  arguments: {
    part: "arguments_recorded",
    whole: "calls",
    about: { en: "calls have their arguments", zh: "次调用有参数" },
  },
  reasoning: {
    part: "reasoning_recorded",
    whole: "assistant_turns",
    about: { en: "turns are neither empty nor like a placeholder", zh: "轮回复既不为空，也不像占位文本" },
  },
} as const satisfies Record<string, { part: Count; whole: Count; about: Wording }>;

export type Measure = keyof typeof MEASURES;

/** What a session can be flagged for. */
export const FLAWS = {
  empty: { about: { en: "no steps", zh: "没有任何步骤" }, test: ({ steps }) => steps === 0 },
  ends_unanswered: {
    about: { en: "ends on a call with no result", zh: "以没有结果的调用结束" },
    test: (check) => check.ends_unanswered,
  },
  subagents_missing: {
    about: { en: "a subagent's work seems to be missing", zh: "似乎缺少子智能体的工作" },
    test: (check) => check.subagent_launches > check.subagent_runs,
  },
  duplicate_call_ids: {
    about: { en: "call ids recur", zh: "调用 ID 有重复" },
    test: (check) => check.duplicate_call_ids > 0,
  },
  redacted: { about: { en: "values are redacted", zh: "有值已被脱敏" }, test: ({ redactions }) => redactions > 0 },
} as const satisfies Record<string, { about: Wording; test(check: RecordCheck): boolean }>;
