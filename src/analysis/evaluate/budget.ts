import type { Wording } from "../../base/languages.js";
import type { Run } from "../../model/run/run.js";
import type { Prices } from "../../prices/prices.js";
import { costIn, latencyOf, type Measure, settled, tokensOf } from "../spent.js";
import type { Case } from "./case.js";
import { type Evidence, failed, passed, unknown } from "./evidence.js";

function against(name: Wording, limit: number, measure: Measure, run: Run): Evidence {
  const { amount, gap, basis } = settled(measure, run);
  const { loc } = run.threads[0].trajectory;
  const shown = {
    en: `${name.en}: ${gap ? "at least " : ""}${amount}${basis ? ` ${basis.en}` : ""}`,
    zh: `${name.zh}：${gap ? "至少 " : ""}${amount}${basis ? `（${basis.zh}）` : ""}`,
  };
  if (amount > limit)
    return { ...failed({ en: `${shown.en}, over ${limit}.`, zh: `${shown.zh}，超过上限 ${limit}。` }), loc };
  if (gap) return unknown({ en: `${name.en}: not known, since ${gap.en}.`, zh: `${name.zh}：未知，因为${gap.zh}。` });
  return { ...passed({ en: `${shown.en}, within ${limit}.`, zh: `${shown.zh}，未超过上限 ${limit}。` }), loc };
}

export function budget({ budget: limits = {} }: Case, run: Run, prices?: Prices): Evidence[] {
  const { cost, currency = "", cost_basis: basis, tokens, calls, latency_ms: latency } = limits;
  return [
    cost === undefined
      ? []
      : against(
          { en: `Cost in ${currency}`, zh: `费用（${currency}）` },
          cost,
          costIn(currency, run, prices, basis),
          run,
        ),
    tokens === undefined ? [] : against({ en: "Tokens", zh: "token 数" }, tokens, tokensOf(run), run),
    calls === undefined ? [] : against({ en: "Calls", zh: "调用次数" }, calls, { amount: run.ownCalls.length }, run),
    latency === undefined ? [] : against({ en: "Latency in ms", zh: "耗时（毫秒）" }, latency, latencyOf(run), run),
  ].flat();
}
