// What the terminal and the page say alike of statistics. It is pure, so that a browser can run it.
import type { Outcomes } from "../analysis/outcomes/summary.js";
import type { Costed } from "../analysis/stats/money.js";
import type { Spent } from "../analysis/stats/spent.js";
import { verbatim, type Wording } from "../base/languages.js";
import { counted, grouped } from "../base/words.js";
import type { Lack } from "../prices/charge.js";
import type { Cause } from "../prices/stated.js";

export const LACKS: Readonly<Record<Lack, Wording>> = {
  price: { en: "the price list lacks the model", zh: "价目表中没有该模型" },
  count: { en: "the log lacks a count, or has only its first value", zh: "日志缺少某项计数，或只有其初始值" },
  tier: {
    en: "no rate for its size, or the log does not show the size of each call",
    zh: "没有该上下文长度的费率，或日志未记录每次调用的长度",
  },
  service: { en: "no rate for its service, such as fast", zh: "没有该服务等级（如 fast）的费率" },
  cacheWrite1h: { en: "no rate for the one-hour cache", zh: "没有一小时缓存的费率" },
  webSearch: { en: "no rate for a web search", zh: "没有联网搜索的费率" },
  total: { en: "the log lacks some calls, or its total differs", zh: "日志缺少部分调用，或其合计不一致" },
};

export const CAUSES: Readonly<Record<Cause, Wording>> = {
  rates: { en: "the log prices its tokens at other rates", zh: "日志采用了不同的费率" },
  rounded: { en: "the log's tokens are rounded, or its own estimate", zh: "日志的 token 数经过取整，或是其自行估算的" },
  partial: { en: "the log's cost leaves out some calls", zh: "日志的费用不含部分调用" },
  inherited: { en: "the log's cost includes a fork's origin", zh: "日志的费用包含分叉前的原会话" },
  currency: { en: "it is in another currency", zh: "币种不同" },
};

const INTERVAL_METHODS: Readonly<Record<Outcomes["method"], Wording>> = {
  wilson: { en: "Wilson", zh: "Wilson 法" },
  "clustered-wilson": { en: "Wilson, clustered by task", zh: "Wilson 法，按任务聚类" },
};

export const amount = (count: number | null): string => (count === null ? "-" : grouped(count));

export const percent = (rate: number | null): string => (rate === null ? "-" : `${(rate * 100).toFixed(1)}%`);

export function money(cost: number | null): string {
  if (cost === null) return "-";
  const [units, fraction] = cost.toFixed(4).split(".");
  return cost > 0 && cost < 0.0001 ? "<0.0001" : `${grouped(Number(units))}.${fraction}`;
}

export const lacksCalls = ({ unpricedModelCalls, unpricedToolCalls = 0 }: Costed<Spent>): boolean =>
  unpricedModelCalls + unpricedToolCalls > 0;

/** `+` marks a sum that lacks some calls. */
export const costCell = (row: Costed<Spent>): string =>
  money(row.cost) + (row.cost !== null && lacksCalls(row) ? "+" : "");

export const estimatedPart = (cost: number, prices: string): Wording => ({
  en: `${money(cost)} is estimated at the prices of ${prices}.`,
  zh: `其中 ${money(cost)} 按 ${prices} 的价格估算。`,
});

export const statedPart = (cost: number): Wording => ({
  en: `${money(cost)} is what the logs state for calls that have no price there.`,
  zh: `其中 ${money(cost)} 是日志为价目表中没有价格的调用记下的费用。`,
});

/** Input, then output. `~` marks the agent's own estimate, and `+` a lower bound. */
export function tokenCells({
  inputTokens,
  outputTokens,
  estimatedSessions,
  incompleteSessions,
}: Costed<Spent>): string[] {
  return [inputTokens, outputTokens].map((count) =>
    count ? `${estimatedSessions > 0 ? "~" : ""}${amount(count)}${incompleteSessions > 0 ? "+" : ""}` : amount(count),
  );
}

/** Each a label and its text. `stress` marks the resolve rate. */
export function outcomeRows(
  outcomes: Outcomes,
  stress = (rate: string): string => rate,
): (readonly [Wording, Wording])[] {
  const { runs, resolved, tasks, unknown, rate, interval, method, rateOfAll, meanReward } = outcomes;
  const [shown, [low, high]] = [stress(percent(rate)), interval.map(percent)];
  const onTasks =
    tasks > 0 ? { en: ` on ${counted(tasks, "task")}`, zh: `，共 ${grouped(tasks)} 个任务` } : verbatim("");
  const rows: (readonly [Wording, Wording] | false)[] = [
    [
      { en: "Resolved", zh: "解决率" },
      {
        en: `${shown}, ${grouped(resolved)} of ${counted(runs, "run")}${onTasks.en}`,
        zh: `${shown}，${grouped(runs)} 条轨迹中 ${grouped(resolved)} 条已解决${onTasks.zh}`,
      },
    ],
    [
      { en: "95% interval", zh: "95% 置信区间" },
      {
        en: `${low} to ${high} (${INTERVAL_METHODS[method].en})`,
        zh: `${low} 至 ${high}（${INTERVAL_METHODS[method].zh}）`,
      },
    ],
    unknown > 0 && [
      { en: "No outcome", zh: "结果未知" },
      {
        en: `${counted(unknown, "more run")}. Counted as failed, the rate would be ${percent(rateOfAll)}`,
        zh: `另有 ${grouped(unknown)} 条轨迹。若都算作失败，解决率为 ${percent(rateOfAll)}`,
      },
    ],
    meanReward !== null &&
      meanReward !== rate && [{ en: "Mean reward", zh: "平均奖励值" }, verbatim(meanReward.toFixed(4))],
  ];
  return rows.filter((row) => row !== false);
}

/** Of many, the first few, the powers of two, the powers of ten and the last. */
const isShown = (k: number, last: number): boolean =>
  k <= 5 || k === last || Number.isInteger(Math.log2(k)) || Number.isInteger(Math.log10(k));

export const PASS_HEADINGS = ["k", "pass@k", "pass^k"];

/** There are none where some task has one run, since both are then the resolve rate. */
export function passRows({ passAtK, passHatK }: Outcomes): string[][] {
  const rows = passAtK.flatMap((any, at) =>
    isShown(at + 1, passAtK.length) ? [[grouped(at + 1), percent(any), percent(passHatK[at] ?? null)]] : [],
  );
  return rows.length > 1 ? rows : [];
}
