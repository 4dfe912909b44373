import type { ComponentChildren, JSX } from "preact";
import type { Wording } from "../../src/base/languages.js";
import { t } from "../ui/preferences.js";
import type { Entry } from "./entries.js";
import { type SortKey, select } from "./selection.js";

export interface Column {
  /** What it sorts by. It is also the class of its cells, after `by-`. */
  readonly key: SortKey;
  readonly heading: Wording;
  /** The first click on its heading puts the largest first. */
  readonly descends?: boolean;
  cellOf(entry: Entry): ComponentChildren;
}

export function Heading({
  column: { key, heading, descends },
  sort,
}: {
  readonly column: Column;
  readonly sort?: string;
}): JSX.Element {
  const [first, second] = descends ? [`-${key}`, key] : [key, `-${key}`];
  const direction = sort === key ? "ascending" : "descending";
  return (
    <th scope="col" class={`by-${key}`} aria-sort={sort === first || sort === second ? direction : undefined}>
      <button type="button" onClick={() => select({ sort: sort === first ? second : first })}>
        {t(heading)}
      </button>
    </th>
  );
}
