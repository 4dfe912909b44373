import type { ComponentChildren, JSX } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { counted, grouped } from "../../../src/base/words.js";
import type { Annotations } from "../../../src/writers/transcript/annotations.js";
import { setParameters } from "../../ui/address.js";
import { t } from "../../ui/preferences.js";
import { FindingFilter } from "./finding.js";
import type { PlacedNote } from "./findings.js";
import { MOST_HITS } from "./search.js";
import { Stepper, stepped } from "./stepper.js";
import { goTo, type ReadingPlace } from "./use-place.js";

const TYPING_PAUSE_MS = 150;

function hitStatus({ find, hits }: ReadingPlace, at: number): string {
  if (hits.length === 0) return find && t({ en: "No matches", zh: "没有匹配" });
  return `${at < 0 ? "–" : grouped(at + 1)} / ${grouped(hits.length)}${hits.length === MOST_HITS ? "+" : ""}`;
}

function noteStatus(at: number, count: number): string {
  const total = t({ en: counted(count, "finding"), zh: `${grouped(count)} 个问题` });
  return at < 0 ? total : `${grouped(at + 1)} / ${total}`;
}

interface Props extends Pick<Annotations, "explanations"> {
  readonly place: ReadingPlace;
  /** All findings, whatever the filter. */
  readonly placed: readonly PlacedNote[];
  readonly children: ComponentChildren;
  /** Told of each step, since one may lead to the place that the address already holds. */
  onStep(): void;
}

export function Toolbar({ place, placed, explanations, children, onStep }: Props): JSX.Element {
  const { find, hits, hit, notes, note, only } = place;
  const [typed, setTyped] = useState(find);
  const [composing, setComposing] = useState(false);
  const [hitAt, noteAt] = [hit ? hits.indexOf(hit) : -1, note ? notes.indexOf(note) : -1];
  const search = (): void => goTo({ find: typed, match: typed && "1" });

  function step(name: "match" | "finding", at: number): void {
    goTo({ [name]: String(at + 1) });
    onStep();
  }

  function stepHit(by: 1 | -1): void {
    if (typed !== find) search();
    else if (hits.length > 0) step("match", stepped(hitAt, by, hits.length));
  }

  useLayoutEffect(() => setTyped(find), [find]);
  useEffect(() => {
    const timer = typed === find || composing ? undefined : setTimeout(search, TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed, find, composing]);

  const searchLabel = t({ en: "Search the transcript", zh: "搜索对话" });
  return (
    <div class="row toolbar no-print">
      <input
        type="search"
        aria-label={searchLabel}
        placeholder={searchLabel}
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onCompositionStart={() => setComposing(true)}
        onCompositionEnd={() => setComposing(false)}
        onKeyDown={(event) => event.key === "Enter" && !event.isComposing && stepHit(event.shiftKey ? -1 : 1)}
      />
      <Stepper
        noun={{ en: "match", zh: "匹配" }}
        status={hitStatus(place, hitAt)}
        disabled={hits.length === 0}
        onStep={stepHit}
      />
      <span class="grow" />
      <div class="findings">
        {placed.length > 0 && (
          <FindingFilter
            notes={placed}
            explanations={explanations}
            only={only}
            onChoose={(chosen) => setParameters({ only: chosen, finding: undefined })}
          />
        )}
        <Stepper
          noun={{ en: "finding", zh: "问题" }}
          status={noteStatus(noteAt, notes.length)}
          disabled={notes.length === 0}
          onStep={(by) => step("finding", stepped(noteAt, by, notes.length))}
        />
      </div>
      {children}
    </div>
  );
}
