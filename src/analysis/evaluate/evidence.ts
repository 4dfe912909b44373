import type { Run } from "../../model/run/run.js";
import type { Call } from "../../model/run/thread.js";
import type { Loc } from "../../model/values.js";

export type Outcome = "pass" | "fail" | "unknown";

export interface Evidence {
  readonly outcome: Outcome;
  readonly message: string;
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

export const unknown = (message: string): Evidence => ({ outcome: "unknown", message });

export function worstOf(items: readonly { readonly outcome: Outcome }[]): Outcome {
  return (["fail", "unknown"] as const).find((bad) => items.some(({ outcome }) => outcome === bad)) ?? "pass";
}

/** Without evidence there is no pass. */
export function dimensionOf(found: readonly Evidence[], whyNone: string): Dimension {
  const evidence = found.length > 0 ? found : [unknown(whyNone)];
  return { outcome: worstOf(evidence), evidence };
}

export const atCall = ({ loc, part }: Call): Pick<Evidence, "loc" | "element"> => ({ loc, element: part.id });

export const PARTIAL = "the log was read only in part";

export const isPartial = ({ model }: Run): boolean => model.provenance.verdict !== "ok";

/** Why the run may have done more than the log shows. */
export function gapIn(run: Run): string | undefined {
  if (isPartial(run)) return PARTIAL;
  const links = run.model.trajectories.flatMap(({ subagentLinks }) => subagentLinks);
  const lacksSubagent = links.some(({ granularity, inherited }) => granularity !== "transcript" && !inherited);
  return lacksSubagent ? "the log lacks a subagent's work" : undefined;
}
