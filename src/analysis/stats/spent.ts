// The tokens and the cost of some of a session's calls, as the cells of a row.
import { addCounts, isWhole, totalUsage, unresolved } from "../../model/usage.js";
import type { CallCharges } from "../../prices/charge.js";
import { totalOfCharges } from "../../prices/cost.js";
import type { BilledSpending } from "../../prices/stated.js";
import { type Costs, moneyOf } from "./money.js";

export type Spent = Costs & {
  inputTokens: number | null;
  outputTokens: number | null;
  cacheReadTokens: number | null;
  cacheWriteTokens: number | null;
  reasoningTokens: number | null;
  /** Sessions whose tokens the agent rounded or made itself. */
  estimatedSessions: number;
  /** Sessions whose tokens are a lower bound. */
  incompleteSessions: number;
  unpricedModelCalls: number;
  unpricedToolCalls: number;
};

const lacksTokens = ({ isOverall, charge, reply, usage, trajectory }: BilledSpending): boolean =>
  isOverall
    ? charge.lack === "total"
    : !(reply?.countedElsewhere || isWhole(usage)) || unresolved(trajectory.discrepancies).length > 0;

export function spentOn(calls: readonly BilledSpending[], tools: readonly CallCharges[] = []): Spent {
  const usage = totalUsage(calls);
  const { all, unpricedModelCalls, unpricedToolCalls } = totalOfCharges(calls, tools);
  const sumOf = (field: "fromLog" | "stated"): number | undefined =>
    calls.reduce<number | undefined>((total, call) => addCounts(total, call[field]), undefined);
  return {
    inputTokens: usage?.inputTokens ?? null,
    outputTokens: usage?.outputTokens ?? null,
    cacheReadTokens: usage?.cacheReadTokens ?? null,
    cacheWriteTokens: usage?.cacheWriteTokens ?? null,
    reasoningTokens: usage?.reasoningTokens ?? null,
    estimatedSessions: usage?.estimated ? 1 : 0,
    incompleteSessions: calls.some(lacksTokens) ? 1 : 0,
    ...moneyOf("cost", all?.billionths),
    ...moneyOf("fromLogs", sumOf("fromLog")),
    ...moneyOf("stated", sumOf("stated")),
    unpricedModelCalls,
    unpricedToolCalls,
  };
}

export const repliesIn = (calls: readonly BilledSpending[]): number => calls.filter(({ reply }) => reply).length;
