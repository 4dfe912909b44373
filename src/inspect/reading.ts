// The result of the whole chain for one session, or for one file that was refused.
import type { Worded } from "../base/languages.js";
import { RULE_VERSION } from "../base/version.js";
import type { Candidate } from "../match/engine.js";
import type { Conformance, Grades, Ledger, Model } from "../model/document.js";
import { elementsOf } from "../model/elements.js";
import { type Scored, scoreOf } from "../model/scored.js";
import type { Verdict } from "../model/values.js";
import { caveatsOf } from "./caveats.js";
import { checkConformance } from "./conformance.js";
import { type Counts, countModel } from "./counts.js";
import type { Refused } from "./detected-files.js";
import { gradeClasses } from "./grades.js";
import type { Shape } from "./shape.js";
import { judge, type Reason } from "./verdict.js";

/** What `inspect --json` prints. It holds no message text. A file that was refused has null for what needs a model. */
export interface Inspection extends Scored {
  readonly input: string;
  readonly session: string | null;
  readonly source: string | null;
  readonly face: string | null;
  readonly producerVersion?: string;
  readonly forced: boolean;
  readonly ruleVersion: string;
  readonly verdict: Verdict;
  readonly reasons: readonly Reason[];
  readonly counts: Counts | null;
  readonly grades: Grades | null;
  readonly ledger: Ledger | null;
  readonly conformance: Conformance | null;
  /** The inputs that hold copies of this run, which were left out. */
  readonly copies?: readonly string[];
  readonly refusal?: Readonly<Worded<"nextStep">> & {
    readonly candidates: readonly Candidate[];
    readonly shape?: Shape;
  };
}

export interface Reading {
  readonly inspection: Inspection;
  /** Present when the verdict is `ok` or `partial`. */
  readonly model?: Model;
}

/** Checks, grades and judges a model whose `grades` are still its face's defaults, or those it was stored with. */
export function assess(model: Model, input: string, forced: boolean): Reading {
  const elements = elementsOf(model);
  model.grades = gradeClasses(model.grades, elements, model.losses);
  model.conformance = checkConformance(model, elements);
  const { verdict, reasons } = judge(model);
  const { provenance, grades, ledger, conformance } = model;
  provenance.verdict = verdict;
  const inspection: Inspection = {
    input,
    session: provenance.session ?? null,
    ...scoreOf(model),
    source: provenance.source,
    face: provenance.face,
    producerVersion: provenance.producerVersion,
    forced: forced || provenance.forced,
    ruleVersion: RULE_VERSION,
    verdict,
    reasons: [...reasons, ...caveatsOf(model)],
    counts: countModel(elements),
    grades,
    ledger,
    conformance,
  };
  return verdict === "ok" || verdict === "partial" ? { inspection, model } : { inspection };
}

export function refusedReading({ input, candidates, refusal }: Refused, forced: boolean): Reading {
  return {
    inspection: {
      input,
      session: null,
      source: null,
      face: null,
      forced,
      ruleVersion: RULE_VERSION,
      verdict: "rejected",
      reasons: [refusal.reason],
      counts: null,
      grades: null,
      ledger: null,
      conformance: null,
      refusal: { nextStep: refusal.nextStep, nextStepZh: refusal.nextStepZh, candidates, shape: refusal.shape },
    },
  };
}
