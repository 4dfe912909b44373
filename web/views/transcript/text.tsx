import type { ComponentChildren, JSX } from "preact";
import { grouped } from "../../../src/base/words.js";
import type { Part } from "../../../src/model/metamodel.js";
import { t } from "../../ui/preferences.js";
import type { ReaderState } from "./reader.js";
import { clipOf, MOST_HITS, textOf } from "./texts.js";

/** The text with its matches marked. `current` is the position of the one that was stepped to. */
export function marked(text: string, pattern?: RegExp, current?: number): ComponentChildren {
  if (!pattern) return text;
  const pieces: ComponentChildren[] = [];
  let done = 0;
  for (const { 0: found, index } of text.matchAll(pattern)) {
    if (pieces.length >= 2 * MOST_HITS) break;
    pieces.push(text.slice(done, index), <mark class={index === current ? "current" : undefined}>{found}</mark>);
    done = index + found.length;
  }
  return [...pieces, text.slice(done)];
}

export function Text({ part, reader }: { readonly part: Part; readonly reader: ReaderState }): JSX.Element | null {
  const text = textOf(part);
  if (text === "") return null;
  const at = reader.hit?.part === part ? reader.hit.at : undefined;
  const clip = clipOf(text, at === undefined ? undefined : { at, length: reader.query.length });
  const whole = reader.opened.has(part);
  const [from, to] = whole ? [0, text.length] : clip;
  const size = grouped(text.length);
  return (
    <>
      <div class="text">
        {from > 0 && "…"}
        {marked(text.slice(from, to), reader.pattern, at === undefined ? undefined : at - from)}
        {to < text.length && "…"}
      </div>
      {clip[1] - clip[0] < text.length && (
        <button type="button" class="more" aria-expanded={whole} onClick={() => reader.toggle(part)}>
          {t(
            whole
              ? { en: "Show less", zh: "收起" }
              : { en: `Show all ${size} characters`, zh: `显示全部 ${size} 个字符` },
          )}
        </button>
      )}
    </>
  );
}
