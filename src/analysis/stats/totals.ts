// What one session adds to the statistics.
import { groupBy } from "../../base/collections.js";
import type { Reading } from "../../inspect/reading.js";
import type { Part } from "../../model/metamodel.js";
import { Run } from "../../model/run/run.js";
import type { Usage, Verdict } from "../../model/values.js";
import { type Bill, billOf, totalOfBill } from "../../prices/cost.js";
import type { Prices } from "../../prices/prices.js";
import { type Money, moneyOf } from "./money.js";
import { Rows } from "./rows.js";

type Tokens = { [Count in Exclude<keyof Usage, "estimated">]-?: number | null };

export type ToolCounts = {
  toolCalls: number;
  toolResults: number;
  /** Results that carry a mark of success or failure. */
  markedResults: number;
  failed: number;
  refused: number;
  cancelled: number;
};

/** `source` is null for inputs that no source read. */
export type SourceRow = Record<Verdict, number> &
  ToolCounts &
  Tokens &
  Money & {
    source: string | null;
    sessions: number;
    turns: number;
    humanTurns: number;
    replies: number;
    subagents: number;
    estimatedSessions: number;
    unpricedModelCalls: number;
    unpricedToolCalls: number;
  };
export type ToolRow = ToolCounts & { source: string; tool: string | null };
export type ModelRow = Tokens &
  Money & { source: string; model: string | null; replies: number; unpricedModelCalls: number };
export type DriftRow = {
  source: string;
  face: string;
  producerVersion: string | null;
  level: string;
  type: string;
  records: number;
  sessions: number;
};

export interface Totals {
  readonly sources: readonly SourceRow[];
  readonly tools: readonly ToolRow[];
  readonly models: readonly ModelRow[];
  readonly drift: readonly DriftRow[];
}

function tokensOf(usage: Usage | undefined): Tokens {
  return {
    inputTokens: usage?.inputTokens ?? null,
    outputTokens: usage?.outputTokens ?? null,
    cacheReadTokens: usage?.cacheReadTokens ?? null,
    cacheWriteTokens: usage?.cacheWriteTokens ?? null,
    reasoningTokens: usage?.reasoningTokens ?? null,
  };
}

function countTools(parts: readonly Part[]): ToolCounts {
  const counts = { toolCalls: 0, toolResults: 0, markedResults: 0, failed: 0, refused: 0, cancelled: 0 };
  for (const { partType, isError, failure } of parts) {
    if (partType === "tool_use") counts.toolCalls++;
    else counts.toolResults++;
    if (isError !== undefined) counts.markedResults++;
    if (failure) counts[failure]++;
  }
  return counts;
}

function modelRows(source: string, { modelCalls }: Bill): ModelRow[] {
  const rows = new Rows<ModelRow>("source", "model");
  for (const spent of modelCalls) {
    rows.add({
      source,
      model: spent.model ?? null,
      replies: spent.reply ? 1 : 0,
      ...tokensOf(spent.usage),
      ...moneyOf(spent.charge),
      unpricedModelCalls: spent.unpriced ? 1 : 0,
    });
  }
  return rows.list();
}

export function totalsOf({ inspection, model }: Reading, prices?: Prices): Totals {
  const { source, face, producerVersion = null, verdict, ledger } = inspection;
  const counts = model ? inspection.counts : null;
  const trajectories = model?.trajectories ?? [];
  const run = model && new Run(model);
  const steps = run?.threads.flatMap((thread) => thread.steps) ?? [];
  const toolParts = steps.flatMap((step) => (step.kind === "message" || step.message.inherited ? [] : step.part));
  const bill = run && billOf(run, prices);
  const { all, unpricedModelCalls = 0, unpricedToolCalls = 0 } = bill ? totalOfBill(bill) : {};
  const row: SourceRow = {
    source,
    sessions: 1,
    ...{ ok: 0, partial: 0, misrouted: 0, rejected: 0, [verdict]: 1 },
    turns: trajectories[0]?.turns.filter(({ inherited }) => !inherited).length ?? 0,
    humanTurns: counts?.humanTurns ?? 0,
    replies: counts?.replies ?? 0,
    subagents: Math.max(trajectories.length - 1, 0),
    ...countTools(toolParts),
    ...tokensOf(counts?.usage),
    estimatedSessions: counts?.usage?.estimated ? 1 : 0,
    ...moneyOf(all),
    unpricedModelCalls,
    unpricedToolCalls,
  };
  if (source === null || face === null) return { sources: [row], tools: [], models: [], drift: [] };
  return {
    sources: [row],
    tools: [...groupBy(toolParts, ({ toolName }) => toolName ?? null)].map(([tool, parts]) => ({
      source,
      tool,
      ...countTools(parts),
    })),
    models: bill ? modelRows(source, bill) : [],
    drift: (ledger?.unknownTypes ?? []).map(({ level, type, count }) => ({
      source,
      face,
      producerVersion,
      level,
      type,
      records: count,
      sessions: 1,
    })),
  };
}
