import type { JSX } from "preact";
import { type Wording, wordingOf } from "../../../src/base/languages.js";
import type { Inspection } from "../../../src/inspect/reading.js";
import { type Candidate, MARGIN, THRESHOLD } from "../../../src/match/engine.js";
import type { SourceInfo } from "../../../src/sources/listing.js";
import { t } from "../../ui/preferences.js";
import { Sentence } from "./reasons.js";
import { faceOf, nameOf } from "./source-names.js";

const SHOWN_AT_FIRST = 3;

interface Props {
  readonly inspection: Inspection;
  readonly sources: readonly SourceInfo[];
}

/** Why a candidate could not win, whatever its score. */
function exclusionReason(
  { vetoedBy, refinedBy, reference }: Candidate,
  sources: Props["sources"],
): Wording | undefined {
  if (vetoedBy) return { en: "ruled out", zh: "已排除" };
  const winner = refinedBy && nameOf(sources, refinedBy);
  if (winner) return { en: `yields to ${winner}`, zh: `让位于 ${winner}` };
  return reference && { en: "no trajectory", zh: "不是轨迹" };
}

function CandidateRow({ candidate, inspection, sources }: Props & { readonly candidate: Candidate }): JSX.Element {
  const { source, score, signals, vetoedBy } = candidate;
  const face = faceOf(sources, source, candidate.face);
  const veto = face?.vetoes.find(({ id }) => id === vetoedBy);
  const chosen = source === inspection.source && candidate.face === inspection.face;
  const note = chosen ? { en: "chosen", zh: "已选用" } : exclusionReason(candidate, sources);
  return (
    <details class={`model-candidate ${chosen ? "good" : "plain"}`}>
      <summary>
        <span class="grow" title={face && t(wordingOf(face, "title"))}>
          {nameOf(sources, source)} <span class="muted">{candidate.face}</span>
        </span>
        {note && <span class="badge">{t(note)}</span>}
        <span class="model-score" aria-hidden="true">
          <span style={{ width: `${score * 100}%` }} />
          <i style={{ left: `${THRESHOLD * 100}%` }} />
        </span>
        <span class="number">{score.toFixed(2)}</span>
      </summary>
      <ul class="model-list">
        {veto && (
          <li>
            <span class="badge bad">✗ {t({ en: "veto", zh: "否决" })}</span> <code>{veto.id}</code>
            <p class="muted">
              <Sentence text={veto.origin} />
            </p>
          </li>
        )}
        {face?.signals.map(({ id, weight, origin }) => (
          <li key={id}>
            {signals.includes(id) ? (
              <span class="badge good">✓ {t({ en: "hit", zh: "命中" })}</span>
            ) : (
              <span class="badge plain">○ {t({ en: "missed", zh: "未命中" })}</span>
            )}{" "}
            <code>{id}</code> <span class="muted">{t({ en: `weight ${weight}`, zh: `权重 ${weight}` })}</span>
            <p class="muted">
              <Sentence text={origin} />
            </p>
          </li>
        ))}
      </ul>
    </details>
  );
}

/** `candidates` is absent until the server has answered. */
export function Candidates({
  candidates,
  ...props
}: Props & { readonly candidates?: readonly Candidate[] }): JSX.Element {
  const rows = (candidates ?? []).map((candidate) => (
    <CandidateRow key={`${candidate.source} ${candidate.face}`} candidate={candidate} {...props} />
  ));
  const rest = rows.slice(SHOWN_AT_FIRST);
  const title = t({ en: "Candidates", zh: "候选来源" });
  return (
    <section class="card stack" aria-label={title}>
      <h2>{title}</h2>
      <div>
        {candidates?.length === 0 && (
          <p>{t({ en: "No signal of any source was hit.", zh: "没有命中任何来源的信号。" })}</p>
        )}
        {rows.slice(0, SHOWN_AT_FIRST)}
        {rest.length > 0 && (
          <details>
            <summary class="muted">{t({ en: `${rest.length} more`, zh: `其余 ${rest.length} 个` })}</summary>
            {rest}
          </details>
        )}
      </div>
      <p class="muted model-note">
        {t({
          en: `A winner needs ${THRESHOLD}, and a lead of ${MARGIN.toFixed(2)}.`,
          zh: `得分至少 ${THRESHOLD}，且领先 ${MARGIN.toFixed(2)}，才算识别成功。`,
        })}
      </p>
    </section>
  );
}
