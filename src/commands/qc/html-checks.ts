// A violated check: what is wrong, by how much, and where.
import type { Finding } from "../../analysis/qc/check.js";
import type { CheckResult, SessionResult } from "../../analysis/qc/result.js";
import { groupBy } from "../../base/collections.js";
import { type Content, markup } from "../../base/markup.js";
import { shortened } from "../../base/words.js";
import { withCode } from "../../reports/html-page.js";
import {
  clusterOf,
  describeCluster,
  describeMore,
  describeOutcome,
  findingLines,
  listed,
} from "../../reports/qc-words.js";
import type { QcPage } from "./html-parts.js";

/** Of the findings that say the same, only the first few are quoted. Each keeps its place. */
const QUOTED_FINDINGS = 3;
const QUOTE_LENGTH = 120;

function places(findings: readonly Finding[], run: SessionResult | undefined, page: QcPage): Content {
  // A file that was not read at all has no line to point at.
  const placed = run?.source === null ? findings.filter(({ loc }) => loc.line !== 1) : findings;
  const all = new Set(placed.map(({ loc }) => page.paths.placeOf(loc, run)).filter(Boolean));
  return all.size > 0 && markup`<span class="place">${listed([...all], page.language)}</span> `;
}

function findingItems({ id, findings, more }: CheckResult, run: SessionResult | undefined, page: QcPage): Content {
  const { language, paths, ofBatch } = page;
  // A batch check quotes the path of another run, where the others quote the input.
  const quotesPaths = ofBatch.includes(id);
  const quoteOf = ({ quote = "" }: Finding): string =>
    quotesPaths ? paths.shorten(quote) : shortened(quote.replace(/\s+/g, " ").trim(), QUOTE_LENGTH);
  const items = [...groupBy(findings, ({ message }) => message[language])].map(([message, alike]) => {
    const quotes = [...groupBy(alike, quoteOf)].filter(([quote]) => quote !== "");
    const shown = quotes.slice(0, quotesPaths ? undefined : QUOTED_FINDINGS);
    const words = withCode(paths.shorten(message));
    const quoted = (quote: string, place?: Content): Content =>
      markup`<blockquote>${place}${place && quotesPaths && "→ "}<code>${quote}</code></blockquote>`;
    if (shown.every(([, same]) => same.length === alike.length))
      return markup`<li>${places(alike, run, page)}${words}${shown.map(([quote]) => quoted(quote))}</li>`;
    const rest = places(
      alike.filter((finding) => !shown.some(([, same]) => same.includes(finding))),
      run,
      page,
    );
    const also = rest && markup`<blockquote>${{ en: "Also at ", zh: "另见 " }[language]}${rest}</blockquote>`;
    return markup`<li>${words}${shown.map(([quote, same]) => quoted(quote, places(same, run, page)))}${also}</li>`;
  });
  return markup`<ul>${items}${more !== undefined && markup`<li class="aside">${describeMore(more, language)}</li>`}</ul>`;
}

/** The fault, linked to its criterion. A member of a cluster links to that too. */
function faultLink(check: CheckResult, run: SessionResult | undefined, { language, labelOf }: QcPage): Content {
  const fault = markup`<a class="fault" href="#check-${check.id}">${labelOf(check)}</a>`;
  const index = run && clusterOf(run, check);
  if (index === undefined) return fault;
  const cluster = markup`<a href="#cluster-${index + 1}">${describeCluster(index, language)}</a>`;
  return { en: markup`${fault} (${cluster})`, zh: markup`${fault}（${cluster}）` }[language];
}

/** Without `run`, it is a check of the whole batch. */
export function violation(check: CheckResult, run: SessionResult | undefined, page: QcPage): Content {
  const outcome = markup`<span class="measure">${describeOutcome(check, page.language)}</span>`;
  return markup`<div class="check ${check.status === "fail" ? "bad" : "warn"}"><p>${faultLink(check, run, page)} ${outcome}</p>${findingItems(check, run, page)}</div>`;
}

/** Whether a finding is about the run as a whole, and so only points at its start. */
function isAtStart({ messageId, loc }: Finding, { loc: start }: SessionResult): boolean {
  return messageId === undefined && loc.pointer === start.pointer && loc.line === (start.line ?? loc.line);
}

/** A warning in a few words, with its first place. An accepted run has one line, and no room for the measure. */
export function briefWarning(check: CheckResult, run: SessionResult, page: QcPage): Content {
  const { language, paths } = page;
  const outcome = describeOutcome(check, language);
  const first = check.findings.slice(0, 1).filter((finding) => !isAtStart(finding, run));
  const message = check.findings[0]?.message[language];
  // A count of faults does not say which, and only a message names the earlier run or delivery.
  const telling = check.metrics?.max === 0 ? `${outcome} ${message}` : outcome;
  const said = page.ofBatch.includes(check.id) ? message : !run.passed && telling;
  const measure = said && clusterOf(run, check) === undefined && markup` ${withCode(paths.shorten(said))}`;
  const details = paths.shorten([outcome, ...findingLines(check, language)].join("\n"));
  return markup`<span class="brief warn" title="${details}">${faultLink(check, run, page)}${measure} ${places(first, run, page)}</span>`;
}
