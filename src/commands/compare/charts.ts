// The charts of a comparison, as inline SVG. Positions are percentages, so that a chart fits any width.
import type { Paired } from "../../analysis/compare/report.js";
import type { Interval } from "../../analysis/statistics/interval.js";
import type { Language } from "../../base/languages.js";
import { type Content, type Markup, markup } from "../../base/markup.js";
import { grouped } from "../../base/words.js";
import { percent, percentRange } from "./numbers.js";

export const CHART_STYLES = `
:root { --a: #c26a00; --b: #2b6cb8; }
@media screen and (prefers-color-scheme: dark) { :root { --a: #f0a94f; --b: #7db3f5; } }
.a { --tone: var(--a); } .b { --tone: var(--b); } .clear { --tone: var(--text); } .faint { --tone: var(--line); }
svg { display: block; width: 100%; overflow: visible; fill: var(--tone); stroke: var(--tone); }
svg rect { stroke: none; }
svg text { fill: var(--quiet); stroke: none; font-size: .75rem; text-anchor: middle; }
.range { stroke-width: 2; }
.grid { stroke: var(--line); }
.zero { stroke: var(--quiet); }
.quiet circle { fill: var(--page); stroke-width: 1.5; }
.rates { display: grid; grid-template-columns: auto 1fr; column-gap: 1.25rem; align-items: center; margin: 1rem 1rem 0 0; }
.rates b { color: var(--tone); }
.legend { display: flex; flex-wrap: wrap; gap: 0 1.5rem; margin-top: .6rem; font-size: .9rem; }
.legend i { display: inline-block; width: .7rem; height: .7rem; margin-right: .4rem; background: var(--tone);
  print-color-adjust: exact; }`;

const at = (share: number): string => `${Number((share * 100).toFixed(2))}%`;

const upright = (kind: string, share: number): Markup =>
  markup`<line class="${kind}" x1="${at(share)}" x2="${at(share)}" y2="100%"/>`;

/** All three are shares of the width. */
function estimate(value: number, interval: Interval | null): Markup {
  const range =
    interval && markup`<line class="range" x1="${at(interval[0])}" x2="${at(interval[1])}" y1="50%" y2="50%"/>`;
  return markup`${range ?? false}<circle cx="${at(value)}" cy="50%" r="4"/>`;
}

const TICKS = [0, 0.25, 0.5, 0.75, 1];

interface ShownRate {
  readonly side: "a" | "b";
  readonly rate: number;
  readonly interval: Interval;
}

export function rateChart(rates: readonly ShownRate[], language: Language): Markup {
  const rows = rates.map(({ side, rate, interval }) => {
    const name = `${side.toUpperCase()} ${percent(rate)}`;
    return markup`<div class="${side}"><b>${name}</b><br><span class="aside">${percentRange(interval)[language]}</span></div>
<svg class="${side}" height="52" role="img" aria-label="${name}">${TICKS.map((tick) => upright("grid", tick))}
<rect y="25%" height="50%" width="${at(rate)}" opacity=".25"/>${estimate(rate, interval)}</svg>\n`;
  });
  const labels = TICKS.map((tick) => markup`<text x="${at(tick)}" y="16">${at(tick)}</text>`);
  return markup`<div class="rates">${rows}<div></div><svg height="20" aria-hidden="true">${labels}</svg></div>\n`;
}

/** One bar of the paired tasks, by who resolved them. */
export function flipChart({ tasks, both, onlyA, onlyB, neither }: Paired, language: Language): Markup {
  const parts = [
    { tone: "quiet", label: { en: "Both", zh: "都解决" }, count: both },
    { tone: "a", label: { en: "Only A", zh: "仅 A" }, count: onlyA.length },
    { tone: "b", label: { en: "Only B", zh: "仅 B" }, count: onlyB.length },
    { tone: "faint", label: { en: "Neither", zh: "都未解决" }, count: neither },
  ];
  let before = 0;
  const bars = parts.map(({ tone, count }) => {
    const x = at(before / tasks);
    before += count;
    return markup`<rect class="${tone}" fill="var(--tone)" x="${x}" width="${at(count / tasks)}" height="100%"/>`;
  });
  const legend = parts.map(
    ({ tone, label, count }) => markup`<span class="${tone}"><i></i>${label[language]} ${grouped(count)}</span>`,
  );
  return markup`<svg class="flips" height="28" aria-hidden="true">${bars}</svg><p class="legend">${legend}</p>\n`;
}

/** A difference and its interval, on an axis from `-reach` to `reach`. */
export function differenceChart(value: number, interval: Interval | null, reach: number, isClear: boolean): Content {
  const place = (x: number): number => 0.5 + x / reach / 2;
  const drawn = estimate(place(value), interval && [place(interval[0]), place(interval[1])]);
  return markup`<svg class="${isClear ? "clear" : "quiet"}" height="22" aria-hidden="true">${upright("zero", 0.5)}${drawn}</svg>`;
}
