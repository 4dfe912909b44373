// The timeline's lane of actions, and its legend.
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { sum } from "../../../src/base/collections.js";
import { grouped } from "../../../src/base/words.js";
import type { Action } from "../../../src/model/values.js";
import { t } from "../../ui/preferences.js";
import { ACTION_WORDS, ActionSign } from "./actions.js";
import type { Bar } from "./bars.js";

/** In pixels. Where bars are narrower, several share a letter. */
const SIGN_WIDTH = 14;

interface LaneProps {
  readonly bars: readonly Bar[];
  /** A place shows the first of these that was done there. */
  readonly shown: readonly Action[];
}

export function ActionLane({ bars, shown }: LaneProps): JSX.Element {
  const lane = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(Infinity);
  useEffect(() => {
    const observer = new ResizeObserver(() => setWidth(lane.current?.clientWidth || Infinity));
    if (lane.current) observer.observe(lane.current);
    return () => observer.disconnect();
  }, []);
  const share = Math.max(1, Math.ceil((bars.length * SIGN_WIDTH) / width));
  const places = Array.from({ length: Math.ceil(bars.length / share) }, (_, at) =>
    bars.slice(at * share, (at + 1) * share),
  );
  return (
    <div
      class="actions"
      ref={lane}
      style={{ gridTemplateColumns: places.map(({ length }) => `minmax(0, ${length}fr)`).join(" ") }}
    >
      {places.map((some, at) => (
        <ActionSign key={at} action={shown.find((action) => some.some(({ actions }) => actions[action]))} />
      ))}
    </div>
  );
}

interface LegendProps {
  readonly bars: readonly Bar[];
  readonly actions: readonly Action[];
  readonly picked?: Action;
  onPick(action: Action | undefined): void;
}

export function Legend({ bars, actions, picked, onPick }: LegendProps): JSX.Element | null {
  if (actions.length === 0) return null;
  return (
    <div class="legend">
      <span class="muted">{t({ en: "Main thread", zh: "主线程" })}</span>
      {actions.map((action) => (
        <button
          key={action}
          type="button"
          class="quiet"
          title={t({ en: "Show only this action on the timeline", zh: "时间线上只显示此类动作" })}
          aria-pressed={action === picked}
          onClick={() => onPick(action === picked ? undefined : action)}
        >
          <ActionSign action={action} />
          {t(ACTION_WORDS[action].name)} {grouped(sum(bars.map((bar) => bar.actions[action] ?? 0)))}
        </button>
      ))}
    </div>
  );
}
