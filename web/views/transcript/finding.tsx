import type { JSX } from "preact";
import { TIER_WORDS } from "../../../src/analysis/lint/tier-words.js";
import { groupBy } from "../../../src/base/collections.js";
import type { Wording } from "../../../src/base/languages.js";
import { grouped } from "../../../src/base/words.js";
import { labelled } from "../../../src/reports/qc-words.js";
import type { Annotations } from "../../../src/writers/transcript/annotations.js";
import { Badge, STATES } from "../../ui/badge.js";
import { currentLanguage, t } from "../../ui/preferences.js";
import { LocText } from "../model/loc-text.js";
import { Sentence } from "../model/reasons.js";
import type { Note } from "./findings.js";
import type { ReaderState } from "./reader.js";
import { withoutTerminalCodes } from "./texts.js";

const ANALYSES: Readonly<Record<Note["analysis"], Wording>> = {
  lint: { en: "Lint rules", zh: "规则" },
  quality: { en: "Quality checks", zh: "质检" },
  evaluation: { en: "Evaluation", zh: "评测" },
};

function meaningOf(state: Note["state"]): Wording {
  if (state === "fail") return { en: "It fails the session at the quality gate.", zh: "会话因此不能通过质检。" };
  if (state === "warn") return { en: "It does not fail the session.", zh: "仅作提醒，不影响是否通过。" };
  return TIER_WORDS[state].meaning;
}

interface Props {
  readonly note: Note;
  readonly reader: ReaderState;
}

export function Finding({ note, reader }: Props): JSX.Element {
  const { id, state, text, quote, more, loc } = note;
  const explanation = reader.explanations[id];
  const isCurrent = note === reader.note;
  // The finding that was stepped to starts open.
  const open = reader.opened.has(note) !== isCurrent;
  return (
    <div class={`notice finding ${STATES[state].tone}${isCurrent ? " current" : ""}`}>
      <div class="heading">
        <Badge state={state} />
        {explanation && <strong>{t(explanation.name)}</strong>}
        <b class="muted mono grow">{id}</b>
        <LocText loc={loc} />
      </div>
      <p>
        <Sentence text={t(text)} />
      </p>
      {quote !== undefined && <div class="text mono">{withoutTerminalCodes(quote)}</div>}
      {more !== undefined && (
        <p class="muted">
          {t({ en: `${grouped(more)} more are not listed.`, zh: `另有 ${grouped(more)} 处未列出。` })}
        </p>
      )}
      <button type="button" class="quiet explanation" aria-expanded={open} onClick={() => reader.toggle(note)}>
        <span aria-hidden="true">{open ? "▾" : "▸"}</span>
        <span class={open ? undefined : "clip"}>
          {labelled(t(STATES[state]), t(meaningOf(state)), currentLanguage())}
          {t({ en: " ", zh: "" })}
          {explanation && <Sentence text={t(explanation.text)} />}
        </span>
      </button>
    </div>
  );
}

interface FilterProps extends Pick<Annotations, "explanations"> {
  readonly notes: readonly Note[];
  readonly only?: string;
  onChoose(only: string): void;
}

export function FindingFilter({ notes, explanations, only = "", onChoose }: FilterProps): JSX.Element {
  const option = (value: string, name: string, { length }: readonly Note[]): JSX.Element => (
    <option key={value} value={value}>
      {name} · {grouped(length)}
    </option>
  );
  return (
    <select
      aria-label={t({ en: "Which findings", zh: "筛选问题" })}
      value={only}
      onChange={(event) => onChoose(event.currentTarget.value)}
    >
      {option("", t({ en: "All findings", zh: "全部问题" }), notes)}
      {Array.from(
        groupBy(notes, ({ analysis }) => analysis),
        ([analysis, own]) => (
          <optgroup key={analysis} label={t(ANALYSES[analysis])}>
            {option(analysis, t({ en: `All ${analysis} findings`, zh: `全部${ANALYSES[analysis].zh}问题` }), own)}
            {Array.from(
              groupBy(own, ({ id }) => id),
              ([id, alike]) => {
                const name = explanations[id] ? t(explanations[id].name) : id;
                return option(id, analysis === "lint" && name !== id ? `${id} ${name}` : name, alike);
              },
            )}
          </optgroup>
        ),
      )}
    </select>
  );
}
