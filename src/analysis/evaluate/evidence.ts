import { type Wording, worded } from "../../base/languages.js";
import type { Call } from "../../model/run/thread.js";
import type { Loc } from "../../model/values.js";

export type Outcome = "pass" | "fail" | "unknown";

export interface Evidence {
  readonly outcome: Outcome;
  readonly message: string;
  readonly messageZh: string;
  readonly loc?: Loc;
  /** The id, in the model, of the call or message that it concerns. */
  readonly element?: string;
  /** What the case asks of that element. */
  readonly expected?: string;
}

export interface Dimension {
  readonly outcome: Outcome;
  readonly evidence: readonly Evidence[];
}

export const evidenceOf = (outcome: Outcome, message: Wording): Evidence => ({
  outcome,
  ...worded("message", message),
});

export const passed = (message: Wording): Evidence => evidenceOf("pass", message);
export const failed = (message: Wording): Evidence => evidenceOf("fail", message);
export const unknown = (message: Wording): Evidence => evidenceOf("unknown", message);

export function worstOf(items: readonly { readonly outcome: Outcome }[]): Outcome {
  return (["fail", "unknown"] as const).find((bad) => items.some(({ outcome }) => outcome === bad)) ?? "pass";
}

/** Without evidence there is no pass. */
export function dimensionOf(found: readonly Evidence[], whyNone: Wording): Dimension {
  const evidence = found.length > 0 ? found : [unknown(whyNone)];
  return { outcome: worstOf(evidence), evidence };
}

export const atCall = ({ loc, part }: Call): Pick<Evidence, "loc" | "element"> => ({ loc, element: part.id });
