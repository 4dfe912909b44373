// The shell and the styles of every HTML report: one file that runs no script and loads nothing.
import { type Content, type Markup, markup } from "../base/markup.js";
import { VERSION } from "../base/version.js";
import { grouped } from "../base/words.js";
import { htmlHead } from "../writers/html-head.js";

/** A class that sets the colour of a tag, a tile or a card. A word always says the same. */
export type Tone = "bad" | "warn" | "note" | "good" | "quiet";

const STYLES = `
:root { color-scheme: light dark; --page: #f7f7f5; --card: #fff; --text: #1f2328; --quiet: #5f6670; --line: #dfe1e4;
  --bad: #b3261e; --warn: #8a5a00; --note: #1f5fa8; --good: #1e7044; }
@media screen and (prefers-color-scheme: dark) {
  :root { --page: #15171a; --card: #1d2024; --text: #e4e6e9; --quiet: #9ba3ad; --line: #33383f;
    --bad: #ff8f85; --warn: #e3b457; --note: #86b9f5; --good: #72cf9b; }
}
* { box-sizing: border-box; }
body { max-width: 64rem; margin: 0 auto; padding: 2.5rem 1.25rem; background: var(--page); color: var(--text);
  font: 15px/1.5 system-ui, "Segoe UI", "PingFang SC", "Microsoft YaHei", sans-serif; overflow-wrap: anywhere; }
h1, h2, h3 { margin: 0; line-height: 1.3; font-weight: 600; break-after: avoid; }
h1 { font-size: 1.7rem; }
h2 { font-size: 1.15rem; margin-top: 2.5rem; }
h3 { font-size: 1rem; }
section > h3 { margin-top: 1.5rem; }
p { margin: .35rem 0; }
a { color: inherit; text-decoration-color: var(--quiet); text-underline-offset: .15em; }
code, .code { font: .85rem/1.6 ui-monospace, Consolas, monospace; white-space: pre-wrap; unicode-bidi: plaintext; }
.bad { --tone: var(--bad); } .warn { --tone: var(--warn); } .note { --tone: var(--note); }
.good { --tone: var(--good); } .quiet { --tone: var(--quiet); }
.aside, footer { color: var(--quiet); font-size: .875rem; }
footer { margin-top: 3rem; }
.tag { padding: .05rem .55rem; border: 1px solid; border-radius: 1rem; color: var(--tone); font-size: .78rem;
  font-weight: 600; white-space: nowrap; }
.tiles { display: grid; grid-template-columns: repeat(auto-fit, minmax(8rem, 1fr)); gap: .75rem; margin: 1.5rem 0; }
.tile, .card { padding: .85rem 1rem; border: 1px solid var(--line); border-radius: .5rem; background: var(--card); }
.tile b { display: block; color: var(--tone); font-size: 1.6rem; line-height: 1.2; }
.card { margin: 1rem 0; border-left: 3px solid var(--tone); }
table { width: 100%; margin-top: .6rem; border-collapse: collapse; font-size: .9rem; }
th { color: var(--quiet); font-weight: 500; }
th, td { padding: .35rem .6rem; text-align: left; vertical-align: baseline; overflow-wrap: break-word; }
td { border-top: 1px solid var(--line); }
td:last-child, td code { overflow-wrap: anywhere; }
.marked { background: color-mix(in srgb, var(--tone) 9%, transparent); print-color-adjust: exact; }
@media print {
  body { max-width: none; padding: 0; background: none; font-size: 10pt; }
  tr, .tile, .card { break-inside: avoid; }
}`;

interface Page {
  readonly title: string;
  readonly language: string;
  /** The report's own rules. Never put input in them. */
  readonly styles?: string;
}

/** The page in chunks, for a body that is too large for one string. */
export function* htmlChunks({ title, language, styles = "" }: Page, sections: Iterable<Content>): Iterable<string> {
  const policy = "default-src 'none'; style-src 'unsafe-inline'";
  yield markup`${htmlHead({ language, title, policy, styles: STYLES + styles })}
<main>`.source;
  for (const section of sections) yield markup`${section}`.source;
  yield markup`</main>
<footer>trajkit ${VERSION}</footer>
</body>
</html>
`.source;
}

/** Our own sentences mark names with backticks, as the manual does. */
export function withCode(sentence: string): Content {
  return sentence.split(/`([^`]+)`/).map((piece, index) => (index % 2 === 1 ? markup`<code>${piece}</code>` : piece));
}

export function tag(tone: Tone, word: string): Markup {
  return markup`<span class="tag ${tone}">${word}</span>`;
}

interface Tile {
  readonly tone: Tone;
  readonly value: string;
  readonly label: string;
}

/** A count of none takes no colour. */
export function countTile(tone: Tone, count: number, label: string): Tile {
  return { tone: count > 0 ? tone : "quiet", value: grouped(count), label };
}

export function tiles(items: readonly Tile[]): Markup {
  const all = items.map(({ tone, value, label }) => markup`<div class="tile ${tone}"><b>${value}</b>${label}</div>`);
  return markup`<div class="tiles">${all}</div>\n`;
}

export function table(headings: readonly string[], rows: readonly (readonly Content[])[]): Markup {
  const head = headings.map((heading) => markup`<th scope="col">${heading}</th>`);
  const body = rows.map((cells) => markup`<tr>${cells.map((cell) => markup`<td>${cell}</td>`)}</tr>\n`);
  return markup`<table><thead><tr>${head}</tr></thead><tbody>\n${body}</tbody></table>\n`;
}
