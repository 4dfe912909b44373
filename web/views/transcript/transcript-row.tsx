import type { JSX } from "preact";
import { counted, grouped } from "../../../src/base/words.js";
import { describeLoc } from "../../../src/model/values.js";
import { Badge, STATES } from "../../ui/badge.js";
import { t } from "../../ui/preferences.js";
import type { Note } from "./findings.js";
import { Fold } from "./fold.js";
import { joinFacts } from "./format.js";
import { PartRow } from "./part-row.js";
import type { ReaderState } from "./reader.js";
import { groupsOf, type Row } from "./rows.js";
import { withoutTerminalCodes } from "./texts.js";

const WORDS = {
  subagent: { en: "Subagent", zh: "子智能体" },
  inherited: { en: "Inherited history", zh: "继承的历史" },
  abandoned: { en: "Abandoned branch", zh: "已放弃的分支" },
  interrupt: { en: "interrupted", zh: "被打断" },
  "queued-prompt": { en: "queued prompt", zh: "排队的提问" },
  summary: { en: "Context summarised", zh: "上下文已压缩为摘要" },
  prune: { en: "Context pruned", zh: "上下文已裁剪" },
  reset: { en: "Context reset", zh: "上下文已重置" },
  compacted: { en: "Context compacted", zh: "上下文已压缩" },
  manual: { en: "manual", zh: "手动" },
  auto: { en: "automatic", zh: "自动" },
} as const;

function Content({ row, reader }: { readonly row: Row; readonly reader: ReaderState }): JSX.Element | null {
  if (row.kind === "session") return null;
  if (row.kind === "part") return <PartRow row={row} reader={reader} />;
  if (row.kind === "turn") {
    const { number, turn } = row;
    const title = t({ en: `Turn ${grouped(number)}`, zh: `第 ${grouped(number)} 轮` });
    return <p class="divider">{joinFacts(title, turn.steeringSignal && t(WORDS[turn.steeringSignal]))}</p>;
  }
  if (row.kind === "compaction") {
    const { semantics = "compacted", trigger, tokensBefore, tokensAfter } = row.record;
    const sizes = [tokensBefore, tokensAfter].map((size) => (size === undefined ? "?" : grouped(size)));
    const known = (tokensBefore ?? tokensAfter) !== undefined;
    return (
      <p class="divider compaction">
        {joinFacts(t(WORDS[semantics]), trigger && t(WORDS[trigger]), known && `${sizes.join(" → ")} tokens`)}
      </p>
    );
  }
  const { kind, messages } = row;
  if (messages === undefined)
    return (
      <p class="muted">
        {t({ en: "The subagent's transcript is not in the input.", zh: "输入中没有该子智能体的对话。" })}
      </p>
    );
  return (
    <Fold row={row} reader={reader} label={t(WORDS[kind])}>
      {joinFacts(
        row.kind === "subagent" && row.name,
        t({ en: counted(messages, "message"), zh: `${grouped(messages)} 条消息` }),
      )}
    </Fold>
  );
}

function Finding({ note, current }: { readonly note: Note; readonly current: boolean }): JSX.Element {
  const { state, title, text, quote, more, loc } = note;
  return (
    <div class={`notice finding ${STATES[state].tone}${current ? " current" : ""}`}>
      <Badge state={state} /> <b>{t(title)}</b> {t(text)}
      {quote !== undefined && <div class="text mono">{withoutTerminalCodes(quote)}</div>}
      <div class="muted place">
        {joinFacts(
          describeLoc(loc),
          more !== undefined && t({ en: `${grouped(more)} more are not listed`, zh: `另有 ${grouped(more)} 处未列出` }),
        )}
      </div>
    </div>
  );
}

interface Props {
  readonly row: Row;
  readonly reader: ReaderState;
  readonly marked: boolean;
  readonly notes?: readonly Note[];
  readonly currentNote?: Note;
}

/** One row with its findings, beside a rail for each group that it lies in. */
export function TranscriptRow({ row, reader, marked, notes = [], currentNote }: Props): JSX.Element {
  return (
    <>
      {groupsOf(row)
        .reverse()
        .map(({ kind, index }) => (
          <span key={index} class={`rail ${kind}`} />
        ))}
      <div class="entry" aria-current={marked ? "location" : undefined}>
        <Content row={row} reader={reader} />
        {notes.map((note) => (
          <Finding key={note} note={note} current={note === currentNote} />
        ))}
      </div>
    </>
  );
}
