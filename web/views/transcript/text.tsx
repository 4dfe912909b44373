import type { ComponentChildren, JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Wording } from "../../../src/base/languages.js";
import { grouped } from "../../../src/base/words.js";
import { t } from "../../ui/preferences.js";
import { nodesOf } from "./markdown/nodes.js";
import { treeOf } from "./markdown/tree.js";
import { type Marker, markerFor } from "./marks.js";
import type { Passage } from "./passages.js";
import type { ReaderState } from "./reader.js";
import { betweenCharacters, CLIPS, clipOf } from "./texts.js";

/** A longer text is data rather than prose, and is shown as it is. */
export const LONGEST_RENDERED = 100_000;
const BLOCK_LENGTH = 20_000;

/** The browser lays out only the blocks near the screen, so that 10 MB open at once. */
function inBlocks(text: string, mark: Marker): ComponentChildren {
  const blocks: ComponentChildren[] = [];
  for (let from = 0; from < text.length; ) {
    const longest = text.slice(from, betweenCharacters(text, from + BLOCK_LENGTH));
    const block = longest.slice(0, longest.lastIndexOf("\n") + 1) || longest;
    const height = `auto ${Math.max(block.split("\n").length, block.length / 100)}lh`;
    blocks.push(
      <span class="block" style={{ containIntrinsicHeight: height }}>
        {mark(block, from)}
      </span>,
    );
    from += block.length;
  }
  return blocks;
}

interface MoreProps {
  readonly whole: boolean;
  readonly label: Wording;
  onToggle(): void;
}

export function More({ whole, label, onToggle }: MoreProps): JSX.Element {
  function onClick({ currentTarget }: MouseEvent): void {
    // Closing a long text would otherwise leave the screen far below it.
    if (whole) (currentTarget as Element).previousElementSibling?.scrollIntoView({ block: "start" });
    onToggle();
  }
  return (
    <button type="button" class="more" aria-expanded={whole} onClick={onClick}>
      {t(whole ? { en: "Show less", zh: "收起" } : label)}
    </button>
  );
}

interface Props {
  readonly passage?: Passage;
  readonly reader: ReaderState;
  /** Shows Markdown as it was written. */
  readonly raw?: boolean;
}

export function Text({ passage = { text: "" }, reader, raw }: Props): JSX.Element | null {
  const { text } = passage;
  const prose = raw ? undefined : passage.prose;
  const hit = reader.hit?.passage === passage ? reader.hit : undefined;
  const whole = reader.opened.has(passage);
  const clip = clipOf(text, hit, CLIPS[passage.prose ?? "plain"]);
  const to = whole ? text.length : clip[1];
  const tree = useMemo(
    () => (prose && to <= LONGEST_RENDERED ? treeOf(text.slice(0, to), prose) : undefined),
    [text, to, prose],
  );
  // A match in the markup itself can only be seen in the source.
  const rendered = tree && (!hit || tree.leaves.some(({ at, text }) => at < hit.end && at + text.length > hit.at));
  const from = whole || rendered ? 0 : clip[0];
  const content = useMemo(() => {
    const mark = markerFor(passage, reader, from, to);
    if (rendered && prose) return nodesOf(tree.root, prose, mark);
    if (to - from > LONGEST_RENDERED) return inBlocks(text, mark);
    return [from > 0 && "…", mark(text.slice(from, to), from), to < text.length && "…"];
  }, [passage, tree, from, to, reader.query, hit]);
  if (text === "") return null;
  const size = grouped(text.length);
  return (
    <>
      <div class={rendered ? "text markdown" : "text"}>{content}</div>
      {(whole || to - from < text.length) && (
        <More
          whole={whole}
          label={{ en: `Show all ${size} characters`, zh: `显示全部 ${size} 个字符` }}
          onToggle={() => reader.toggle(passage)}
        />
      )}
    </>
  );
}
