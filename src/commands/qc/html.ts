// The quality gate's page: the batch at a glance, then each session, the failed ones first.

import type { CheckInfo } from "../../analysis/qc/check.js";
import { percentage } from "../../analysis/qc/figures.js";
import type { Preset } from "../../analysis/qc/options.js";
import type { Cluster, QcReport, SessionResult } from "../../analysis/qc/result.js";
import type { Ranking } from "../../base/counter.js";
import type { Language, Wording } from "../../base/languages.js";
import { type Content, markup } from "../../base/markup.js";
import { grouped } from "../../base/words.js";
import { countTile, htmlChunks, type Tone, tag, tiles } from "../../reports/html-page.js";
import { describeMore, describeSource, QC_WORDS, titlesOf } from "../../reports/qc-words.js";
import { skippedSection } from "../../reports/skips.js";
import { CHECK_STYLES, checkList, type Labels, statusTag } from "./html-checks.js";

const LISTED_RANKS = 10;

const WORDS = {
  tag: { en: "en", zh: "zh-Hans" },
  title: { en: "Quality report", zh: "轨迹质检报告" },
  passRate: { en: "pass rate", zh: "通过率" },
  total: { en: "sessions", zh: "会话总数" },
  passed: { en: "passed", zh: "通过" },
  failed: { en: "failed", zh: "不通过" },
  warned: { en: "passed with warnings", zh: "通过但有警告" },
  sources: { en: "Sources", zh: "来源分布" },
  models: { en: "Models", zh: "模型分布" },
  clusters: { en: "Repeated instructions", zh: "重复的指令" },
  sessions: { en: "Sessions", zh: "各会话结果" },
  notes: { en: "When these checks are violated", zh: "相关检查项的触发条件" },
  forced: { en: "The source was chosen by the user, and not recognised.", zh: "来源由用户指定，并非自动识别。" },
} as const satisfies Record<string, Wording>;

const PRESET_WORDS: Readonly<Record<Preset, Wording>> = {
  loose: { en: "Based on the loose preset", zh: "基于宽松预设" },
  standard: { en: "Based on the standard preset", zh: "基于标准预设" },
  strict: { en: "Based on the strict preset", zh: "基于严格预设" },
};

const STYLES = `${CHECK_STYLES}
.charts { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 24rem), 1fr)); gap: .75rem; }
.bars { table-layout: fixed; }
.bars td { padding: .15rem 0; border: 0; vertical-align: middle; }
.bars td:first-child { width: 58%; padding-right: .5rem; }
.bars td:last-child { width: 3.6rem; text-align: right; font-variant-numeric: tabular-nums; }
.bar { min-width: 2px; height: .6rem; border-radius: 2px; background: var(--tone); print-color-adjust: exact; }
.session > p { break-after: avoid; }
@media screen { .session { content-visibility: auto; contain-intrinsic-size: auto 24rem; } }
@media print {
  .tiles { grid-template-columns: repeat(5, 1fr); }
  .charts { grid-template-columns: 1fr 1fr; }
  .session.bad { break-inside: auto; box-decoration-break: clone; }
}`;

const hasWarning = ({ checks }: SessionResult): boolean => checks.some(({ status }) => status === "warn");

function overview({ config, results, batch, skipped }: QcReport, language: Language): Content {
  const { total, passed, passRate } = batch;
  const forced = results.some((result) => result.forced);
  const rateTone = passed === total ? "good" : "bad";
  return markup`<h1>${WORDS.title[language]}</h1>
<p class="aside">${PRESET_WORDS[config.preset][language]}${skipped.length > 0 && ` · ${QC_WORDS.notRead[language]}: ${grouped(skipped.length)}`}</p>
${forced && markup`<p>${tag("warn", "FORCED")} ${WORDS.forced[language]}</p>`}
${tiles([
  {
    tone: passRate === null ? "quiet" : rateTone,
    value: passRate === null ? "–" : percentage(passRate),
    label: WORDS.passRate[language],
  },
  countTile("note", total, WORDS.total[language]),
  countTile("good", passed, WORDS.passed[language]),
  countTile("bad", total - passed, WORDS.failed[language]),
  countTile("warn", results.filter((result) => result.passed && hasWarning(result)).length, WORDS.warned[language]),
])}`;
}

