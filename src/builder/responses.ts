// Joins the fragments of a reply by the id that the provider gave it. A relay may give all its responses one id.
import { stringifyJson } from "../base/long-integers.js";
import type { Message, Part } from "../model/metamodel.js";
import type { Usage } from "../model/values.js";
import { type Block, callsIn } from "./parts.js";

export interface Fragment {
  /** The provider's id of the response. It joins fragments only until a result or a prompt comes between. */
  readonly responseId?: string;
  /** The id of the HTTP request, where the source keeps one. */
  readonly requestId?: string;
  readonly parts?: readonly Block[];
  readonly usage?: Usage;
}

interface Response {
  readonly reply: Message;
  readonly requestId: string | undefined;
  /** How many prompts and results had come when its latest fragment did. */
  readonly prompts: number;
  results: number;
}

/** A snapshot repeats the blocks just before it. Looking no further keeps a reply of many fragments linear. */
const SNAPSHOT_PARTS = 64;

export class Responses {
  prompts = 0;
  results = 0;
  readonly #byId = new Map<string, Response>();

  /** The reply that the fragment goes on with. */
  continued(fragment: Fragment): Message | undefined {
    const response = fragment.responseId === undefined ? undefined : this.#byId.get(fragment.responseId);
    if (response?.prompts !== this.prompts) return undefined;
    if (response.results !== this.results && !isStillStreaming(response, fragment)) return undefined;
    response.results = this.results;
    return response.reply;
  }

  start({ responseId, requestId }: Fragment, reply: Message): void {
    if (responseId !== undefined)
      this.#byId.set(responseId, { reply, requestId, prompts: this.prompts, results: this.results });
  }
}

/** An agent may run a call while the rest of its reply still comes in. A new request would have a larger input. */
function isStillStreaming({ reply, requestId }: Response, fragment: Fragment): boolean {
  const { parts = [], usage } = fragment;
  if (usage?.inputTokens !== reply.usage?.inputTokens) return false;
  if (requestId !== undefined) return requestId === fragment.requestId;
  return Boolean(usage?.inputTokens) && callsIn(parts).length === parts.length;
}

function isSame(part: Part, block: Block): boolean {
  if (block?.partType !== part.partType) return false;
  if (block.partType !== "tool_use")
    return block.content !== undefined && block.content === part.content && block.signature === part.signature;
  return (
    block.callId !== undefined &&
    block.callId === part.callId &&
    block.toolName === part.toolName &&
    stringifyJson(block.arguments) === stringifyJson(part.arguments)
  );
}

/** The blocks that the reply does not hold yet. Some producers write all of a response again as it grows. */
export function newBlocks(reply: Message, blocks: readonly Block[]): Block[] {
  const held = reply.parts.slice(-SNAPSHOT_PARTS);
  return blocks.filter((block) => !held.some((part) => isSame(part, block)));
}
