// The first page of the quality gate's report: the result, what to know before acting on it, and the rankings.
import { percentage } from "../../analysis/qc/figures.js";
import { withStatus } from "../../analysis/qc/result.js";
import type { Ranking } from "../../base/counter.js";
import type { Wording } from "../../base/languages.js";
import { type Content, markup } from "../../base/markup.js";
import { RULE_VERSION, VERSION } from "../../base/version.js";
import { counted, grouped } from "../../base/words.js";
import { countTile, type Tone, tag, tiles } from "../../reports/html-page.js";
import { describeCriteria } from "../../reports/qc-criteria.js";
import { describeCommonFailure, skipAdvice } from "../../reports/qc-labels.js";
import {
  describePassedUnchecked,
  labelled,
  listed,
  listedPhrases,
  QC_WORDS,
  sourceRanking,
} from "../../reports/qc-words.js";
import { type QcPage, SECTION_TITLES, type Section } from "./html-parts.js";

export const REPORT_TITLE: Wording = { en: "Quality report", zh: "轨迹质检报告" };

const WORDS = {
  passRate: { en: "pass rate", zh: "通过率" },
  total: { en: "runs", zh: "轨迹总数" },
  passed: { en: "accepted", zh: "接收" },
  failed: { en: "returned", zh: "退回" },
  warned: { en: "accepted with warnings", zh: "接收但有警告" },
  sources: { en: "Sources", zh: "来源分布" },
  models: { en: "Models", zh: "模型分布" },
  unchecked: { en: "Not checked in accepted runs", zh: "接收的轨迹中未能检查的项" },
  off: { en: "Turned off", zh: "已关闭" },
  batchFails: { en: "The batch as a whole fails", zh: "整个批次不通过" },
  forced: { en: "The source was chosen by the user, and not recognised.", zh: "来源由用户指定，并非自动识别。" },
} as const satisfies Record<string, Wording>;

/** A longer ranking takes the page's width, in columns. */
const SHORT_RANKING = 12;

function headline(total: number, passed: number): Wording {
  const [all, accepted, returned] = [grouped(total), grouped(passed), grouped(total - passed)];
  if (total === 0) return { en: "No run was found, so nothing is accepted.", zh: "未找到任何轨迹，没有可接收的内容。" };
  return {
    en: `Of ${counted(total, "run")}, ${accepted} accepted and ${returned} returned.`,
    zh: `共 ${all} 条轨迹，接收 ${accepted} 条，退回 ${returned} 条。`,
  };
}

function header({ report: { name, config, batch, results }, criteria, language }: QcPage): Content {
  const { total, passed, passRate } = batch;
  const rules = results[0]?.ruleVersion ?? RULE_VERSION;
  const off = criteria.filter(({ severity, inPreset }) => severity === "off" && inPreset.length > 0);
  const titles = listed(
    off.map(({ title }) => title),
    language,
  );
  const facts = [
    off.length > 0 && labelled(WORDS.off[language], titles, language),
    `trajkit ${VERSION}`,
    { en: `rule version ${rules}`, zh: `规则版本 ${rules}` }[language],
  ];
  const warned = results.filter((result) => result.passed && withStatus(result.checks, "warn").length > 0);
  const rateTone = passed === total ? "good" : "bad";
  return markup`<header>${name && markup`<p class="aside">${REPORT_TITLE[language]}</p>`}<h1>${name || REPORT_TITLE[language]}</h1>
<p class="headline">${headline(total, passed)[language]}</p>
<p class="aside"><a href="#criteria">${describeCriteria(config.preset, criteria, language)}</a> · ${facts.filter(Boolean).join(" · ")}</p></header>
${tiles([
  {
    tone: passRate === null ? "quiet" : rateTone,
    value: passRate === null ? "–" : percentage(passRate),
    label: WORDS.passRate[language],
  },
  countTile("note", total, WORDS.total[language]),
  countTile("good", passed, WORDS.passed[language]),
  countTile("bad", total - passed, WORDS.failed[language]),
  countTile("warn", warned.length, WORDS.warned[language]),
])}`;
}

function notices(page: QcPage): Content {
  const { report, language, faultOf } = page;
  const { checks, commonFailures = [], total, passedUnchecked } = report.batch;
  const notice = (tone: Tone, content: Content): Content => markup`<p class="card ${tone}">${content}</p>\n`;
  const faults = withStatus(checks, "fail").map(({ id }) => faultOf(id));
  return [
    faults.length > 0 && notice("bad", labelled(WORDS.batchFails[language], listedPhrases(faults, language), language)),
    commonFailures.map((failure) =>
      notice(
        "warn",
        markup`${describeCommonFailure(failure, total, page)}<span class="aside">${skipAdvice(failure.id)?.[language]}</span>`,
      ),
    ),
    passedUnchecked > 0 && notice("note", describePassedUnchecked(passedUnchecked, language)),
    report.results.some(({ forced }) => forced) &&
      notice("warn", markup`${tag("warn", "FORCED")} ${WORDS.forced[language]}`),
  ];
}

/** A full bar is every session, so that bars compare across the charts. */
function charts({ report: { batch }, language, titleOf, faultOf }: QcPage): Content {
  const chart = (tone: Tone, title: Wording, ranking: Ranking, label = (name: string): string => name): Content => {
    const rows = ranking.map(({ name, count }) => {
      const width = Math.round((100 * count) / batch.total);
      return markup`<li><span>${label(name)}</span><span><i style="width: ${width}%"></i></span><span>${grouped(count)}</span></li>\n`;
    });
    const classes = `tile ${tone}${rows.length > SHORT_RANKING ? " wide" : ""}`;
    return rows.length > 0 && markup`<div class="${classes}"><h3>${title[language]}</h3><ol>${rows}</ol></div>\n`;
  };
  return markup`<div class="charts">${[
    chart("bad", QC_WORDS.failures, batch.topFailures, faultOf),
    chart("warn", QC_WORDS.warnings, batch.topWarnings, faultOf),
    chart("note", WORDS.unchecked, batch.topUnchecked, titleOf),
    chart("quiet", WORDS.sources, sourceRanking(batch, language)),
    chart("quiet", WORDS.models, batch.models),
  ]}</div>\n`;
}

export function overview(sections: readonly Section[], page: QcPage): Content {
  const links = sections.map(
    ({ id, count }) =>
      markup`<a href="#${id}">${SECTION_TITLES[id][page.language]} <small>${grouped(count)}</small></a> `,
  );
  return [header(page), notices(page), markup`<nav>${links}</nav>\n`, charts(page)];
}
