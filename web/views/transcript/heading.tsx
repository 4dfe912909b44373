// Who speaks, and what can be done with a message.
import type { JSX } from "preact";
import type { Wording } from "../../../src/base/languages.js";
import { grouped } from "../../../src/base/words.js";
import { wasSent } from "../../../src/model/messages.js";
import type { Message, Part } from "../../../src/model/metamodel.js";
import { describeLoc } from "../../../src/model/values.js";
import { t } from "../../ui/preferences.js";
import { joinFacts } from "./format.js";
import type { ReaderState } from "./reader.js";

const WORDS = {
  human: { en: "User", zh: "用户" },
  model: { en: "Assistant", zh: "助手" },
  tool: { en: "Tool", zh: "工具" },
  harness: { en: "Injected", zh: "注入内容" },
  system: { en: "System prompt", zh: "系统提示词" },
  task: { en: "Task", zh: "委派任务" },
  command: { en: "Command", zh: "命令" },
  summary: { en: "Summary", zh: "摘要" },
  "system-prompt": { en: "System prompt", zh: "系统提示词" },
  interruption: { en: "Interruption", zh: "中断" },
  error: { en: "Error", zh: "错误" },
  limit: { en: "cut off at the limit", zh: "达到上限被截断" },
  refusal: { en: "refusal", zh: "拒绝回答" },
  aborted: { en: "aborted", zh: "已中止" },
} as const satisfies Record<string, Wording>;

export function speakerOf({ role, author, purpose }: Message): string {
  return t(WORDS[purpose ?? (role === "system" ? role : author)]);
}

export function NotSent(): JSX.Element {
  return <span class="badge plain">{t({ en: "not sent to the model", zh: "未发送给模型" })}</span>;
}

export function RawButton({ of, reader }: { readonly of: Message | Part; readonly reader: ReaderState }): JSX.Element {
  return (
    <button type="button" class="quiet raw" aria-pressed={reader.opened.has(of)} onClick={() => reader.toggle(of)}>
      {t({ en: "Raw", zh: "原文" })}
    </button>
  );
}

interface Props {
  readonly message: Message;
  readonly reader: ReaderState;
}

export function MessageLink({ message, reader }: Props): JSX.Element {
  const title = joinFacts(t({ en: "Link to this message", zh: "这条消息的链接" }), describeLoc(message.loc));
  return (
    <a class="place" href={reader.linkTo(message)} title={title}>
      {message.id}
    </a>
  );
}

export function MessageControls({ message, reader }: Props): JSX.Element {
  const hasProse = message.parts.some((part) => part.content && reader.passages.of(part).prose);
  return (
    <>
      {hasProse && <RawButton of={message} reader={reader} />}
      <MessageLink message={message} reader={reader} />
    </>
  );
}

export function Heading({ message, reader }: Props): JSX.Element {
  const { model, usage: { inputTokens, outputTokens, estimated } = {}, timestamp, stopReason } = message;
  const about = estimated ? "≈" : "";
  return (
    <div class="heading">
      <b class={message.author}>{speakerOf(message)}</b>
      {stopReason && stopReason !== "end" && stopReason !== "tool-use" && (
        <span class="badge warn">▲ {t(WORDS[stopReason])}</span>
      )}
      {!wasSent(message) && <NotSent />}
      <span class="muted grow clip">
        {joinFacts(
          model,
          inputTokens !== undefined && `${t({ en: "in", zh: "输入" })} ${about}${grouped(inputTokens)}`,
          outputTokens !== undefined && `${t({ en: "out", zh: "输出" })} ${about}${grouped(outputTokens)}`,
        )}
      </span>
      {timestamp && <span class="muted time">{timestamp.replace("T", " ").replace(/\.\d+/, "")}</span>}
      <MessageControls message={message} reader={reader} />
    </div>
  );
}
