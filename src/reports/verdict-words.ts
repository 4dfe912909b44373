// What the terminal and the page say alike of how far a session can be trusted. It is pure, so that a browser can run it.
import { type Wording, wordingOf } from "../base/languages.js";
import type { Inspection } from "../inspect/reading.js";
import type { Grade, Verdict } from "../model/values.js";

export const TRUST_WORDS: Readonly<Record<Grade | Verdict | "forced", Wording>> = {
  ok: { en: "ok", zh: "完好" },
  derivable: { en: "derivable", zh: "推断" },
  degraded: { en: "degraded", zh: "有损" },
  unavailable: { en: "unavailable", zh: "缺席" },
  partial: { en: "partial", zh: "部分可信" },
  misrouted: { en: "misrouted", zh: "误派" },
  rejected: { en: "rejected", zh: "拒绝" },
  forced: { en: "FORCED", zh: "FORCED 强制指定" },
};

/** What can become of a record. */
export const FATE_WORDS = {
  mapped: { en: "mapped", zh: "已转换" },
  noise: { en: "noise", zh: "噪声" },
  repeated: { en: "repeated", zh: "重复" },
  unknown: { en: "unknown", zh: "未知" },
  damaged: { en: "damaged", zh: "损坏" },
} as const satisfies Record<string, Wording>;

/** Those of its refusal or its reasons, each once. */
export function nextStepsOf({ reasons, refusal }: Pick<Inspection, "reasons" | "refusal">): Wording[] {
  const steps = (refusal ? [refusal] : reasons).flatMap((each) => wordingOf(each, "nextStep") ?? []);
  return [...new Map(steps.map((step) => [step.en, step])).values()];
}
