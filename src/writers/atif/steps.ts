// One trajectory's messages and compactions, as ATIF steps.

import { groupBy, unlessEmpty } from "../../base/collections.js";
import type { JsonObject } from "../../base/json.js";
import { isMadeUp } from "../../model/messages.js";
import type { CompactionRecord, Message, Trajectory } from "../../model/metamodel.js";
import { uniqueCallIds } from "../messages.js";
import type { Omission } from "../omissions.js";
import type { NoteOmission } from "../writer.js";
import { contentOf, extraOf, metricsOf, reasoningOf, resultOf, timestampOf, toolCallOf } from "./fields.js";

export interface StepContext {
  readonly omit: NoteOmission;
  /** The ids of the replies that may be trained on. */
  readonly trained: ReadonlySet<string>;
}

type AtifStep = JsonObject & { readonly step_id: number; observation?: { readonly results: JsonObject[] } };

const CONTEXT_MANAGEMENT = {
  summary: { type: "compaction", boundary: "replace" },
  reset: { type: "compaction", boundary: "replace" },
  prune: { type: "pruning", boundary: "truncate" },
  unknown: { type: "compaction" },
} as const;

/** Why a message is no training data, if it is none. */
export function exclusionOf(message: Message): Omission | undefined {
  if (message.abandoned) return "abandoned messages";
  return isMadeUp(message) ? "made-up replies" : undefined;
}

const unlessSent = ({ sent }: Message): false | undefined => (sent === false ? sent : undefined);

function observe(step: AtifStep, result: JsonObject): void {
  step.observation ??= { results: [] };
  step.observation.results.push(result);
}

class Steps {
  readonly list: AtifStep[] = [];
  readonly #stepIds = new Map<string, number>();
  readonly #calls = new Map<string, { readonly step: AtifStep; readonly id: string }>();
  readonly #context: StepContext;
  readonly #subagents: Map<string, string[]>;

  constructor(context: StepContext, subagents: ReadonlyMap<string, string[]>) {
    this.#context = context;
    this.#subagents = new Map(subagents);
  }

  message(message: Message): void {
    // A summary is in its compaction's step already.
    if (this.#stepIds.has(message.id)) return;
    const { role, author, purpose, parts } = message;
    const { omit } = this.#context;
    const exclusion = exclusionOf(message);
    if (exclusion) omit(exclusion);
    else if (role === "assistant") this.#reply(message);
    else if (role === "tool") this.#result(message);
    else {
      const extra = extraOf({
        author: role === "user" && author !== "human" ? author : undefined,
        purpose,
        sent: unlessSent(message),
      });
      this.#add(role, message, { message: contentOf(parts, omit) ?? "", extra });
    }
  }

  compaction(record: CompactionRecord, summary: Message | undefined, kept: readonly string[] | undefined): void {
    const { semantics, trigger, tokensBefore, tokensAfter, inherited } = record;
    const keptSteps = kept && [...new Set(kept.flatMap((id) => this.#stepIds.get(id) ?? []))];
    // Only under `replace` is an observation the new context. Any other summary stays a step of its own.
    const management = CONTEXT_MANAGEMENT[semantics ?? (summary ? "summary" : "unknown")];
    const held = "boundary" in management && management.boundary === "replace" ? summary : undefined;
    const step = this.#add("system", held, {
      is_copied_context: inherited,
      extra: extraOf({ semantics, trigger, tokensBefore, tokensAfter, keptSteps }, { context_management: management }),
    });
    if (held) observe(step, { content: contentOf(held.parts, this.#context.omit) });
  }

  #add(source: "system" | "user" | "agent", from: Message | undefined, fields: JsonObject): AtifStep {
    const step = {
      step_id: this.list.length + 1,
      timestamp: timestampOf(from?.timestamp, this.#context.omit),
      source,
      message: "",
      is_copied_context: from?.inherited,
      ...fields,
    };
    this.list.push(step);
    if (from) this.#stepIds.set(from.id, step.step_id);
    return step;
  }

  #reply(reply: Message): void {
    const { omit, trained } = this.#context;
    const { parts, stopReason, durationMs, derived, countedElsewhere = derived } = reply;
    const idOf = uniqueCallIds();
    const calls = parts.filter(({ partType }) => partType === "tool_use").map((call) => ({ call, id: idOf(call) }));
    const step = this.#add("agent", reply, {
      message: contentOf(parts, omit) ?? "",
      model_name: reply.model,
      reasoning_effort: reply.effort,
      reasoning_content: reasoningOf(parts, omit),
      tool_calls: unlessEmpty(calls.map(({ call, id }) => toolCallOf(call, id))),
      metrics: metricsOf(reply.usage),
      llm_call_count: reply.modelCalls ?? 1,
      extra: extraOf({
        stopReason,
        durationMs,
        countedElsewhere,
        sent: unlessSent(reply),
        weight: trained.has(reply.id) ? reply.weight : 0,
      }),
    });
    for (const { call, id } of calls) this.#calls.set(call.id, { step, id });
  }

  #result(message: Message): void {
    const { omit } = this.#context;
    // Images and files follow the result that they came with.
    let position = -1;
    const groups = groupBy(message.parts, ({ partType }) => (partType === "tool_result" ? ++position : position));
    for (const parts of groups.values()) {
      const [result] = parts;
      if (!result) continue;
      const call = result.call === undefined ? undefined : this.#calls.get(result.call);
      if (result.call !== undefined && !call) {
        omit("results of calls that were left out");
        continue;
      }
      const latest = this.list.at(-1);
      const step = call?.step ?? (latest?.source === "agent" ? latest : this.#add("system", message, {}));
      observe(step, resultOf(result, contentOf(parts, omit), call?.id, this.#subagents.get(result.call ?? "")));
      this.#subagents.delete(result.call ?? "");
      this.#stepIds.set(message.id, step.step_id);
    }
  }
}

/** `subagents` gives the embedded trajectories that each call started. */
export function stepsOf(
  { messages, compactionRecords, contextEpochs }: Trajectory,
  subagents: ReadonlyMap<string, string[]>,
  context: StepContext,
): JsonObject[] {
  const steps = new Steps(context, subagents);
  const compactions = groupBy(compactionRecords, ({ atSeq }) => atSeq);
  const kept = new Map(contextEpochs.map((epoch) => [epoch.compaction, epoch.kept]));
  const summaries = new Map(messages.filter(({ purpose }) => purpose === "summary").map((each) => [each.id, each]));
  for (let seq = 0; seq <= messages.length; seq++) {
    const message = messages[seq];
    for (const record of compactions.get(seq) ?? []) {
      const summary = summaries.get(record.summary ?? "");
      const abandoned = summary ? summary.abandoned : messages[seq - 1]?.abandoned && message?.abandoned;
      if (abandoned) context.omit("abandoned compactions");
      else steps.compaction(record, summary, kept.get(record.id));
    }
    if (message) steps.message(message);
  }
  return steps.list;
}
