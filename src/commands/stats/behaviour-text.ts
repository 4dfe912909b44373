// The mix of actions, and how runs end, in the terminal.

import type { Behaviour } from "../../analysis/stats/behaviour.js";
import type { Stats } from "../../analysis/stats/report.js";
import { sum } from "../../base/collections.js";
import { BEHAVIOUR_TABLES, behaviourWord } from "../../reports/behaviour-words.js";
import { amount, percent } from "../../reports/stats-words.js";
import type { Paint } from "../../reports/terminal.js";
import { say } from "../shared/language.js";
import { headings, named, section } from "./table.js";

interface Column {
  readonly title?: string;
  readonly behaviour: Partial<Behaviour>;
}

function tables(paint: Paint, sides: readonly Column[]): string[] {
  return BEHAVIOUR_TABLES.flatMap(([kind, heading, unit]) => {
    const counts = sides.map(({ behaviour }): Readonly<Record<string, number>> => behaviour[kind] ?? {});
    const names = [...new Set(counts.flatMap(Object.keys))].filter((name) => counts.some((each) => each[name]));
    const cells = (name: string): string[] =>
      counts.flatMap((each) => {
        const [count = 0, total] = [each[name], sum(Object.values(each))];
        return [amount(count), percent(total > 0 ? count / total : null)];
      });
    const titles = sides.flatMap(({ title = say(unit) }) => [title, ...headings("share")]);
    return section(
      paint,
      [say(heading), ...titles],
      names.map((name) => [say(behaviourWord(kind, name)), ...cells(name)]),
      1,
    );
  });
}

/** With `--by outcome`, the outcomes stand side by side. Other groups are too many for that. */
export function behaviourLines(paint: Paint, stats: Stats): string[] {
  if (!stats.by) return tables(paint, [{ behaviour: stats }]);
  const groups = stats.by === "outcome" ? (stats.groups ?? []).filter(({ endings }) => endings) : [];
  return tables(
    paint,
    groups.map((group) => ({ title: named(group.key), behaviour: group })),
  );
}
