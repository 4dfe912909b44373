// What one session adds to the statistics.
import { groupBy } from "../../base/collections.js";
import type { Reading } from "../../inspect/reading.js";
import { Run } from "../../model/run/run.js";
import type { Call, Result } from "../../model/run/thread.js";
import type { Verdict } from "../../model/values.js";
import type { Lack } from "../../prices/charge.js";
import { type Bill, billOf } from "../../prices/cost.js";
import type { Prices } from "../../prices/prices.js";
import { isToolError } from "../benign-exits.js";
import { type BehaviourRow, behaviourRows } from "./behaviour.js";
import { type CostDifferenceRow, costDifferences, type TokenDifference, tokenDifferences } from "./differences.js";
import { type Grouping, type GroupRow, groupRows, splitsSessions } from "./groups.js";
import { type TrialRow, trialRows } from "./outcomes.js";
import { Rows } from "./rows.js";
import { repliesIn, type Spent, spentOn } from "./spent.js";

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
  Spent & {
    source: string | null;
    sessions: number;
    turns: number;
    humanTurns: number;
    replies: number;
    subagents: number;
  };
export type ToolRow = ToolCounts & { source: string; tool: string | null };
export type ModelRow = Spent & { source: string; model: string | null; replies: number };
export type UnpricedRow = { source: string; model: string | null; cause: Lack; calls: number };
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
  /** A partial file of an earlier release lacks these. */
  readonly groups?: readonly GroupRow[];
  readonly behaviour?: readonly BehaviourRow[];
  readonly unpriced?: readonly UnpricedRow[];
  readonly tokenDifferences?: readonly TokenDifference[];
  readonly costDifferences?: readonly CostDifferenceRow[];
  /** One for each session that has a task or an outcome. */
  readonly trials?: readonly TrialRow[];
}

function countTools(steps: readonly (Call | Result)[]): ToolCounts {
  const counts = { toolCalls: 0, toolResults: 0, markedResults: 0, failed: 0, refused: 0, cancelled: 0 };
  for (const step of steps) {
    const { isError, failure } = step.part;
    if (step.kind === "call") counts.toolCalls++;
    else counts.toolResults++;
    if (isError !== undefined) counts.markedResults++;
    if (step.kind === "result" && failure && (failure !== "failed" || isToolError(step))) counts[failure]++;
  }
  return counts;
}

function modelRows(source: string, { modelCalls }: Bill): ModelRow[] {
  return Array.from(
    groupBy(modelCalls, ({ model }) => model ?? null),
    ([model, calls]) => ({ source, model, replies: repliesIn(calls), ...spentOn(calls) }),
  );
}

function unpricedRows(source: string, { modelCalls }: Bill): UnpricedRow[] {
  const rows = new Rows<UnpricedRow>("model", "cause");
  for (const { model = null, unpriced: cause } of modelCalls) if (cause) rows.add({ source, model, cause, calls: 1 });
  return rows.list();
}

function sourceRow(
  { inspection }: Reading,
  run: Run | undefined,
  toolSteps: readonly (Call | Result)[],
  bill?: Bill,
): SourceRow {
  const counts = run ? inspection.counts : null;
  const trajectories = run?.model.trajectories ?? [];
  return {
    source: inspection.source,
    sessions: 1,
    ...{ ok: 0, partial: 0, misrouted: 0, rejected: 0, [inspection.verdict]: 1 },
    turns: trajectories[0]?.turns.filter(({ inherited }) => !inherited).length ?? 0,
    humanTurns: counts?.humanTurns ?? 0,
    replies: counts?.replies ?? 0,
    subagents: Math.max(trajectories.length - 1, 0),
    ...countTools(toolSteps),
    ...spentOn(bill?.modelCalls ?? [], [...(bill?.toolCalls.values() ?? [])]),
  };
}

export function totalsOf(reading: Reading, prices?: Prices, grouping?: Grouping): Totals {
  const { inspection, model } = reading;
  const { source, face, producerVersion = null, ledger } = inspection;
  const run = model && new Run(model);
  const steps = run?.threads.flatMap((thread) => thread.steps) ?? [];
  const toolSteps = steps.flatMap((step) => (step.kind === "message" || step.message.inherited ? [] : step));
  const bill = run && billOf(run, prices);
  const row = sourceRow(reading, run, toolSteps, bill);
  const groups = grouping && run && bill && groupRows(grouping, run, bill, inspection);
  const trials = trialRows(inspection, grouping, model && (groups ?? []));
  if (source === null || face === null) return { sources: [row], tools: [], models: [], drift: [], trials };
  return {
    sources: [row],
    tools: [...groupBy(toolSteps, ({ part }) => part.toolName ?? null)].map(([tool, uses]) => ({
      source,
      tool,
      ...countTools(uses),
    })),
    models: bill ? modelRows(source, bill) : [],
    groups,
    behaviour: run && behaviourRows(run, grouping && !splitsSessions(grouping) ? (groups?.[0]?.key ?? null) : null),
    trials,
    unpriced: bill && unpricedRows(source, bill),
    tokenDifferences: model && tokenDifferences(source, model),
    costDifferences: bill && costDifferences(source, bill),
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
