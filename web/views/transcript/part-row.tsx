import type { JSX } from "preact";
import { wasSent } from "../../../src/model/messages.js";
import { t } from "../../ui/preferences.js";
import { Call, PlainPart, Result } from "./call.js";
import { Fold } from "./fold.js";
import { preview } from "./format.js";
import { Heading, MessageControls, MessageLink, NotSent, speakerOf } from "./heading.js";
import type { ReaderState } from "./reader.js";
import type { RowOf } from "./rows.js";

interface Props {
  readonly row: RowOf<"part">;
  readonly reader: ReaderState;
}

/** A subagent's task is its prompt, so it stays open. */
function isFolded({ part, message: { author, role, purpose } }: RowOf<"part">): boolean {
  if (part?.partType === "reasoning") return true;
  return part?.partType === "text" && (author === "harness" || role === "system") && purpose !== "task";
}

const namesItself = (row: RowOf<"part">): boolean => isFolded(row) && row.part?.partType === "text";

function Body({ row, reader }: Props): JSX.Element {
  const { part, message, results } = row;
  if (!part) return <p class="muted">{t({ en: "An empty message.", zh: "空消息。" })}</p>;
  if (part.partType === "tool_use") return <Call part={part} results={results} reader={reader} />;
  if (part.partType === "tool_result") return <Result part={part} reader={reader} />;
  const content = <PlainPart part={part} reader={reader} raw={reader.opened.has(message)} />;
  // The heading says it of a whole message.
  const unsent = (wasSent(message) ? part.sent === false : namesItself(row)) && <NotSent />;
  if (!isFolded(row))
    return (
      <div class={`said ${message.author}`}>
        {unsent}
        {content}
      </div>
    );
  const { text } = reader.passages.of(part);
  const reasoning = part.partType === "reasoning";
  if (reasoning && text === "")
    return <p class="muted">{t({ en: "Reasoning, withheld by the provider", zh: "思考内容未由提供方给出" })}</p>;
  const open = reader.opened.has(row);
  const Controls = open ? MessageControls : MessageLink;
  return (
    <>
      <div class="fold-line">
        <Fold row={row} reader={reader} label={reasoning ? t({ en: "Reasoning", zh: "思考" }) : speakerOf(message)}>
          {!open && preview(text)}
        </Fold>
        {unsent}
        {namesItself(row) && <Controls message={message} reader={reader} />}
      </div>
      {open && <div class="unfolded">{content}</div>}
    </>
  );
}

export function PartRow({ row, reader }: Props): JSX.Element {
  return (
    <>
      {row.opensMessage && !namesItself(row) && <Heading message={row.message} reader={reader} />}
      <Body row={row} reader={reader} />
    </>
  );
}
