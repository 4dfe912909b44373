// Where the agent saw something that the input does not hold. After that, any value may have had a source.
import type { Wording } from "../../../base/languages.js";
import type { Capabilities } from "../../../model/document.js";
import { isPrompt } from "../../../model/messages.js";
import type { Message, Part } from "../../../model/metamodel.js";
import type { Call, ThreadView } from "../../../model/run/thread.js";

interface BlindSpot {
  /** The first message that may depend on the missing content. */
  readonly fromSeq: number;
  readonly cause: Wording;
}

/** Where a source keeps prompts, it keeps the agent program's instructions too. */
const isInstruction = (message: Message, keepsPrompts: boolean): boolean =>
  keepsPrompts ? message.role === "user" || message.role === "system" : isPrompt(message);

const isOpaque = ({ partType, content }: Part): boolean =>
  partType === "image" || (partType === "file" && content === undefined);

function lacksResult({ result, part }: Call, { results, listsSteps }: Capabilities): boolean {
  if (!result) return part.expectsResult !== false;
  const { content, error, httpStatus, isError } = result.part;
  // In a list of steps, a status can be all that a tool returned.
  return !results || (content === undefined && !(listsSteps && (error ?? httpStatus ?? isError) !== undefined));
}

export function firstBlindSpot({ trajectory, capabilities, calls }: ThreadView): BlindSpot | undefined {
  const { messages, compactionRecords } = trajectory;
  const prompt = messages.find((message) => isInstruction(message, capabilities.prompts));
  if (!prompt || prompt.seq > (calls[0]?.message.seq ?? 0))
    return { fromSeq: 0, cause: { en: "the prompt is not recorded", zh: "提示词没有记录" } };
  const unanswered = calls.find((call) => lacksResult(call, capabilities));
  const opaque = messages.find(({ role, parts }) => role !== "assistant" && parts.some(isOpaque));
  // Most logs lack the system prompt, so part of one hides no more.
  const inexact = messages.find(({ role, parts }) => role !== "system" && parts.some((part) => part.inexact));
  // A recorded summary replaces the dropped messages, and counts as a source like any other message.
  const dropped = compactionRecords.find(({ summary }) => summary === undefined);
  return [
    unanswered && {
      fromSeq: unanswered.message.seq + 1,
      cause: { en: "an earlier result is not recorded", zh: "此前有一个结果没有记录" },
    },
    opaque && {
      fromSeq: opaque.seq,
      cause: { en: "an earlier image or file is not recorded as text", zh: "此前有图片或文件没有以文本形式记录" },
    },
    inexact && {
      fromSeq: inexact.seq + (inexact.role === "assistant" ? 0 : 1),
      cause: { en: "some of what the model was sent is not recorded", zh: "发给模型的部分内容没有记录" },
    },
    dropped && {
      fromSeq: dropped.atSeq,
      cause: {
        en: "the context was shortened and what replaced it is not recorded",
        zh: "上下文被压缩过，替代它的内容没有记录",
      },
    },
  ]
    .filter((spot) => spot !== undefined)
    .sort((a, b) => a.fromSeq - b.fromSeq)[0];
}
