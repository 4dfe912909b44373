// What a run spent, as far as its log shows, for the budgets of a case and of a policy.

import { sum } from "../base/collections.js";
import type { Wording } from "../base/languages.js";
import { timeOf } from "../model/messages.js";
import type { Run } from "../model/run/run.js";
import { spendingOf } from "../model/spending.js";
import { isWhole, tokensIn, unresolved } from "../model/usage.js";
import { costOfSession } from "../prices/cost.js";
import { modelKey } from "../prices/estimate.js";
import { type Prices, sameCurrency, USD } from "../prices/prices.js";
import { gapIn } from "./log-gaps.js";

/** With a gap, the amount is only a lower bound. */
export interface Measure {
  readonly amount: number;
  readonly gap?: Wording;
  /** Where it comes from, if that needs saying. */
  readonly basis?: Wording;
}

/** The measure as it is held against a limit: with the gaps of the whole log, and without binary noise. */
export function settled({ amount, gap, basis }: Measure, run: Run): Measure {
  return { amount: Number(amount.toPrecision(14)), gap: gap ?? gapIn(run), basis };
}

/** What the log says of its session's cost. */
function statedCost(currency: string, run: Run): Measure | undefined {
  const all = run.threads[0].trajectory.statedCosts ?? [];
  const costs = all.filter((cost) => sameCurrency(cost.currency, currency) && !cost.withInherited);
  if (costs.length === 0) return undefined;
  const models = new Set(costs.map(modelKey));
  const coversAll =
    costs.every(({ complete }) => complete) &&
    (models.has("") || spendingOf(run.model).every((call) => models.has(modelKey(call))));
  const gap = coversAll
    ? undefined
    : { en: `some steps have no cost in ${currency}`, zh: `部分步骤没有以 ${currency} 计的费用` };
  return {
    amount: sum(costs.map(({ amount }) => amount)),
    gap,
    basis: { en: "as the log states it", zh: "按日志所记" },
  };
}

/** Amounts in another currency are never converted. */
function billedCost(currency: string, run: Run, prices: Prices | undefined, withLog: boolean): Measure {
  const cost = costOfSession(run, prices);
  if (!sameCurrency(cost.currency, currency))
    return {
      amount: 0,
      gap: {
        en: `there are no prices in ${currency}; give them with --prices`,
        zh: `没有以 ${currency} 计的价格，请用 --prices 提供`,
      },
    };
  const [amount, fromLog] = [cost.amount ?? 0, cost.fromLog ?? 0];
  const gap =
    cost.complete && (withLog || !fromLog)
      ? undefined
      : { en: "some calls have no known price or token count", zh: "部分调用的价格或 token 数未知" };
  if (!withLog) return { amount: amount - fromLog, gap };
  return {
    amount,
    gap,
    basis: fromLog
      ? { en: "with what the log states for calls that have no price", zh: "没有价格的调用按日志所记计入" }
      : undefined,
  };
}

/** Unless `basis` names one of the two, the higher counts. */
export function costIn(currency: string, run: Run, prices?: Prices, basis?: "stated" | "estimated"): Measure {
  const stated = statedCost(currency, run);
  if (basis === "stated")
    return (
      stated ?? {
        amount: 0,
        gap: { en: `the log states no cost in ${currency}`, zh: `日志没有记录以 ${currency} 计的费用` },
      }
    );
  const billed = billedCost(currency, run, prices, basis === undefined);
  if (basis === "estimated" || !stated) return billed;
  const higher = stated.amount >= billed.amount ? stated : billed;
  const canPrice = sameCurrency(prices?.currency ?? USD, currency);
  const withTools = run.threads[0].trajectory.statedCosts?.some((cost) => cost.withTools);
  return { ...higher, gap: canPrice && !withTools ? billed.gap : billed.gap && stated.gap };
}

export function tokensOf({ model }: Run): Measure {
  const spent = spendingOf(model);
  if (spent.some(({ usage }) => usage?.estimated))
    return { amount: 0, gap: { en: "the agent estimated its counts", zh: "token 数是智能体估算的" } };
  const differences = model.trajectories.flatMap(({ discrepancies }) => unresolved(discrepancies));
  const beyond = differences.filter(({ count, stated, counted }) => !count.startsWith("cache") && stated > counted);
  const amount = sum(spent.map(({ usage }) => tokensIn(usage))) + sum(beyond.map((each) => each.stated - each.counted));
  const isCounted = spent.every(({ reply, usage }) => reply?.countedElsewhere || isWhole(usage));
  if (spent.length === 0 || !isCounted)
    return { amount, gap: { en: "the log lacks some token counts", zh: "日志缺少部分 token 数" } };
  const other = differences.find((difference) => !beyond.includes(difference));
  if (other)
    return {
      amount,
      gap: {
        en: `the log states ${other.stated} where its calls add up to ${other.counted}`,
        zh: `日志所记总数为 ${other.stated}，而各次调用合计为 ${other.counted}`,
      },
    };
  const lacksCalls = model.trajectories.some(
    ({ usage, discrepancies }) => usage?.incomplete && unresolved(discrepancies).length === 0,
  );
  return { amount, gap: lacksCalls ? { en: "the log lacks some calls", zh: "日志缺少部分调用" } : undefined };
}

/** From each prompt to the end of its turn, so that the user's pauses between turns do not count. */
export function latencyOf({ threads: [main] }: Run): Measure {
  const { messages, turns, statedLatency: stated } = main.trajectory;
  if (stated)
    return {
      amount: stated.amount ?? 0,
      gap: stated.complete ? undefined : { en: "some steps have no latency", zh: "部分步骤没有耗时记录" },
    };
  const spans = turns
    .filter(({ inherited }) => !inherited)
    .map(({ firstSeq, lastSeq }) => {
      const last = messages.slice(firstSeq, lastSeq + 1).findLast(({ author }) => author !== "harness");
      return timeOf(last) - timeOf(messages[firstSeq]);
    });
  const known = spans.filter((span) => span >= 0);
  const amount = sum(known);
  return {
    amount,
    gap:
      amount > 0 && known.length === spans.length
        ? undefined
        : { en: "the log lacks some times", zh: "日志缺少部分时间戳" },
  };
}
