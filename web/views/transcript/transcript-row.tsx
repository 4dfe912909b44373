import type { JSX } from "preact";
import { counted, grouped } from "../../../src/base/words.js";
import { t } from "../../ui/preferences.js";
import { Finding } from "./finding.js";
import type { Note } from "./findings.js";
import { Fold } from "./fold.js";
import { joinFacts, preview } from "./format.js";
import { PartRow } from "./part-row.js";
import type { ReaderState } from "./reader.js";
import { groupsOf, type Row } from "./rows.js";
import { GapMark, Verdict } from "./verdict.js";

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

function Content({ row, reader, flagged }: Props): JSX.Element {
  if (row.kind === "session") return <Verdict reader={reader} />;
  if (row.kind === "gap") return <GapMark gap={row.gap} />;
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
        {joinFacts(
          t(WORDS[semantics]),
          trigger && t(WORDS[trigger]),
          known && `${sizes.join(" → ")} ${t({ en: "tokens", zh: "token" })}`,
        )}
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
    <div class="fold-line">
      <Fold row={row} reader={reader} label={t(WORDS[kind])}>
        {row.kind === "subagent" && joinFacts(row.task && preview(row.task), row.name)}
      </Fold>
      <span class="muted">{t({ en: counted(messages, "message"), zh: `${grouped(messages)} 条消息` })}</span>
      {flagged && (
        <span class="badge warn">
          ▲ {t({ en: `${grouped(flagged)} to look at`, zh: `${grouped(flagged)} 处需留意` })}
        </span>
      )}
    </div>
  );
}

interface Props {
  readonly row: Row;
  readonly reader: ReaderState;
  readonly marked: boolean;
  readonly notes?: readonly Note[];
  /** How many findings and gaps lie inside a group. */
  readonly flagged?: number;
}

/** One row with its findings, beside a rail for each group that it lies in. */
export function TranscriptRow(props: Props): JSX.Element {
  const { row, reader, marked, notes = [] } = props;
  return (
    <>
      {groupsOf(row)
        .reverse()
        .map(({ kind, index }) => (
          <span key={index} class={`rail ${kind}`} />
        ))}
      <div class="entry" aria-current={marked ? "location" : undefined}>
        <Content {...props} />
        {notes.map((note) => (
          <Finding key={note} note={note} reader={reader} />
        ))}
      </div>
    </>
  );
}
