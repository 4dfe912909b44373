import type { Wording } from "../../base/languages.js";
import type { Inspection } from "../../inspect/reading.js";
import type { Model } from "../../model/document.js";
import type { Message, Part } from "../../model/metamodel.js";
import type { ThreadView } from "../../model/run/thread.js";
import type { Loc } from "../../model/values.js";
import type { Option, OptionValue } from "./options.js";

export const SEVERITIES = ["fatal", "warning"] as const;
export type Severity = (typeof SEVERITIES)[number];

export const GROUPS = {
  structure: { en: "Structure", zh: "结构" },
  model: { en: "Model", zh: "模型" },
  thinking: { en: "Thinking", zh: "思考" },
  interaction: { en: "Interaction", zh: "交互" },
  tools: { en: "Tools", zh: "工具" },
  content: { en: "Content", zh: "内容" },
  batch: { en: "Batch", zh: "批次" },
} as const satisfies Record<string, Wording>;

/** One session as a check gets it: its run without the rewound branches. */
export interface Subject {
  readonly inspection: Inspection;
  readonly model: Model;
  /** The model, turn and closure checks judge this one. */
  readonly main: ThreadView;
  /** The main thread, then the subagents. */
  readonly threads: readonly ThreadView[];
}

/** What was measured, beside what is allowed. */
export interface Metrics {
  readonly measured: number | string;
  /** The bounds that a passing value keeps to. A check that counts faults has a `max` of 0. */
  readonly min?: number | string;
  readonly max?: number | string;
  /** A `ratio` is shown as a percentage. The others say what is counted. */
  readonly unit?: "ratio" | "calls" | "characters" | "messages" | "models" | "replies" | "sessions" | "tools" | "turns";
  /** Further figures, such as what a ratio was taken over. */
  readonly [detail: string]: number | string | undefined;
}

export interface Finding {
  /** What is wrong, for the producer to act on. It holds none of the input's text but names of tools and models. */
  readonly message: Wording;
  readonly loc: Loc;
  /** The id of the message in the model that shows it. */
  readonly messageId?: string;
  /** The input's own text. It is kept apart so that it can be masked, shortened or withheld. */
  readonly quote?: string;
}

/**
 * A check is violated if it has findings, which with `onlyWarns` do not fail even a fatal one.
 * It is `unchecked` if it applies, and the input lacks the facts for it.
 */
export type Judgement =
  | { readonly metrics: Metrics; readonly findings: readonly Finding[]; readonly onlyWarns?: boolean }
  | { readonly skip: Wording; readonly unchecked?: boolean };

export type Values<Declared> = {
  readonly [Name in keyof Declared]: Declared[Name] extends Option<infer Value> ? Value : OptionValue;
};

/** What the catalogue says of a check. */
export interface CheckInfo<Declared = Readonly<Record<string, Option>>> {
  readonly id: string;
  readonly group: keyof typeof GROUPS;
  readonly severity: Severity;
  readonly offByDefault?: boolean;
  readonly title: Wording;
  /** Its violation in a few words, such as "Secret leaked". A plugin's check may lack it. */
  readonly fault?: Wording;
  /** When it is violated, and what it leaves alone. */
  readonly about: Wording;
  readonly options: Declared;
}

export interface Check<Declared = Readonly<Record<string, Option>>> extends CheckInfo<Declared> {
  judge(subject: Subject, options: Values<Declared>): Judgement;
}

/** Gives `judge` the types of its own options. The configuration guarantees them. */
export function defineCheck<const Declared>(check: Check<Declared>): Check {
  return check as unknown as Check;
}

/** The judgement of a check that allows no fault. */
export function faults(findings: readonly Finding[]): Judgement {
  return { metrics: { measured: findings.length, max: 0 }, findings };
}

/** The place of a finding at a message, or at one of its parts. */
export function at(message: Message, part?: Part): { loc: Message["loc"]; messageId: string } {
  return { loc: (part ?? message).loc, messageId: message.id };
}

/** The title of a plugin's check may name what is wanted, so it cannot stand for the fault as it is. */
export function faultOf({ title, fault }: Pick<CheckInfo, "title" | "fault">): Wording {
  return fault ?? { en: `Not met: ${title.en}`, zh: `不符合“${title.zh}”` };
}
