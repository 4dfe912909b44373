// What each tier is called and what it means. The page imports this, so it imports nothing but types.
import type { Wording } from "../../base/languages.js";
import type { Tier } from "./rule.js";

/** `note` stands for a finding that is only counted, whatever its tier. */
export const TIER_WORDS: Readonly<Record<Tier | "note", { readonly name: Wording; readonly meaning: Wording }>> = {
  hard_defect: {
    name: { en: "hard defect", zh: "确定缺陷" },
    meaning: { en: "The log proves that the agent made a mistake.", zh: "日志足以证明智能体犯了错。" },
  },
  hard_event: {
    name: { en: "hard event", zh: "确定事件" },
    meaning: {
      en: "It certainly happened, but it may be harmless or not the agent's fault.",
      zh: "确实发生了，但可能无害，也未必是智能体的错。",
    },
  },
  candidate: {
    name: { en: "candidate", zh: "疑似问题" },
    meaning: { en: "It looks like a mistake, and a person has to judge it.", zh: "看起来有问题，需要人工判断。" },
  },
  note: {
    name: { en: "note", zh: "备注" },
    meaning: { en: "It is only counted, and never fails a run.", zh: "只作计数，不影响是否通过。" },
  },
};
