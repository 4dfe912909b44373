import { describeBytes, LIMITS } from "../base/limits.js";
import { counted, sentence } from "../base/words.js";
import type { Damage, Model, UnknownType } from "../model/document.js";
import type { Message } from "../model/metamodel.js";
import type { Loc, Verdict } from "../model/values.js";

export interface Reason {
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
  /** A sentence that holds none of the input's text. */
  readonly message: string;
  readonly messageZh?: string;
  readonly loc?: Loc;
  /** What to do about it, where the session is partial. */
  readonly nextStep?: string;
  readonly nextStepZh?: string;
}

/** With this many records that are not noise, and under this share of them mapped, the source was the wrong one. */
const MISROUTED = { records: 25, share: 0.05 } as const;

/** At most this many reasons of each kind are listed. The ledger and the losses hold the rest. */
export const LISTED_REASONS = 10;

export const DAMAGE_WORDS: Readonly<Record<Damage, string>> = {
  "invalid-json": "not valid JSON",
  "cut-off": "cut off at the end of the file",
  glued: "an interrupted write, from which the whole records were recovered",
  "not-utf8": "not valid UTF-8; save the file as UTF-8",
  "too-long": `longer than the limit of ${describeBytes(LIMITS.lineBytes)} for a line`,
  "too-deep": `nested deeper than the limit of ${LIMITS.nesting} levels`,
  malformed: "a required field is missing or of the wrong type",
};

function isContent({ author, purpose, parts }: Message): boolean {
  if (author === "harness" && purpose !== "task") return parts.some(({ partType }) => partType === "tool_use");
  return parts.length > 0;
}

export function unknownReason({ level, type, count, locs }: UnknownType): Reason {
  const message = `${counted(count, "record")} with the unknown ${level === "record" ? "type" : level} ${type}.`;
  return { code: "unknown-records", message, loc: locs[0] };
}

function faultsOf({ losses, conformance, ledger }: Model): Reason[] {
  const kinds: Reason[][] = [
    ledger.damagedTypes.map(({ type, count, locs }) => ({
      code: "damaged-records",
      message: `${counted(count, "damaged record")}: ${DAMAGE_WORDS[type]}.`,
      loc: locs[0],
    })),
    losses.map((loss) => ({
      code: loss.class ? "degraded" : "unfinished",
      message: sentence(loss.message),
      loc: loss.loc,
    })),
    ledger.unknownTypes.map(unknownReason),
    conformance.violations
      .filter(({ severity, invariant }) => severity === "ERROR" && invariant !== "I0")
      .map(({ invariant, message, loc }) => ({ code: "nonconforming", message: `${invariant}: ${message}.`, loc })),
  ];
  return kinds.flatMap((reasons) => reasons.slice(0, LISTED_REASONS));
}

export function judge(model: Model): { verdict: Verdict; reasons: Reason[] } {
  const faults = faultsOf(model);
  const { total, noise, mapped } = model.ledger;
  if (model.trajectories.some(({ messages }) => messages.some(isContent))) {
    if (faults.length > 0) return { verdict: "partial", reasons: faults };
    const message = `${counted(total, "record")} accounted for; nothing is unknown, damaged or lost, and the model conforms.`;
    return { verdict: "ok", reasons: [{ code: "complete", message }] };
  }
  const nonNoise = total - noise;
  if (nonNoise >= MISROUTED.records && mapped < nonNoise * MISROUTED.share) {
    const message = `Only ${mapped} of ${counted(nonNoise, "record")} read as ${model.provenance.source}. Run \`trajkit match\` to see what else it may be.`;
    return { verdict: "misrouted", reasons: [{ code: "low-mapping", message }, ...faults] };
  }
  const message = "It holds no prompt, reply or tool call.";
  return {
    verdict: "rejected",
    reasons: [{ code: "no-content", message, loc: model.trajectories[0]?.loc }, ...faults],
  };
}
