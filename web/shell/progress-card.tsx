import type { JSX } from "preact";
import { t } from "../ui/preferences.js";

interface Props {
  readonly label: string;
  /** From 0 to 1, where it is known. */
  readonly share?: number;
  /** A strip above other content, in place of a card. */
  readonly inline?: boolean;
  onCancel(): void;
}

export function ProgressCard({ label, share, inline, onCancel }: Props): JSX.Element {
  return (
    <div class={inline ? "notice info row" : "card stack working"}>
      <p class="grow" role="status">
        {label}
      </p>
      {share === undefined ? <progress aria-label={label} /> : <progress aria-label={label} value={share} />}
      <button type="button" onClick={onCancel}>
        {t({ en: "Cancel", zh: "取消" })}
      </button>
    </div>
  );
}
