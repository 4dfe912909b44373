// What the quality gate's page says of the batch as a whole: its checks, clusters, skips and criteria.
import type { CheckResult, Cluster } from "../../analysis/qc/result.js";
import type { Wording } from "../../base/languages.js";
import { type Content, markup } from "../../base/markup.js";
import { counted, grouped } from "../../base/words.js";
import { reasonIn, type Skip } from "../../input/skips.js";
import { type Tone, tag, withCode } from "../../reports/html-page.js";
import { type Criterion, SEVERITY_WORDS } from "../../reports/qc-criteria.js";
import {
  describeCluster,
  describeOutcome,
  labelled,
  listedPhrases,
  QC_WORDS,
  STATUS_WORDS,
} from "../../reports/qc-words.js";
import { violation } from "./html-checks.js";
import { type QcPage, runName, type Section, tableOf } from "./html-parts.js";

const WORDS = {
  result: { en: "Result", zh: "结果" },
  check: { en: "Check", zh: "检查项" },
  file: { en: "File", zh: "文件" },
  reason: { en: "Why it was not read", zh: "未读取的原因" },
  severity: { en: "Severity", zh: "级别" },
  thresholds: { en: "Thresholds", zh: "阈值" },
  about: { en: "Violated when", zh: "何时不符合" },
  inPreset: { en: "In the preset", zh: "档位原值" },
  rule: {
    en: "A run is returned if it violates a fatal check. A warning returns no run. Shaded rows differ from the preset.",
    zh: "任一致命检查项不符合，该轨迹即被退回；警告不影响接收。带底色的行与档位的默认设置不同。",
  },
} as const satisfies Record<string, Wording>;

const TONES = {
  pass: "good",
  fail: "bad",
  warn: "warn",
  skip: "quiet",
  fatal: "bad",
  warning: "warn",
  off: "quiet",
} as const satisfies Record<string, Tone>;

function batchCheckRow(check: CheckResult, page: QcPage): Content {
  const { language, labelOf, report } = page;
  // The clusters have a section of their own, which lists them all.
  const listsClusters = check.metrics?.clusters !== undefined && report.batch.clusters.length > 0;
  const body =
    check.findings.length > 0
      ? violation(listsClusters ? { ...check, findings: [], more: undefined } : check, undefined, page)
      : markup`${labelOf(check)} <span class="measure">${describeOutcome(check, language)}</span>`;
  return markup`<tr><td>${tag(TONES[check.status], STATUS_WORDS[check.status][language])}</td><td>${body}</td></tr>\n`;
}

export function batchChecks(page: QcPage): Section {
  const { checks } = page.report.batch;
  const body = tableOf("batch", [WORDS.result, WORDS.check], checks, (check) => batchCheckRow(check, page), page);
  return { id: "batch", count: checks.length, body };
}

function* clusterBlock({ quote, size, exact, members }: Cluster, index: number, page: QcPage): Iterable<Content> {
  const { language } = page;
  const facts = [{ en: counted(size, "run"), zh: `${grouped(size)} 条轨迹` }, QC_WORDS[exact ? "exact" : "template"]];
  yield markup`<div class="cluster" id="cluster-${index + 1}"><h3>${describeCluster(index, language)} <small>${facts.map((fact) => fact[language]).join(" · ")}</small></h3>
<blockquote><code>${quote.replace(/\s+/g, " ")}</code></blockquote><ul>`;
  for (const member of members) yield markup`<li>${runName(member, page)}</li>`;
  yield markup`</ul></div>\n`;
}

export function clusters(page: QcPage): Section {
  const all = page.report.batch.clusters;
  function* body(): Iterable<Content> {
    for (const [index, cluster] of all.entries()) yield* clusterBlock(cluster, index, page);
  }
  return { id: "clusters", count: all.length, body: body() };
}

export function skippedFiles(page: QcPage): Section {
  const { report, paths, language } = page;
  const rowOf = (skip: Skip): Content =>
    markup`<tr><th scope="row">${paths.shorten(skip.input)}</th><td>${withCode(paths.shorten(reasonIn(skip, language)))}</td></tr>\n`;
  const body = tableOf("skipped", [WORDS.file, WORDS.reason], report.skipped, rowOf, page);
  return { id: "skipped", count: report.skipped.length, body };
}

function criterionRow({ id, title, about, severity, thresholds, inPreset }: Criterion, { language }: QcPage): Content {
  const before = labelled(WORDS.inPreset[language], listedPhrases(inPreset, language), language);
  const lines = [
    thresholds.map((line) => markup`<p>${line}</p>`),
    inPreset.length > 0 && markup`<p class="aside">${before}</p>`,
  ];
  return markup`<tr id="check-${id}"${inPreset.length > 0 && markup` class="marked note"`}><th scope="row">${title}<p class="aside">${id}</p></th><td>${tag(TONES[severity], SEVERITY_WORDS[severity][language])}</td><td>${lines}</td><td class="aside">${severity !== "off" && about}</td></tr>\n`;
}

export function criteria(page: QcPage): Section {
  const headings = [WORDS.check, WORDS.severity, WORDS.thresholds, WORDS.about];
  const body = tableOf("criteria", headings, page.criteria, (criterion) => criterionRow(criterion, page), page);
  return { id: "criteria", count: page.criteria.length, lead: WORDS.rule, body };
}
