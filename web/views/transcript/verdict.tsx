// How far the transcript can be trusted, and what the gate made of it.
import type { JSX } from "preact";
import { type Wording, wordingOf } from "../../../src/base/languages.js";
import { counted, grouped } from "../../../src/base/words.js";
import { labelled, listed } from "../../../src/reports/qc-words.js";
import type { GateVerdict } from "../../../src/writers/transcript/exported-page.js";
import { Badge } from "../../ui/badge.js";
import { currentLanguage, t } from "../../ui/preferences.js";
import { LocText } from "../model/loc-text.js";
import { Sentence } from "../model/reasons.js";
import type { Gap } from "./gaps.js";
import type { ReaderState } from "./reader.js";

const NAMED_PLACES = 3;

export function NextStep({ step }: { readonly step?: Wording }): JSX.Element | null {
  if (!step) return null;
  return (
    <p>
      <strong>{t({ en: "Next step: ", zh: "下一步：" })}</strong>
      <Sentence text={t(step)} />
    </p>
  );
}

/** The reasons of a partial session, and what may be missing from a whole one. */
export function Verdict({ reader }: { readonly reader: ReaderState }): JSX.Element | null {
  const reasons = reader.reasons.filter(({ code }) => code !== "complete");
  if (reasons.length === 0) return null;
  const isPartial = reasons.some(({ code }) => code !== "caveat");
  return (
    <div class={`notice verdict ${isPartial ? "warn" : "info"}`}>
      <strong>
        {t(
          isPartial
            ? { en: "This session was read only in part.", zh: "此会话未能完整读取。" }
            : { en: "Something may be missing.", zh: "请留意，可能有遗漏。" },
        )}
      </strong>
      <ul>
        {reasons.map((reason, at) => {
          const { loc } = reason;
          return (
            <li key={reason}>
              <Sentence text={t(wordingOf(reason, "message"))} />{" "}
              {loc && (
                <button type="button" class="more" onClick={() => reader.goToGap(loc)}>
                  <LocText loc={loc} />
                </button>
              )}
              {reason.nextStep !== reasons[at + 1]?.nextStep && <NextStep step={wordingOf(reason, "nextStep")} />}
            </li>
          );
        })}
      </ul>
    </div>
  );
}

export function GapMark({ gap: { reason, locs, unlisted } }: { readonly gap: Gap }): JSX.Element {
  const isDamage = reason.code === "damaged-records";
  const named = locs.length > NAMED_PLACES ? [...locs.slice(0, 1), ...locs.slice(-1)] : locs;
  return (
    <div class={`gap ${isDamage ? "bad" : "warn"}`}>
      <span aria-hidden="true">{isDamage ? "✗" : "▲"} </span>
      <Sentence text={t(wordingOf(reason, "message"))} />
      {locs.length > 1 && <b> × {grouped(locs.length)}</b>}{" "}
      {named.map((loc, at) => (
        <>
          {at > 0 && (named === locs ? " " : " … ")}
          <LocText loc={loc} />
        </>
      ))}
      {unlisted > 0 && (
        <p>
          {t({
            en: `${counted(unlisted, "later record")} of this kind cannot be marked.`,
            zh: `其后还有 ${grouped(unlisted)} 条同类记录，无法逐一标出。`,
          })}
        </p>
      )}
    </div>
  );
}

export function Gate({
  gate: { passed, unchecked },
  faults,
}: {
  readonly gate: GateVerdict;
  readonly faults: string[];
}): JSX.Element {
  const language = currentLanguage();
  const notRun = t({ en: "could not be checked", zh: "未能检查" });
  const detail = passed
    ? unchecked.length > 0 && labelled(notRun, listed(unchecked.map(t), language), language)
    : faults.join(t({ en: "; ", zh: "；" }));
  return (
    <span class="gate">
      {t({ en: "Quality gate", zh: "质检" })} <Badge state={passed ? "pass" : "fail"} /> {detail}
    </span>
  );
}
