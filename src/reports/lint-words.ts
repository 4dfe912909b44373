// What the SARIF, JUnit and HTML reports of the linter say alike.
import type { Finding, Suppression } from "../lint/lint.js";
import { reaches, TIERS, type TraceReport, type Unlinted } from "../lint/report.js";
import type { Gap, Tier } from "../lint/rule.js";

export const GRAVEST_FIRST: readonly Tier[] = [...TIERS].reverse();

export const GAP_WORDS: Readonly<Record<Gap, string>> = {
  not_recorded: "not recorded",
  needs_contract: "needs tools.json",
  not_applicable: "nothing to check",
};

export const tierWords = (tier: Tier): string => tier.replace("_", " ");

export function fails({ tier }: Finding, { failOn }: TraceReport): boolean {
  return reaches(tier, failOn);
}

export function gapSentence({ gap, reason }: Suppression): string {
  return `Not checked (${GAP_WORDS[gap]}): ${reason}`;
}

/** Why an input was not linted, or was read only in part. */
export function whyNotRead({ reasons, nextStep }: Unlinted): string {
  return [...reasons.map(({ message }) => message), nextStep].filter(Boolean).join(" ");
}
