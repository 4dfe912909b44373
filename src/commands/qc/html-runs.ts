// The runs of the quality gate's page: the returned ones in full, and the accepted ones a line each.
import { type SessionResult, uncheckedIn, withStatus } from "../../analysis/qc/result.js";
import { groupBy } from "../../base/collections.js";
import type { Wording } from "../../base/languages.js";
import { type Content, markup } from "../../base/markup.js";
import { describeOutcome, describeSource, labelled, listed, QC_WORDS } from "../../reports/qc-words.js";
import { briefWarning, violation } from "./html-checks.js";
import { type QcPage, runName, type Section, tableOf } from "./html-parts.js";

const WORDS = {
  number: { en: "No.", zh: "序号" },
  run: { en: "Run", zh: "轨迹" },
  source: { en: "Source", zh: "来源" },
  faults: { en: "What is wrong, where and by how much", zh: "退回原因、位置与实测值" },
  remarks: { en: "Warnings, and what was not checked", zh: "警告与未能检查的项" },
  warnings: { en: "Warnings", zh: "另有警告" },
  lead: {
    en: "Each fault has the measured value, and in brackets what is allowed. A secret is masked: …[40] stands for 40 characters.",
    zh: "每项原因之后是实测值，括号内是允许的范围。密钥已脱敏，“…[40]”表示原文共 40 个字符。",
  },
} as const satisfies Record<string, Wording>;

function returnedRow(run: SessionResult, index: number, page: QcPage): Content {
  const { language } = page;
  const facts = [describeSource(run, language), ...run.models].join(" · ");
  const failures = withStatus(run.checks, "fail").map((check) => violation(check, run, page));
  const warnings = withStatus(run.checks, "warn").map((check) => briefWarning(check, run, page));
  const also =
    warnings.length > 0 && markup`<p class="aside">${labelled(WORDS.warnings[language], "", language)}${warnings}</p>`;
  return markup`<tr><td>${index + 1}</td><th scope="row">${runName(run, page)}<p class="aside">${facts}</p></th><td>${failures}${also}</td></tr>\n`;
}

export function returnedRuns(page: QcPage): Section {
  const runs = page.report.results.filter(({ passed }) => !passed);
  const headings = [WORDS.number, WORDS.run, WORDS.faults];
  const body = tableOf("returned", headings, runs, (run, index) => returnedRow(run, index, page), page);
  return { id: "returned", count: runs.length, lead: WORDS.lead, body };
}

function acceptedRow(run: SessionResult, index: number, page: QcPage): Content {
  const { language, titleOf } = page;
  const warnings = withStatus(run.checks, "warn").map((check) => briefWarning(check, run, page));
  const titles = uncheckedIn(run).map(({ id }) => titleOf(id));
  const unchecked = titles.length > 0 && labelled(QC_WORDS.unchecked[language], listed(titles, language), language);
  return markup`<tr><td>${index + 1}</td><th scope="row">${runName(run, page)}</th><td class="aside">${describeSource(run, language)}</td><td>${warnings}${unchecked && markup`<span class="brief note">${unchecked}</span>`}</td></tr>\n`;
}

/** Why checks could not run is said once, and not on each line. */
function uncheckedReasons(runs: readonly SessionResult[], { language, titleOf }: QcPage): Content {
  const items = [...groupBy(runs.flatMap(uncheckedIn), ({ id }) => id)].map(([id, checks]) => {
    const reasons = [...new Set(checks.map((check) => describeOutcome(check, language)))].join(" ");
    return markup`<li>${labelled(titleOf(id), reasons, language)}</li>`;
  });
  const lead = { en: "Why some checks could not run", zh: "未能检查的原因" }[language];
  return items.length > 0 && markup`<div class="card note"><b>${lead}</b><ul>${items}</ul></div>\n`;
}

export function acceptedRuns(page: QcPage): Section {
  const runs = page.report.results.filter(({ passed }) => passed);
  function* body(): Iterable<Content> {
    yield uncheckedReasons(runs, page);
    const headings = [WORDS.number, WORDS.run, WORDS.source, WORDS.remarks];
    yield* tableOf("accepted", headings, runs, (run, index) => acceptedRow(run, index, page), page);
  }
  return { id: "accepted", count: runs.length, body: body() };
}
