// What the sections of the quality gate's page share.
import type { Place, QcReport } from "../../analysis/qc/result.js";
import type { Wording } from "../../base/languages.js";
import { type Content, markup } from "../../base/markup.js";
import { grouped } from "../../base/words.js";
import type { Criterion } from "../../reports/qc-criteria.js";
import type { CheckLabels } from "../../reports/qc-labels.js";
import { QC_WORDS } from "../../reports/qc-words.js";
import type { DeliveryPaths } from "./html-paths.js";

export interface QcPage extends CheckLabels {
  readonly report: QcReport;
  readonly criteria: readonly Criterion[];
  /** The ids of the checks that compare runs, whose findings name other runs. */
  readonly ofBatch: readonly string[];
  readonly paths: DeliveryPaths;
}

export interface Section {
  readonly id: keyof typeof SECTION_TITLES;
  /** How many things it lists. With none, it is left out. */
  readonly count: number;
  /** How to read it. */
  readonly lead?: Wording;
  readonly body: Iterable<Content>;
}

export const SECTION_TITLES = {
  returned: { en: "Returned runs", zh: "退回的轨迹" },
  batch: { en: "Checks of the whole batch", zh: "批次检查" },
  clusters: { en: "Clusters of repeated instructions", zh: "指令重复的分组" },
  accepted: { en: "Accepted runs", zh: "接收的轨迹" },
  skipped: QC_WORDS.notRead,
  criteria: { en: "Criteria in force", zh: "质检标准" },
} as const satisfies Record<string, Wording>;

export function sectionHeading({ id, count, lead }: Section, { language }: QcPage): Content {
  return markup`<h2 id="${id}">${SECTION_TITLES[id][language]} <small>${grouped(count)}</small></h2>\n${lead && markup`<p class="aside lead">${lead[language]}</p>\n`}`;
}

/** It comes a row at a time, since a large batch does not fit in one string. */
export function* tableOf<Item>(
  name: string,
  headings: readonly Wording[],
  items: readonly Item[],
  rowOf: (item: Item, index: number) => Content,
  { language }: QcPage,
): Iterable<Content> {
  const head = headings.map((heading) => markup`<th scope="col">${heading[language]}</th>`);
  yield markup`<table class="list ${name}"><thead><tr>${head}</tr></thead><tbody>\n`;
  for (const [index, item] of items.entries()) yield rowOf(item, index);
  yield markup`</tbody></table>\n`;
}

export function runName(run: Place, { paths }: QcPage): Content {
  const which = paths.whichOf(run);
  return markup`<span class="path">${paths.shorten(run.input)}</span>${which && markup` <span class="aside">${which}</span>`}`;
}
