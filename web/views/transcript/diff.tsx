import type { ComponentChildren, JSX } from "preact";
import { useMemo } from "preact/hooks";
import { getOrCreate, sum } from "../../../src/base/collections.js";
import type { Wording } from "../../../src/base/languages.js";
import { grouped } from "../../../src/base/words.js";
import { t } from "../../ui/preferences.js";
import { diffOf, type Line, type Source, shownAtFirst } from "./diff-lines.js";
import { type Marker, marked, markerFor } from "./marks.js";
import type { Passage, ShownEdit } from "./passages.js";
import type { ReaderState } from "./reader.js";
import { LONGEST_RENDERED, More, Text } from "./text.js";

const FIRST_LINES = 24;
/** A longer line is data, which a clip shows better than a diff. */
const LONGEST_LINE = 5000;

const KINDS: Readonly<Record<ShownEdit["kind"], Wording>> = {
  write: { en: "Write", zh: "写入" },
  append: { en: "Append to", zh: "追加" },
  change: { en: "Change", zh: "修改" },
  delete: { en: "Delete", zh: "删除" },
  restore: { en: "Restore", zh: "还原" },
};
const TAGS = { added: "ins", removed: "del", kept: "div", hunk: "div" } as const;

interface Props {
  readonly edit: ShownEdit;
  readonly reader: ReaderState;
}

function Lines({ edit, reader, lines }: Props & { readonly lines: readonly Line[] }): JSX.Element {
  const whole = reader.opened.has(edit);
  const { query, hit } = reader;
  const [nodes, isClipped] = useMemo(() => {
    const holdsHit = (text: string, { passage, at }: Source): boolean =>
      hit?.passage === passage && hit.at >= at - 1 && hit.at < at + text.length;
    const wanted = lines.findIndex(({ text, sources }) => sources.some((source) => holdsHit(text, source)));
    const atFirst = shownAtFirst(lines, FIRST_LINES, wanted);
    const markers = new Map<Passage, Marker>();
    const nodes = lines.map(({ kind, text, sources, changed: [from, to] = [0, 0] }, index): ComponentChildren => {
      if (!whole && !atFirst[index]) return (atFirst[index - 1] ?? true) && <div class="line hunk">⋯</div>;
      const { passage, at } = sources.find((source) => holdsHit(text, source)) ?? (sources[0] as Source);
      const mark = getOrCreate(markers, passage, () => markerFor(passage, reader));
      const Tag = TAGS[kind];
      return (
        <Tag class={`line ${kind}`}>
          {mark(text.slice(0, from), at)}
          {to > from && <span class="changed">{mark(text.slice(from, to), at + from)}</span>}
          {mark(text.slice(to), at + to)}
        </Tag>
      );
    });
    return [nodes, atFirst.includes(false)] as const;
  }, [lines, whole, query, hit]);
  const count = grouped(lines.length);
  const label = { en: `Show all ${count} lines`, zh: `显示全部 ${count} 行` };
  return (
    <>
      <div class="lines">{nodes}</div>
      {isClipped && <More whole={whole} label={label} onToggle={() => reader.toggle(edit)} />}
    </>
  );
}

function linesToShow(edit: ShownEdit): Line[] | undefined {
  const size = sum([edit.removed, edit.added, edit.patch].map((passage) => passage?.text.length ?? 0));
  const lines = size > 2 * LONGEST_RENDERED ? undefined : diffOf(edit);
  return lines?.every(({ text }) => text.length <= LONGEST_LINE) ? lines : undefined;
}

/** One file's edit, as the call asked for it. Whether it was made is for the result to say. */
export function Diff({ edit, reader }: Props): JSX.Element {
  const lines = useMemo(() => linesToShow(edit), [edit]);
  const countOf = (wanted: Line["kind"]): number => lines?.filter(({ kind }) => kind === wanted).length ?? 0;
  const [added, removed] = useMemo(() => [countOf("added"), countOf("removed")], [lines]);
  return (
    <div class="diff">
      <div class="file">
        <span class="muted">{t(KINDS[edit.kind])}</span>
        <code>{marked(edit.path, reader)}</code>
        {added > 0 && <span class="count good">+{grouped(added)}</span>}
        {removed > 0 && <span class="count bad">−{grouped(removed)}</span>}
      </div>
      {lines && lines.length > 0 && <Lines edit={edit} reader={reader} lines={lines} />}
      {!lines &&
        (["removed", "added", "patch"] as const)
          .filter((side) => edit[side])
          .map((side) => (
            <div key={side} class={`line ${side}`}>
              <Text passage={edit[side]} reader={reader} />
            </div>
          ))}
    </div>
  );
}
