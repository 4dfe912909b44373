import type { Wording } from "../../../base/languages.js";
import type { Message } from "../../../model/metamodel.js";
import type { ThreadView } from "../../../model/run/thread.js";
import { at, defineCheck } from "../check.js";
import { count } from "../options.js";

interface Sequence {
  readonly first: Message;
  length: number;
}

/** A fork may copy its parent's replies without their calls. */
function mayBeAnswered({ inherited, parts }: Message): boolean {
  return inherited === true || parts.some(({ partType }) => partType === "tool_use");
}

function sequencesIn({ messages, replies }: ThreadView, keepsPrompts: boolean): Sequence[] {
  const realReplies = new Set(replies);
  const sequences: Sequence[] = [];
  let open: Sequence | undefined;
  for (const message of messages) {
    const { author, speaker } = message;
    if (author === "human" || realReplies.has(message)) {
      // To an agent, another's reply is input.
      if (open?.first.author !== author || open.first.speaker !== speaker) {
        open = { first: message, length: 0 };
        sequences.push(open);
      }
      open.length++;
      // A result or a prompt came next, even where the source does not record it.
      if (author === "model" && (!keepsPrompts || mayBeAnswered(message))) open = undefined;
    } else if (author !== "model" && open?.first.author === "model") open = undefined;
  }
  return sequences;
}

function describe({ first, length }: Sequence): Wording {
  return first.author === "human"
    ? { en: `${length} human messages follow each other unanswered.`, zh: `连续 ${length} 条用户消息没有得到回复。` }
    : {
        en: `${length} replies follow each other with nothing between.`,
        zh: `连续 ${length} 条模型回复之间没有任何输入。`,
      };
}

export const consecutiveRoles = defineCheck({
  id: "consecutive-roles",
  group: "structure",
  severity: "warning",
  title: { en: "Consecutive roles", zh: "同角色连续消息" },
  fault: { en: "Too many messages of one role in a row", zh: "同角色连续消息过多" },
  about: {
    en: "Too many human messages follow each other unanswered, or too many replies with nothing between. Injected text, tool results and the fragments of one reply do not count.",
    zh: "连续多条用户消息没有得到回复，或连续多条模型回复之间没有任何输入。注入的文本、工具结果和同一条回复的分片不计入。",
  },
  options: { maxConsecutive: count({ en: "Most messages in a row", zh: "最多连续条数" }, 5, 3, 2) },
  judge({ threads, model }, { maxConsecutive }) {
    const sequences = threads.flatMap((thread) => sequencesIn(thread, model.capabilities.prompts));
    return {
      metrics: {
        measured: sequences.reduce((longest, { length }) => Math.max(longest, length), 0),
        max: maxConsecutive,
        unit: "messages",
      },
      findings: sequences
        .filter(({ length }) => length > maxConsecutive)
        .map((sequence) => ({ message: describe(sequence), ...at(sequence.first) })),
    };
  },
});
