import type { JSX } from "preact";
import { wordingOf } from "../../../src/base/languages.js";
import type { Reason } from "../../../src/inspect/verdict.js";
import { t } from "../../ui/preferences.js";
import { LocText } from "./loc-text.js";

/** A sentence of the library, with its `commands` set as code. */
export function Sentence({ text }: { readonly text: string }): JSX.Element {
  return <span>{text.split("`").map((run, index) => (index % 2 ? <code key={run}>{run}</code> : run))}</span>;
}

export function Reasons({ reasons }: { readonly reasons: readonly Reason[] }): JSX.Element {
  return (
    <ul class="model-list model-reasons">
      {reasons.map((reason, index) => (
        <li key={index}>
          <Sentence text={t(wordingOf(reason, "message"))} /> {reason.loc && <LocText loc={reason.loc} />}
        </li>
      ))}
    </ul>
  );
}
