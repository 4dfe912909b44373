// What to do about each kind of fault in a session that was read.
import { mapValues } from "../base/collections.js";
import type { Wording } from "../base/languages.js";
import { THRESHOLD } from "../match/engine.js";
import type { Damage, Provenance } from "../model/document.js";

const COPY_AGAIN: Wording = {
  en: "Copy the file again from where the agent wrote it, with no editing on the way.",
  zh: "请从智能体写出的位置重新复制文件，中途不要编辑。",
};
const SHORTEN: Wording = {
  en: "Check what wrote that record. Shorten or remove it, if the run can do without it.",
  zh: "请检查这条记录是怎么生成的；如果轨迹可以没有它，请缩短或删去。",
};

const DAMAGED: Readonly<Record<Damage, Wording>> = {
  "invalid-json": COPY_AGAIN,
  "cut-off": {
    en: "Copy the file again once the agent has ended. If it was killed, the last record is lost.",
    zh: "请等智能体结束后重新复制文件。如果它是被强行结束的，最后一条记录已无法找回。",
  },
  glued: {
    en: "The record that was being written is lost. Look at that place, and decide whether the run can do without it.",
    zh: "当时正在写入的记录已丢失。请查看该处，判断缺了它的轨迹是否还能用。",
  },
  "not-utf8": COPY_AGAIN,
  "too-long": SHORTEN,
  "too-deep": SHORTEN,
  malformed: COPY_AGAIN,
};

const FAULTS = {
  degraded: {
    en: "Bring the log whole, with the files that the agent keeps beside it. If you did, decide whether the run can do without what is missing.",
    zh: "请提供完整的日志，连同智能体保存在它旁边的文件。如果已经齐全，请判断缺了这些内容的轨迹是否还能用。",
  },
  unfinished: {
    en: "Do not take it for the whole run. Remove that cause, or bring the agent's own log once it has ended.",
    zh: "请勿把它当作完整的轨迹。请先排除上述原因，或等智能体结束后提供它自己写出的日志。",
  },
  unknown: {
    en: "Upgrade trajkit, since the agent may be newer than its reader. If that does not help, report the unknown name.",
    zh: "智能体的版本可能比读取器新，请升级 trajkit。如果仍然如此，请把这个未知的名称报告给我们。",
  },
  nonconforming: {
    en: "Bring the log as the agent wrote it. If you did, report this as a fault in trajkit.",
    zh: "请提供智能体原样写出的日志。如果已是原样，请把它作为 trajkit 的故障报告。",
  },
  empty: {
    en: "Bring the log of a session in which the agent was given a task.",
    zh: "请提供智能体确实接到过任务的会话日志。",
  },
} as const satisfies Record<string, Wording>;

export type NextSteps = Readonly<Record<keyof typeof FAULTS, Wording>> & { readonly damaged: typeof DAMAGED };

const USUAL: NextSteps = { ...FAULTS, damaged: DAMAGED };

export const UNFORCE: Wording = {
  en: "It does not look like the source that was chosen for it. Let trajkit detect the source, or choose another.",
  zh: "它看起来不像所指定的来源。请让 trajkit 自动识别，或另选来源。",
};

/** A reader that was forced on another kind of file finds faults that no copy or upgrade would mend. */
export function nextStepsFor({ forced, score }: Provenance): NextSteps {
  if (!forced || score >= THRESHOLD) return USUAL;
  return { ...mapValues(FAULTS, () => UNFORCE), damaged: mapValues(DAMAGED, () => UNFORCE) };
}
