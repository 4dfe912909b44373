import type { JSX } from "preact";
import type { Wording } from "../../../src/base/languages.js";
import { t } from "../../ui/preferences.js";

/** The position after a step, going round at the ends. From -1, which is none, it is the first or the last. */
export function stepped(position: number, step: 1 | -1, count: number): number {
  return position < 0 && step < 0 ? count - 1 : (position + step + count) % count;
}

interface Props {
  readonly status: string;
  readonly noun: Wording;
  readonly disabled: boolean;
  onStep(step: 1 | -1): void;
}

export function Stepper({ status, noun, disabled, onStep }: Props): JSX.Element {
  const previous = t({ en: `Previous ${noun.en}`, zh: `上一个${noun.zh}` });
  const next = t({ en: `Next ${noun.en}`, zh: `下一个${noun.zh}` });
  return (
    <div class="stepper">
      <button type="button" aria-label={previous} title={previous} disabled={disabled} onClick={() => onStep(-1)}>
        ↑
      </button>
      <button type="button" aria-label={next} title={next} disabled={disabled} onClick={() => onStep(1)}>
        ↓
      </button>
      <span role="status">{status}</span>
    </div>
  );
}
