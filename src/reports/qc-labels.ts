// What every view of the quality gate calls a check. It is pure, so that a browser can run it.
import { type CheckInfo, faultOf } from "../analysis/qc/check.js";
import type { CheckResult, CommonFailure } from "../analysis/qc/result.js";
import type { Language, Wording } from "../base/languages.js";
import { grouped } from "../base/words.js";

export interface CheckLabels {
  readonly language: Language;
  titleOf(id: string): string;
  /** For rankings of failures and warnings, and wherever else only violations are listed. */
  faultOf(id: string): string;
  /** The fault if the check failed or warned, and its title otherwise. */
  labelOf(check: Pick<CheckResult, "id" | "status">): string;
}

/** A check that is not in the catalogue goes by its id. */
export function checkLabels(catalogue: readonly CheckInfo[], language: Language): CheckLabels {
  const titles = new Map(catalogue.map(({ id, title }) => [id, title[language]]));
  const faults = new Map(catalogue.map((check) => [check.id, faultOf(check)[language]]));
  return {
    language,
    titleOf: (id) => titles.get(id) ?? id,
    faultOf: (id) => faults.get(id) ?? id,
    labelOf: ({ id, status }) => (status === "fail" || status === "warn" ? faults : titles).get(id) ?? id,
  };
}

/** Unreadable files, copies and leaked secrets are faults whatever the batch is for. */
const NEVER_SKIPPED = [
  "parseable",
  "batch-integrity",
  "duplicate-instructions",
  "duplicate-runs",
  "seen-before",
  "secret-leak",
];

/** Whether a view may suggest turning this check off. */
export const maySkip = (id: string): boolean => !NEVER_SKIPPED.includes(id);

/** Says that one check fails most of a batch of `total` sessions. */
export function describeCommonFailure({ id, count, alone }: CommonFailure, total: number, labels: CheckLabels): string {
  const [fault, failed, all, only] = [labels.faultOf(id), grouped(count), grouped(total), grouped(alone)];
  const others: Wording =
    alone === 0
      ? { en: "Each of them fails another check too.", zh: "这些轨迹同时还有其他不通过项。" }
      : { en: `For ${only} of them it is the only failure.`, zh: `其中 ${only} 条仅因这一项不通过。` };
  return {
    en: `One check fails most of the batch: “${fault}”, in ${failed} of ${all} sessions. ${others.en}`,
    zh: `本批次多数轨迹因同一检查项不通过：${all} 条中有 ${failed} 条“${fault}”。${others.zh}`,
  }[labels.language];
}

/** The next step on the command line, where there is one. */
export function skipAdvice(id: string): Wording | undefined {
  if (!maySkip(id)) return undefined;
  return {
    en: `If this batch need not meet that check, run again with --skip ${id}.`,
    zh: `若本批次不要求这一项，请加上 --skip ${id} 重新质检。`,
  };
}
