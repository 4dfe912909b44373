// A reply's reasoning, under any of the names that providers and gateways give it.
import { asArray, asContent, asName, asObject, asString, isObject, type JsonObject } from "../../base/json.js";
import { type Block, type PartDraft, reasoning } from "../../builder/parts.js";
import { textsIn } from "./content.js";
import { isFilled } from "./filled.js";

/** Lists of blocks come first, since they have the signatures. */
export const REASONING_KEYS = [
  "thinking_blocks",
  "reasoning_details",
  "reasoning_items",
  "reasoning_content",
  "reasoningContent",
  "reasoning",
  "reasoning_text",
  "thinking",
  "thinking_content",
  "think",
  "thought",
  "thoughts",
];

/** LiteLLM and LangChain keep a provider's own fields in these. */
export const PROVIDER_FIELDS = ["provider_specific_fields", "additional_kwargs"];

/** Where a block of reasoning has its text, as a string or a list of parts. A summary counts only without the whole. */
export const THOUGHT_KEYS = ["thinking", "think", "thought", "reasoning", "text", "content", "summary"];
export const SIGNATURE_KEYS = ["signature", "encrypted_content", "encrypted", "data"];

/** One block of reasoning, in any provider's spelling. */
export function reasoningBlock(block: JsonObject): PartDraft | undefined {
  const texts = THOUGHT_KEYS.map((key) => asString(block[key]) ?? textsIn(block[key]).join("\n\n"));
  return reasoning(texts.find(Boolean), SIGNATURE_KEYS.map((key) => block[key]).find(asName));
}

function blockOf(item: unknown): PartDraft | undefined {
  if (!isObject(item)) return reasoning(item);
  // A data set's own structure is kept as its JSON text.
  const isOwn = item.type === undefined && Object.values(item).some(isFilled);
  return reasoningBlock(item) ?? (isOwn ? reasoning(asContent(item)) : undefined);
}

/** The blocks of one field. OpenRouter streams a block in pieces with one `index`, and its signature comes last. */
function blocksOf(field: unknown): PartDraft[] {
  const blocks: PartDraft[] = [];
  let previous: JsonObject = {};
  for (const item of Array.isArray(field) ? asArray(field) : [field]) {
    const block = blockOf(item);
    if (!block) continue;
    const [open, piece] = [blocks.at(-1), asObject(item)];
    const goesOn = piece.index !== undefined && piece.index === previous.index && piece.type === previous.type;
    if (open && open.signature === undefined && (goesOn || !block.content)) {
      open.content = `${open.content}${block.content}`;
      open.signature = block.signature;
    } else blocks.push(block);
    previous = piece;
  }
  return blocks;
}

/** Fields join the same blocks with different white space. */
const lettersOf = (blocks: readonly PartDraft[]): string =>
  blocks.map(({ content = "" }) => content.replace(/\s+/g, "")).join("");

const holds = (whole: string, part: string): boolean => whole.startsWith(part) || whole.endsWith(part);

/** `fuller`, with the signatures that only `restated` has. */
function signedBy(fuller: readonly PartDraft[], restated: readonly PartDraft[]): PartDraft[] {
  const known = new Set(fuller.map(({ signature }) => signature));
  const signatures = restated.flatMap(({ signature }) => (known.has(signature) ? [] : { signature }));
  return blocksOf([...fuller.map(({ content, signature }) => ({ content, signature })), ...signatures]);
}

function merged(held: PartDraft[], next: PartDraft[]): PartDraft[] {
  if (held.length === 0) return next;
  const [old, added] = [lettersOf(held), lettersOf(next)];
  if (holds(old, added)) return signedBy(held, next);
  return holds(added, old) ? signedBy(next, held) : [...held, ...next];
}

const isReasoning = (block: Block): block is PartDraft => block?.partType === "reasoning";

/** The reasoning in a message's fields, and then its `content`. What several of them restate is given once. */
export function withReasoning(message: JsonObject, content: readonly Block[] = []): readonly Block[] {
  const fields = [message, ...PROVIDER_FIELDS.map((key) => asObject(message[key]))]
    .flatMap((holder) => REASONING_KEYS.flatMap((key) => (holder[key] ? [blocksOf(holder[key])] : [])))
    .filter((blocks) => blocks.length > 0);
  if (fields.length === 0) return content;
  return [...fields.reduce(merged, content.filter(isReasoning)), ...content.filter((block) => !isReasoning(block))];
}
