import { type Worded, type Wording, worded, wordingOf } from "../base/languages.js";
import { describeBytes, LIMITS } from "../base/limits.js";
import { counted, grouped, placed, wordedSentence } from "../base/words.js";
import type { Damage, DamagedType, Loss, Model, UnknownType, Violation } from "../model/document.js";
import type { Message } from "../model/metamodel.js";
import type { Loc, Verdict } from "../model/values.js";
import { type NextSteps, nextStepsFor } from "./next-steps.js";

/** Its message is a sentence that holds none of the input's text. A fault of a partial session has a next step. */
export interface Reason extends Readonly<Worded<"message">>, Readonly<Partial<Worded<"nextStep">>> {
  readonly code:
    | "complete"
    | "caveat"
    | "unreadable"
    | "unrecognised"
    | "ambiguous"
    | "no-reader"
    | "no-content"
    | "low-mapping"
    | "unfinished"
    | "nonconforming"
    | "degraded"
    | "unknown-records"
    | "damaged-records";
  readonly loc?: Loc;
}

/** With this many records that are not noise, and under this share of them mapped, the source was the wrong one. */
const MISROUTED = { records: 25, share: 0.05 } as const;

/** At most this many reasons of each kind are listed. The ledger and the losses hold the rest. */
export const LISTED_REASONS = 10;

export const DAMAGE_WORDS: Readonly<Record<Damage, Wording>> = {
  "invalid-json": { en: "not valid JSON", zh: "不是合法的 JSON" },
  "cut-off": { en: "cut off at the end of the file", zh: "在文件末尾被截断" },
  glued: {
    en: "an interrupted write, from which the whole records were recovered",
    zh: "写入曾中断，其中完整的记录已恢复",
  },
  "not-utf8": { en: "not valid UTF-8; save the file as UTF-8", zh: "不是合法的 UTF-8，请将文件另存为 UTF-8" },
  "too-long": {
    en: `longer than the limit of ${describeBytes(LIMITS.lineBytes)} for a line`,
    zh: `超过单行 ${describeBytes(LIMITS.lineBytes)} 的上限`,
  },
  "too-deep": {
    en: `nested deeper than the limit of ${LIMITS.nesting} levels`,
    zh: `嵌套超过 ${LIMITS.nesting} 层的上限`,
  },
  malformed: { en: "a required field is missing or of the wrong type", zh: "缺少必需字段，或字段类型不对" },
};

function isContent({ author, purpose, parts }: Message): boolean {
  if (author === "harness" && purpose !== "task") return parts.some(({ partType }) => partType === "tool_use");
  return parts.length > 0;
}

function reason(code: Reason["code"], message: Wording, loc?: Loc, nextStep?: Wording): Reason {
  return { code, ...worded("message", message), loc, ...(nextStep && worded("nextStep", nextStep)) };
}

const LEVEL_WORDS: Readonly<Record<UnknownType["level"], Wording>> = {
  record: { en: "type", zh: "类型" },
  role: { en: "role", zh: "角色" },
  block: { en: "block", zh: "内容块" },
  field: { en: "field", zh: "字段" },
};

export function unknownReason({ level, type, count, locs }: UnknownType, nextStep?: Wording): Reason {
  const message = {
    en: `${counted(count, "record")} with the unknown ${LEVEL_WORDS[level].en} ${type}.`,
    zh: `${grouped(count)} 条记录含有未知的${LEVEL_WORDS[level].zh} ${type}。`,
  };
  return reason("unknown-records", message, locs[0], nextStep);
}

export function damagedReason({ type, count, locs }: DamagedType, nextStep?: Wording): Reason {
  const { en, zh } = DAMAGE_WORDS[type];
  const message = { en: `${counted(count, "damaged record")}: ${en}.`, zh: `${grouped(count)} 条记录已损坏：${zh}。` };
  return reason("damaged-records", message, locs[0], nextStep);
}

export function violationReason(violation: Violation, nextStep?: Wording): Reason {
  const { en, zh } = wordingOf(violation, "message");
  const message = placed(violation.invariant, { en: `${en}.`, zh: `${zh}。` });
  return reason("nonconforming", message, violation.loc, nextStep);
}

export function lossReason(loss: Loss, nextStep?: Wording): Reason {
  return reason(loss.class ? "degraded" : "unfinished", wordedSentence(wordingOf(loss, "message")), loss.loc, nextStep);
}

/** The violations that are reasons of their own. */
export const errorsIn = ({ violations }: Model["conformance"]): Violation[] =>
  violations.filter(({ severity, invariant }) => severity === "ERROR" && invariant !== "I0");

function faultsOf({ losses, conformance, ledger }: Model, steps?: NextSteps): Reason[] {
  const listed = <Item>(items: readonly Item[]): Item[] => items.slice(0, LISTED_REASONS);
  return [
    ...listed(ledger.damagedTypes).map((damaged) => damagedReason(damaged, steps?.damaged[damaged.type])),
    ...listed(losses).map((loss) => lossReason(loss, loss.class ? steps?.degraded : steps?.unfinished)),
    ...listed(ledger.unknownTypes).map((unknown) => unknownReason(unknown, steps?.unknown)),
    ...listed(errorsIn(conformance)).map((violation) => violationReason(violation, steps?.nonconforming)),
  ];
}

export function judge(model: Model): { verdict: Verdict; reasons: Reason[] } {
  const { total, noise, mapped } = model.ledger;
  const steps = nextStepsFor(model.provenance);
  if (model.trajectories.some(({ messages }) => messages.some(isContent))) {
    const faults = faultsOf(model, steps);
    if (faults.length > 0) return { verdict: "partial", reasons: faults };
    const message = {
      en: `${counted(total, "record")} accounted for; nothing is unknown, damaged or lost, and the model conforms.`,
      zh: `${grouped(total)} 条记录全部有着落；没有未知、损坏或丢失的内容，模型符合规范。`,
    };
    return { verdict: "ok", reasons: [{ code: "complete", ...worded("message", message) }] };
  }
  const nonNoise = total - noise;
  if (nonNoise >= MISROUTED.records && mapped < nonNoise * MISROUTED.share) {
    const { source } = model.provenance;
    const message = {
      en: `Only ${mapped} of ${counted(nonNoise, "record")} read as ${source}. Run \`trajkit match\` to see what else it may be.`,
      zh: `${grouped(nonNoise)} 条记录中只有 ${mapped} 条能按 ${source} 读取。请运行 \`trajkit match\`，看看它还可能是什么格式。`,
    };
    return {
      verdict: "misrouted",
      reasons: [{ code: "low-mapping", ...worded("message", message) }, ...faultsOf(model)],
    };
  }
  const message = { en: "It holds no prompt, reply or tool call.", zh: "其中没有任何提问、回复或工具调用。" };
  const empty = reason("no-content", message, model.trajectories[0]?.loc, steps.empty);
  return { verdict: "rejected", reasons: [empty, ...faultsOf(model)] };
}
