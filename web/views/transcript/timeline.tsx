import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { grouped } from "../../../src/base/words.js";
import { ACTIONS, type Action } from "../../../src/model/values.js";
import { t } from "../../ui/preferences.js";
import { ActionLane, Legend } from "./action-lane.js";
import { ACTION_WORDS, BY_WEIGHT } from "./actions.js";
import type { Bar } from "./bars.js";
import { duration, joinFacts } from "./format.js";

const LANES = [
  { key: "context", name: { en: "Context tokens", zh: "上下文 token" }, format: grouped },
  { key: "output", name: { en: "Output tokens", zh: "输出 token" }, format: grouped },
  { key: "milliseconds", name: { en: "Time", zh: "耗时" }, format: duration },
] as const;

const WIDEST_BAR_REM = 3;

const KEY_STEPS = new Map(
  Object.entries({ ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, Home: -Infinity, End: Infinity }),
);

/** In a box one unit high, and one unit wide for each value. */
function pathOf(values: readonly (number | undefined)[]): string {
  const tallest = Math.max(1, ...values.map((value) => value ?? 0));
  return values.map((value, x) => (value ? `M${x + 0.1} 1h.8v-${Math.max(0.05, value / tallest)}h-.8z` : "")).join("");
}

interface Props {
  readonly bars: readonly Bar[];
  /** The bar that is being read. */
  readonly reached: number;
  onChoose(position: number): void;
}

export function Timeline({ bars, reached, onChoose }: Props): JSX.Element | null {
  const [hovered, setHovered] = useState<number>();
  const [picked, setPicked] = useState<Action>();
  const done = ACTIONS.filter((action) => bars.some(({ actions }) => actions[action]));
  const lanes = LANES.filter(({ key }) => bars.some((bar) => bar[key] !== undefined));
  const position = hovered ?? reached;
  const bar = bars[position];
  if (!bar || bars.length < 2 || lanes.length + done.length === 0) return null;
  const clamp = (wanted: number): number => Math.max(0, Math.min(bars.length - 1, wanted));
  const barUnder = ({ clientX, currentTarget }: MouseEvent): number => {
    const { left, width } = (currentTarget as Element).getBoundingClientRect();
    return clamp(Math.floor(((clientX - left) / width) * bars.length));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = KEY_STEPS.get(event.key);
    if (step === undefined) return;
    event.preventDefault();
    setHovered(clamp(position + step));
    onChoose(clamp(position + step));
  };
  const numbers = [...new Set([bar.first, bar.last])].map(grouped).join("–");
  const title = t({ en: `${bar.first === bar.last ? "Reply" : "Replies"} ${numbers}`, zh: `第 ${numbers} 条回复` });
  const figures = lanes.map(({ key, name, format }) => [t(name), bar[key] === undefined ? "–" : format(bar[key])]);
  const did = done.filter((action) => bar.actions[action]).map((action) => t(ACTION_WORDS[action].name));
  return (
    <div class="timeline no-print">
      <div class="readout">
        <div class="figure">
          <b>{title}</b>
          <span class="muted clip">{joinFacts(...did)}</span>
        </div>
        <dl>
          {figures.map(([name, value]) => (
            <div key={name} class="figure">
              <dt class="muted">{name}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
      </div>
      <div
        role="slider"
        tabIndex={0}
        style={{ maxWidth: `${bars.length * WIDEST_BAR_REM}rem` }}
        aria-label={t({ en: "Timeline", zh: "时间线" })}
        aria-valuemin={0}
        aria-valuemax={bars.length - 1}
        aria-valuenow={position}
        aria-valuetext={joinFacts(title, ...did, ...figures.map((figure) => figure.join(" ")))}
        onPointerMove={(event) => setHovered(barUnder(event))}
        onPointerLeave={() => setHovered(undefined)}
        onBlur={() => setHovered(undefined)}
        onClick={(event) => onChoose(barUnder(event))}
        onKeyDown={onKeyDown}
      >
        <ActionLane bars={bars} shown={picked ? [picked] : BY_WEIGHT} />
        {lanes.map(({ key }) => (
          <svg
            key={key}
            class={key}
            viewBox={`0 -.15 ${bars.length} 1.15`}
            preserveAspectRatio="none"
            aria-hidden="true"
          >
            <path d={pathOf(bars.map((each) => each[key]))} />
          </svg>
        ))}
        <span class="cursor" style={{ left: `${(100 * position) / bars.length}%`, width: `${100 / bars.length}%` }} />
      </div>
      <Legend bars={bars} actions={done} picked={picked} onPick={setPicked} />
    </div>
  );
}
