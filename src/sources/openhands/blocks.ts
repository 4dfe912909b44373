// Pieces that both generations write alike.
import { asArray, asNumber, asObject, isObject, type JsonObject } from "../../base/json.js";
import { type Block, image, reasoning } from "../../builder/parts.js";
import { openAiContent, thinkingBlocks } from "../shared/openai.js";
import { responsesReply } from "../shared/responses.js";

export function reasoningOf(message: JsonObject): Block[] {
  const { thinking_blocks, reasoning_content, responses_reasoning_item } = message;
  const blocks = thinkingBlocks(thinking_blocks);
  if (blocks.length > 0) return blocks;
  if (!isObject(responses_reasoning_item)) return [reasoning(reasoning_content ?? message.reasoning)];
  const { summary, content, encrypted_content } = responses_reasoning_item;
  const asParts = (texts: unknown): JsonObject[] => asArray(texts).map((text) => ({ text }));
  return (
    responsesReply({ type: "reasoning", summary: asParts(summary), content: asParts(content), encrypted_content }) ?? []
  );
}

export function contentOf(content: unknown): Block[] {
  return (Array.isArray(content) ? asArray(content) : [content]).flatMap((block) => {
    const { image_urls } = asObject(block);
    return image_urls ? asArray(image_urls).map((uri) => image({ uri })) : openAiContent(block);
  });
}

/** The exit code of a command that is still running. */
export const RUNNING = -1;

export function statedExitCode({ exit_code, metadata }: JsonObject): number | undefined {
  return asNumber(exit_code ?? asObject(metadata).exit_code);
}

export function exitCodeOf(details: JsonObject): number | undefined {
  const code = statedExitCode(details);
  return code === RUNNING ? undefined : code;
}