/** A full bar is every session, so that bars compare across the charts. */
function charts({ batch }: QcReport, { language, titleOf }: Labels): Content {
  const chart = (tone: Tone, title: Wording, ranking: Ranking, label = (name: string): string => name): Content => {
    const rows = ranking.slice(0, LISTED_RANKS).map(({ name, count }) => {
      const width = Math.round((100 * count) / batch.total);
      return markup`<tr><td>${label(name)}</td><td><div class="bar" style="width: ${width}%"></div></td><td>${grouped(count)}</td></tr>\n`;
    });
    const rest = ranking.length - rows.length;
    const more = rest > 0 && markup`<p class="aside">${describeMore(rest, language)}</p>`;
    return (
      rows.length > 0 &&
      markup`<div class="tile ${tone}"><h3>${title[language]}</h3><table class="bars">${rows}</table>${more}</div>\n`
    );
  };
  return markup`<div class="charts">${[
    chart("bad", QC_WORDS.failures, batch.topFailures, titleOf),
    chart("warn", QC_WORDS.warnings, batch.topWarnings, titleOf),
    chart("note", WORDS.sources, batch.sources),
    chart("note", WORDS.models, batch.models),
  ]}</div>\n`;
}

function clusterCard({ quote, size, exact, members }: Cluster, language: Language): Content {
  const places = members.map(
    ({ input, session }) => markup`<code>${input}</code>${session !== null && ` · ${session}`}<br>`,
  );
  return markup`<div class="card warn"><p><b>${grouped(size)} ×</b> ${tag("warn", QC_WORDS[exact ? "exact" : "template"][language])}</p>
<blockquote class="code">${quote}</blockquote>
<p class="aside">${places}${size > members.length && describeMore(size - members.length, language)}</p></div>\n`;
}

function sessionCard(result: SessionResult, labels: Labels): Content {
  const { input, session, models, passed, checks } = result;
  const facts = [describeSource(result, labels.language), session, ...models].filter(Boolean).join(" · ");
  return markup`<article class="card session ${passed ? "good" : "bad"}">
<h3>${statusTag(passed ? "pass" : "fail", labels.language)} ${input}</h3>
<p class="aside">${facts}</p>
${checkList(checks, labels)}</article>\n`;
}

function checkNotes({ results, batch }: QcReport, catalogue: readonly CheckInfo[], language: Language): Content {
  const violated = new Set<string>();
  for (const { checks } of [batch, ...results]) {
    for (const { id, status } of checks) if (status === "fail" || status === "warn") violated.add(id);
  }
  const notes = catalogue
    .filter(({ id }) => violated.has(id))
    .map(
      ({ id, title, about }) =>
        markup`<h3 id="${id}">${title[language]} <code>${id}</code></h3><p>${about[language]}</p>\n`,
    );
  return notes.length > 0 && markup`<section><h2>${WORDS.notes[language]}</h2>${notes}</section>`;
}

function* sections(report: QcReport, catalogue: readonly CheckInfo[], language: Language): Iterable<Content> {
  const { results, batch } = report;
  const labels = { language, titleOf: titlesOf(catalogue, language) };
  const heading = (words: Wording): Content => markup`<h2>${words[language]}</h2>\n`;
  yield [overview(report, language), charts(report, labels)];
  if (batch.checks.length > 0)
    yield [heading(QC_WORDS.batch), markup`<div class="card session note">${checkList(batch.checks, labels)}</div>\n`];
  if (batch.clusters.length > 0) yield heading(WORDS.clusters);
  for (const cluster of batch.clusters) yield clusterCard(cluster, language);
  if (results.length > 0) yield heading(WORDS.sessions);
  const gravestFirst = [...results].sort(
    (a, b) => Number(a.passed) - Number(b.passed) || Number(hasWarning(b)) - Number(hasWarning(a)),
  );
  for (const result of gravestFirst) yield sessionCard(result, labels);
  yield skippedSection(report.skipped, language);
  yield checkNotes(report, catalogue, language);
}

export function qcHtml(report: QcReport, catalogue: readonly CheckInfo[], language: Language): Iterable<string> {
  const page = { title: WORDS.title[language], language: WORDS.tag[language], styles: STYLES };
  return htmlChunks(page, sections(report, catalogue, language));
}
