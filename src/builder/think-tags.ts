// MiniMax, Qwen and DeepSeek write their reasoning in `<think>` tags at the start of a reply, whichever agent runs them.
import { brokeOff } from "../model/messages.js";
import type { Message, Part } from "../model/metamodel.js";
import { toPart } from "./parts.js";

const OPENING = /\s*<think>/y;
const CLOSING = "</think>";
/** The tag may be split over fragments, so any text that starts like it is looked at. */
const MAY_OPEN = /^\s*(<|$)/;

/** Whether a pair of tags is the subject of a sentence: `<think>…</think> holds`, or `<think> opens and </think> ends`. */
function isMention(body: string, after: string): boolean {
  if (body.includes("\n") || !/^ *[^\s<]/.test(after)) return false;
  return /^(\.{3}|…+|and|or|[和与/、])$/.test(body.trim()) || (/^( |$)/.test(body) && /^ \p{Ll}/u.test(after));
}

/** The reasoning that a text opens with, and the rest. An unclosed tag counts if `wasCut`, or a line or sentence starts after it. */
export function splitThinking(text: string, wasCut = false): { thoughts: string[]; rest: string } {
  const thoughts: string[] = [];
  let done = 0;
  for (OPENING.lastIndex = 0; OPENING.test(text); OPENING.lastIndex = done) {
    const closing = text.indexOf(CLOSING, OPENING.lastIndex);
    const body = text.slice(OPENING.lastIndex, closing < 0 ? undefined : closing);
    const end = closing < 0 ? text.length : closing + CLOSING.length;
    if (closing < 0 ? !wasCut && !/^[\r\n\p{Lu}]/u.test(body) : isMention(body, text.slice(end, end + 8))) break;
    thoughts.push(body.trim());
    done = end;
  }
  return { thoughts: thoughts.filter(Boolean), rest: done === 0 ? text : text.slice(done).trimStart() };
}

const isText = ({ partType }: Part): boolean => partType === "text";

/** Moves a reply's tagged reasoning into parts of its own, and returns whether it had any. Other parts keep their ids. */
export function readThinkTags(reply: Message): boolean {
  const { parts } = reply;
  const first = parts.find(isText);
  if (!first || !MAY_OPEN.test(first.content ?? "")) return false;
  const whole = parts.map((part) => (isText(part) ? part.content : "")).join("");
  const { thoughts, rest } = splitThinking(whole, brokeOff(reply) || reply.stopReason === "limit");
  // Some providers give the same reasoning in a field as well.
  const held = new Set(parts.map(({ partType, content }) => partType === "reasoning" && content?.trim()));
  const added = thoughts
    .filter((content) => !held.has(content))
    .map((content, index) =>
      toPart({ partType: "reasoning", content }, `${reply.id}.p${parts.length + index}`, first.loc),
    );
  let tagged = whole.length - rest.length;
  reply.parts = parts.flatMap((part) => {
    if (!isText(part) || tagged <= 0) return part;
    const { content = "" } = part;
    part.content = content.slice(tagged);
    tagged -= content.length;
    return [...(part === first ? added : []), ...(part.content || part.signature ? [part] : [])];
  });
  return thoughts.length > 0;
}
