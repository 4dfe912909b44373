// Accepts the findings that an input already had, and fails it when less is checked than before.

import { compareText, getOrCreate, groupBy, sum } from "../../base/collections.js";
import { type WarningOptions, warnOf } from "../../base/errors.js";
import type { Wording } from "../../base/languages.js";
import { counted } from "../../base/words.js";
import {
  type Accepted,
  type BaselineEntry,
  type BlindSpot,
  baselineJson,
  entryName,
  readBaseline,
} from "./baseline-file.js";
import { type FindingKey, keyOf, toolsOf } from "./finding-key.js";
import type { Coverage, Finding } from "./lint.js";
import { accept, fails, type Judged, reaches, TIERS } from "./report.js";

const IN_BASELINE: Wording = { en: "in the baseline", zh: "已在基线中" };

const idOf = ({ rule, kind, tools, fields, signal }: FindingKey): string =>
  JSON.stringify([rule, kind, tools, fields, signal]);

const spotId = ({ rule, tool }: BlindSpot): string => `${rule} ${tool}`;

function inOrderOfKeys<Value>(map: ReadonlyMap<string, Value>): Value[] {
  return [...map].sort(([a], [b]) => compareText(a, b)).map(([, value]) => value);
}

function gated(reports: readonly Judged[]): Finding[] {
  return reports.flatMap((report) => report.findings.filter((finding) => fails(finding, report)));
}

function blindSpots(reports: readonly Judged[]): BlindSpot[] {
  const spots = new Map<string, BlindSpot>();
  for (const suppression of reports.flatMap(({ suppressions }) => suppressions)) {
    const { rule } = suppression;
    for (const tool of toolsOf(suppression)) spots.set(spotId({ rule, tool }), { rule, tool });
  }
  return inOrderOfKeys(spots);
}

function coverageByRule(reports: readonly Judged[]): Coverage[] {
  const totals = new Map<string, Coverage>();
  for (const { evaluatable, total, ...named } of reports.flatMap(({ coverage }) => coverage)) {
    const sofar = getOrCreate(totals, named.rule, () => ({ ...named, evaluatable: 0, total: 0 }));
    sofar.evaluatable += evaluatable;
    sofar.total += total;
  }
  return inOrderOfKeys(totals);
}

/** The entry for the sessions of one input. */
function recordEntry(reports: readonly Judged[]): BaselineEntry {
  const accepted = new Map<string, Accepted>();
  for (const finding of gated(reports)) {
    const [key, { tier }] = [keyOf(finding), finding];
    getOrCreate(accepted, idOf(key) + tier, () => ({ ...key, tier, count: 0 })).count++;
  }
  return {
    findings: inOrderOfKeys(accepted),
    unchecked: blindSpots(reports),
    checked: coverageByRule(reports).flatMap(({ rule, evaluatable }) => (evaluatable > 0 ? rule : [])),
  };
}

function regressions(entry: BaselineEntry, reports: readonly Judged[]): Wording[] {
  const known = new Set(entry.unchecked.map(spotId));
  return [
    ...blindSpots(reports)
      .filter((spot) => !known.has(spotId(spot)))
      .map(({ rule, tool }) => ({
        en: `${rule} cannot check ${tool}, and the baseline has no such gap.`,
        zh: `${rule} 无法检查 ${tool}，而基线中没有这一缺口。`,
      })),
    ...coverageByRule(reports)
      .filter(({ rule, evaluatable, total }) => entry.checked.includes(rule) && evaluatable === 0 && total > 0)
      .map(({ rule, unit, unitZh, total }) => ({
        en: `${rule} checked 0 of ${total} ${unit}, and some in the baseline.`,
        zh: `${rule} 对 ${total} ${unitZh}均未能检查，而基线中检查了一部分。`,
      })),
  ];
}

/** `stale` counts the accepted findings that did not occur. Regressions go on the input's first session. */
function applyEntry(
  entry: BaselineEntry | undefined,
  reports: readonly Judged[],
  ratchet: boolean,
): { readonly reports: readonly Judged[]; readonly stale: number } {
  if (!entry) return { reports, stale: 0 };
  const byRank = (a: Pick<Finding, "tier">, b: Pick<Finding, "tier">): number =>
    TIERS.indexOf(a.tier) - TIERS.indexOf(b.tier);
  const allowances = entry.findings.map((accepted) => ({ ...accepted })).sort(byRank);
  const byKey = groupBy(allowances, idOf);
  const covered = new Set<Finding>();
  // The most severe finding chooses first, and takes the lowest allowance that covers it.
  for (const finding of gated(reports).sort((a, b) => byRank(b, a))) {
    const allowance = byKey
      .get(idOf(keyOf(finding)))
      ?.find(({ tier, count }) => count > 0 && reaches(tier, finding.tier));
    if (!allowance) continue;
    allowance.count--;
    covered.add(finding);
  }
  const failures = ratchet ? regressions(entry, reports) : [];
  return {
    reports: reports.map((report, index) => ({
      ...accept(report, (finding) => (covered.has(finding) ? IN_BASELINE : undefined)),
      ...(index === 0 && { gateFailures: failures.map(({ en }) => en), gateFailuresZh: failures.map(({ zh }) => zh) }),
    })),
    stale: sum(allowances.map(({ count }) => count)),
  };
}

export interface BaselineOptions extends WarningOptions {
  /** With this, the baseline is brought up to date before it is applied, and passed here to be saved. */
  readonly saveBaseline?: (path: string, json: string) => void | Promise<void>;
}

type Accept = (reports: readonly Judged[]) => Promise<Judged[]>;

/** Reads the file at once, so that a fault in it costs no run. The function that it gives applies it to a batch. */
export function openBaseline(path: string, ratchet: boolean, options: BaselineOptions): Accept {
  const { saveBaseline } = options;
  const baseline = readBaseline(path, saveBaseline !== undefined);
  return async (reports) => {
    const inputs = [...groupBy(reports, ({ inspection }) => entryName(path, inspection.input))];
    if (saveBaseline && inputs.length > 0) {
      for (const [name, sessions] of inputs) baseline.set(name, recordEntry(sessions));
      await saveBaseline(path, baselineJson(baseline));
    }
    const applied = inputs.map(([name, sessions]) => applyEntry(baseline.get(name), sessions, ratchet));
    const stale = sum(applied.map((input) => input.stale));
    if (stale > 0)
      warnOf(options)({
        en: `${path}: ${counted(stale, "accepted finding")} did not occur. Use --update-baseline to tighten it.`,
        zh: `${path}：有 ${stale} 个已接受的问题没有再出现。可用 --update-baseline 收紧基线。`,
      });
    return applied.flatMap((input) => input.reports);
  };
}
