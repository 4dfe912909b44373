import type { JSX } from "preact";
import type { Tier } from "../../src/analysis/lint/rule.js";
import { TIER_WORDS } from "../../src/analysis/lint/tier-words.js";
import type { Status } from "../../src/analysis/qc/result.js";
import type { Wording } from "../../src/base/languages.js";
import type { Grade, Verdict } from "../../src/model/values.js";
import { QC_WORDS, STATUS_WORDS } from "../../src/reports/qc-words.js";
import { t } from "./preferences.js";

export type Tone = "good" | "info" | "warn" | "bad" | "odd" | "plain";
type State = Grade | Verdict | Status | Tier | "unchecked" | "forced" | "resolved" | "unresolved";

export const STATES: Readonly<Record<State, Wording & { readonly sign: string; readonly tone: Tone }>> = {
  ok: { sign: "●", tone: "good", en: "ok", zh: "完好" },
  derivable: { sign: "◐", tone: "info", en: "derivable", zh: "推断" },
  degraded: { sign: "▲", tone: "warn", en: "degraded", zh: "有损" },
  unavailable: { sign: "○", tone: "plain", en: "unavailable", zh: "缺席" },
  partial: { sign: "▲", tone: "warn", en: "partial", zh: "部分可信" },
  misrouted: { sign: "✗", tone: "odd", en: "misrouted", zh: "误派" },
  rejected: { sign: "○", tone: "bad", en: "rejected", zh: "拒绝" },
  pass: { sign: "✓", tone: "good", ...STATUS_WORDS.pass },
  fail: { sign: "✗", tone: "bad", ...STATUS_WORDS.fail },
  warn: { sign: "▲", tone: "warn", ...STATUS_WORDS.warn },
  skip: { sign: "○", tone: "plain", ...STATUS_WORDS.skip },
  unchecked: { sign: "?", tone: "info", en: "unchecked", zh: QC_WORDS.unchecked.zh },
  hard_defect: { sign: "✗", tone: "bad", ...TIER_WORDS.hard_defect.name },
  hard_event: { sign: "▲", tone: "warn", ...TIER_WORDS.hard_event.name },
  candidate: { sign: "◐", tone: "info", ...TIER_WORDS.candidate.name },
  resolved: { sign: "✓", tone: "good", en: "resolved", zh: "已解决" },
  unresolved: { sign: "✗", tone: "plain", en: "unresolved", zh: "未解决" },
  forced: { sign: "!", tone: "odd", en: "FORCED", zh: "FORCED 强制指定" },
};

/** Shows a sign, a word and a colour, so that the meaning never depends on one of them alone. */
export function Badge({ state }: { readonly state: State }): JSX.Element {
  const { sign, tone } = STATES[state];
  return (
    <span class={`badge ${tone}`}>
      <span aria-hidden="true">{sign} </span>
      {t(STATES[state])}
    </span>
  );
}
