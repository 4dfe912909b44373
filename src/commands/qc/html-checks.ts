// The checks of one session, or of the batch: what was violated in full, and the rest in brief.
import type { Finding } from "../../analysis/qc/check.js";
import { type CheckResult, type Status, withStatus } from "../../analysis/qc/result.js";
import { groupBy } from "../../base/collections.js";
import type { Language } from "../../base/languages.js";
import { type Content, markup } from "../../base/markup.js";
import { type Tone, tag } from "../../reports/html-page.js";
import { placeInWords } from "../../reports/place.js";
import { describeMore, describeOutcome, STATUS_WORDS } from "../../reports/qc-words.js";

export interface Labels {
  readonly language: Language;
  readonly titleOf: (id: string) => string;
}

const TONES: Readonly<Record<Status, Tone>> = { pass: "good", fail: "bad", warn: "warn", skip: "quiet" };

export const CHECK_STYLES = `
.check { display: grid; grid-template-columns: 4.2rem minmax(0, 1fr); padding: .5rem 0; border-top: 1px solid var(--line); }
.check ul { margin: 0; padding: 0; list-style: none; }
.check li { margin-top: .3rem; font-size: .9rem; break-inside: avoid; }
.check:first-child { border: 0; }
@media print { .check { break-inside: avoid; } }
.check li > code { display: inline-block; color: var(--quiet); }
.check p { margin: 0; break-after: avoid; }
.measure { margin-left: .5rem; color: var(--tone); }
blockquote { margin: .2rem 0; padding-left: .6rem; border-left: 2px solid var(--line); }
.check .brief { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 17rem), 1fr)); gap: 0 1rem; }
.check .brief li { margin: .1rem 0; font-size: .82rem; }
.brief span { color: var(--quiet); }`;

export function statusTag(status: Status, language: Language): Content {
  return tag(TONES[status], STATUS_WORDS[status][language]);
}

function checkRow(status: Status, body: Content, language: Language): Content {
  return markup`<div class="check ${TONES[status]}"><div>${statusTag(status, language)}</div><div>${body}</div></div>\n`;
}

function findingItem({ message, loc, quote }: Finding, language: Language): Content {
  const quoted = quote && markup`<blockquote class="code">${quote}</blockquote>`;
  return markup`<li>${message[language]} <code>${placeInWords(loc)}</code>${quoted}</li>\n`;
}

function violation(check: CheckResult, { language, titleOf }: Labels): Content {
  const { id, status, findings, more } = check;
  const body = markup`<p><a href="#${id}"><b>${titleOf(id)}</b></a> <span class="measure">${describeOutcome(check, language)}</span></p>
<ul>${findings.map((finding) => findingItem(finding, language))}${more !== undefined && markup`<li class="aside">${describeMore(more, language)}</li>`}</ul>`;
  return checkRow(status, body, language);
}

export function checkList(checks: readonly CheckResult[], labels: Labels): Content {
  const { language, titleOf } = labels;
  const passed = withStatus(checks, "pass").map(
    (check) => markup`<li>${titleOf(check.id)} <span>${describeOutcome(check, language)}</span></li>`,
  );
  const skipped = [...groupBy(withStatus(checks, "skip"), (check) => describeOutcome(check, language))].map(
    ([reason, alike]) => {
      const titles = alike.map(({ id }) => titleOf(id)).join({ en: ", ", zh: "、" }[language]);
      return markup`<p class="aside">${titles}${{ en: ": ", zh: "：" }[language]}${reason}</p>`;
    },
  );
  return [
    [...withStatus(checks, "fail"), ...withStatus(checks, "warn")].map((check) => violation(check, labels)),
    passed.length > 0 && checkRow("pass", markup`<ul class="brief">${passed}</ul>`, language),
    skipped.length > 0 && checkRow("skip", skipped, language),
  ];
}
