// The styles of the quality gate's page, on a screen and on A4.
const STYLES = `
small { color: var(--quiet); font-size: .85em; font-weight: 400; }
ul, ol { margin: 0; padding: 0; list-style: none; }
.headline { font-size: 1.15rem; }
.tiles { margin: 1.1rem 0 .75rem; }
.card { margin: .5rem 0; padding: .5rem 1rem; font-size: .93rem; }
.card .aside { display: block; }
nav { display: flex; flex-wrap: wrap; gap: .2rem 1.4rem; margin: 1rem 0; font-size: .93rem; }
.charts { display: flex; flex-wrap: wrap; gap: .75rem; }
.charts .tile { flex: 1 1 max(40%, 19rem); }
.charts ol { columns: 2 20rem; column-gap: 2.75rem; }
.charts h3 { margin-bottom: .4rem; }
.charts li { display: grid; grid-template-columns: 64% 1fr 3.2rem; align-items: center; font-size: .875rem; break-inside: avoid; }
.charts li > :last-child { text-align: right; font-variant-numeric: tabular-nums; }
.charts i { display: block; min-width: 2px; height: .55rem; border-radius: 2px; background: var(--tone); print-color-adjust: exact; }
.charts .wide { flex-basis: 100%; }
.list { table-layout: fixed; }
.list th, .list td { overflow-wrap: anywhere; }
.list thead th { border-bottom: 1px solid var(--quiet); font-size: .82rem; }
.list tbody th { border-top: 1px solid var(--line); color: inherit; font-weight: 400; }
.list p { margin: 0; }
.list .aside { font-size: .82rem; font-weight: 400; }
.returned tr > :first-child, .accepted tr > :first-child { width: 2.8rem; padding-inline: 0; color: var(--quiet); }
.returned th:nth-child(2) { width: 31%; }
.returned tbody th { font-size: .85rem; }
.path, .skipped tbody th { word-break: break-all; }
.skipped th:first-child { width: 58%; }
.skipped tbody { font-size: .85rem; }
.accepted tbody th, .accepted td { padding-block: .12rem; font-size: .82rem; }
.accepted th:nth-child(2) { width: 48%; }
.accepted th:nth-child(3) { width: 8.2rem; }
.batch th:first-child, .criteria th:nth-child(2) { width: 5.6rem; }
.criteria th:first-child { width: 20%; }
.criteria th:nth-child(3) { width: 25%; }
.check + .check, .list .check + p { margin-top: .35rem; }
.fault { color: var(--tone); text-decoration: none; }
.check .fault { font-weight: 600; }
.measure { margin-left: .4rem; }
.place { padding: 0 .3rem; border-radius: .2rem; background: color-mix(in srgb, var(--quiet) 14%, transparent);
  box-decoration-break: clone; print-color-adjust: exact; }
.check li { font-size: .85rem; }
.brief:not(:last-child)::after { content: "· "; color: var(--quiet); }
.brief.note { color: var(--tone); }
blockquote { margin: .15rem 0; padding-left: .5rem; border-left: 2px solid var(--line); color: var(--quiet); }
blockquote code { font-size: .76rem; line-height: 1.4; }
.cluster { margin-top: .7rem; padding-top: .5rem; border-top: 1px solid var(--line); }
.cluster h3 { font-size: .93rem; }
.cluster h3::first-letter { text-transform: uppercase; }
.cluster blockquote { line-height: 1.2; }
.cluster ul { columns: 3 13rem; font-size: .82rem; }
.cluster li { break-inside: avoid; }
:target { outline: 2px solid var(--note); outline-offset: 2px; }
@media screen { .list thead { position: sticky; top: 0; background: var(--page); } [id] { scroll-margin-top: 3rem; } }
@media screen and (max-width: 44rem) {
  .list thead { display: none; }
  .list, .list tbody { display: block; }
  .list tr { display: flex; flex-wrap: wrap; gap: 0 .5rem; padding: .4rem 0; border-top: 1px solid var(--line); }
  .list tbody tr > * { width: auto !important; padding: 0; border: 0; }
  .list tbody th { flex: 1 1 55%; }
  .list tr > :last-child { flex-basis: 100%; }
}
@page { size: A4; margin: 14mm 14mm 16mm;
  @bottom-right { content: counter(page) " / " counter(pages); color: #5f6670; font: 8pt sans-serif; } }
@media print {
  html { font-size: 9.5pt; }
  body { font-size: 1rem; line-height: 1.4; }
  h2 { margin-top: 1.6rem; }
  a { text-decoration: none; }
  :target { outline: none; }
  footer { display: none; }
  .tiles { grid-template-columns: repeat(5, 1fr); }
  .cluster, .batch { break-inside: avoid; }
  .lead { break-after: avoid; }
}`;

/** `footer` stands under each printed page. Every character of it is escaped, so it stays text. */
export function qcStyles(footer: string): string {
  const text = Array.from(footer, (character) => `\\${character.codePointAt(0)?.toString(16)}`).join("");
  return `${STYLES}\n@page { @bottom-left { content: "${text}"; color: #5f6670; font: 8pt sans-serif; } }`;
}
