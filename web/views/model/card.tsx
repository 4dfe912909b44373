import type { ComponentChildren, JSX } from "preact";
import type { Wording } from "../../../src/base/languages.js";
import { t } from "../../ui/preferences.js";

interface Props {
  readonly title: Wording;
  /** Stands at the end of the title's line. */
  readonly aside: ComponentChildren;
  readonly children: ComponentChildren;
}

export function Card({ title, aside, children }: Props): JSX.Element {
  return (
    <section class="card stack" aria-label={t(title)}>
      <header class="row">
        <h2 class="grow">{t(title)}</h2>
        {aside}
      </header>
      {children}
    </section>
  );
}
