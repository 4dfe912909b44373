// What the transcript view needs beside the model and its findings, on the page and in an exported file alike.
import type { CallCounts } from "../../analysis/call-counts.js";
import type { RunnableRule } from "../../analysis/lint/rule.js";
import { type CheckInfo, faultOf } from "../../analysis/qc/check.js";
import type { Wording } from "../../base/languages.js";
import type { Model } from "../../model/document.js";
import { type CallView, callViewsOf } from "./call-views.js";

export interface Explanation {
  /** A rule's title, or a check's fault. */
  readonly name: Wording;
  readonly text: Wording;
}

export interface Annotations {
  /** By the id of the call. A call that has none is shown by its arguments. */
  readonly calls: Readonly<Record<string, CallView>>;
  readonly callCounts: CallCounts;
  /** By the id of each rule and check that has a finding. They hold none of the input's text. */
  readonly explanations: Readonly<Record<string, Explanation>>;
}

interface Review {
  /** Counted before any text was hidden, since the text tells an empty search from a failure. */
  readonly callCounts: CallCounts;
  /** The ids of the rules and checks that have findings. */
  readonly ids: readonly string[];
  readonly rules: readonly RunnableRule[];
  readonly checks: readonly CheckInfo[];
}

/** `model` is the one that is shown, so that what is masked or anchored there is so here too. */
export function annotationsOf(model: Model, { callCounts, ids, rules, checks }: Review): Annotations {
  const wanted = new Set(ids);
  const known = [
    ...rules.map(({ id, title, explanation }) => [id, { name: title, text: explanation }] as const),
    ...checks.map((check) => [check.id, { name: faultOf(check), text: check.about }] as const),
  ];
  return {
    calls: callViewsOf(model),
    callCounts,
    explanations: Object.fromEntries(known.filter(([id]) => wanted.has(id))),
  };
}
