import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { Wording } from "../../../src/base/languages.js";
import { describeMore } from "../../../src/reports/qc-words.js";
import { currentLanguage, t } from "../../ui/preferences.js";

const SHOWN_ROWS = 15;

interface FiguresProps {
  readonly title: Wording;
  readonly headings: readonly Wording[];
  readonly rows: readonly (readonly ComponentChildren[])[];
  /** How many columns hold words. The rest hold numbers. */
  readonly names?: number;
}

/** A card with one table. Without rows there is none. */
export function Figures({ title, headings, rows, names = 1 }: FiguresProps): JSX.Element | null {
  const [all, setAll] = useState(false);
  if (rows.length === 0) return null;
  const classOf = (column: number): string | undefined => (column < names ? undefined : "number");
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll a wide table
    <section class="card figures" aria-label={t(title)} tabIndex={0}>
      <h2>{t(title)}</h2>
      <table>
        <thead>
          <tr>
            {headings.map((heading, column) => (
              <th key={column} scope="col" class={classOf(column)}>
                {t(heading)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, all ? undefined : SHOWN_ROWS).map((cells, row) => (
            <tr key={row}>
              {cells.map((cell, column) => (
                <td key={column} class={classOf(column)}>
                  {cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > SHOWN_ROWS && (
        <button type="button" class="quiet" aria-expanded={all} onClick={() => setAll(!all)}>
          {all ? t({ en: "Show fewer", zh: "收起" }) : describeMore(rows.length - SHOWN_ROWS, currentLanguage())}
        </button>
      )}
    </section>
  );
}

interface TileProps {
  readonly label: Wording;
  readonly value: string;
  readonly children?: ComponentChildren;
}

export function Tile({ label, value, children }: TileProps): JSX.Element {
  return (
    <div class="card stats-tile">
      <h2 class="muted">{t(label)}</h2>
      <strong>{value}</strong>
      {children}
    </div>
  );
}
