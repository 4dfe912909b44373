// Joins a model call's items into one reply, and counts each call's tokens once.
import { asCount, asObject, isObject, type JsonObject } from "../../base/json.js";
import { type Fate, MALFORMED, MAPPED, noise, REPEATED } from "../../builder/fate.js";
import type { Block } from "../../builder/parts.js";
import type { At, Thread } from "../../builder/thread.js";
import type { Message } from "../../model/metamodel.js";
import { knownUsage } from "../../model/usage.js";
import type { Usage } from "../../model/values.js";
import { countsKey } from "../shared/usage.js";

/** The cache is inside the input count, and reasoning inside the output count. */
export function codexUsage(value: unknown): Usage | undefined {
  const usage = asObject(value);
  return knownUsage({
    inputTokens: asCount(usage.input_tokens),
    outputTokens: asCount(usage.output_tokens),
    cacheReadTokens: asCount(usage.cached_input_tokens),
    cacheWriteTokens: asCount(usage.cache_write_input_tokens),
    reasoningTokens: asCount(usage.reasoning_output_tokens),
  });
}

export class Replies {
  model?: string;
  effort?: string;
  /** The model call under way writes a compaction's summary. */
  summarising = false;

  readonly #thread: Thread;
  readonly #responses = new Set<unknown>();
  #open: Message | undefined;
  #total: string | undefined;

  constructor(thread: Thread) {
    this.#thread = thread;
  }

  add(at: At, parts: readonly Block[]): Message {
    this.summarising = false;
    if (this.#open && this.#open === this.#thread.messages.at(-1)) this.#thread.append(this.#open, at, parts);
    else this.#open = this.#thread.reply(at, { parts, model: this.model, effort: this.effort });
    return this.#open;
  }

  close(): void {
    this.#open = undefined;
  }

  usageRecord(at: At, { response_id: id, usage, model }: JsonObject): Fate {
    const known = codexUsage(usage);
    if (!known) return MALFORMED;
    if (id && this.#responses.has(id) && !this.#open && !this.summarising) return REPEATED;
    this.#responses.add(id);
    return this.#assignUsage(at, known, typeof model === "string" ? model : this.model);
  }

  tokenCount(at: At, { info }: JsonObject): Fate {
    if (!isObject(info)) return noise("token_count");
    const usage = codexUsage(info.last_token_usage);
    if (!usage) return MALFORMED;
    const running = codexUsage(info.total_token_usage);
    const total = countsKey(running);
    // A file's first count can restate the total of the thread that it continues.
    const carried = this.#total === undefined && !this.#open && running?.inputTokens !== usage.inputTokens;
    const moved = total !== this.#total && !carried;
    this.#total = total;
    if (!moved || this.#responses.size > 0) return REPEATED;
    // After a compaction, a count with no input or output only estimates the size of the context.
    return usage.inputTokens || usage.outputTokens ? this.#assignUsage(at, usage, this.model) : noise("token_count");
  }

  #assignUsage(at: At, usage: Usage, model: string | undefined): Fate {
    if (this.#open && !this.summarising) Object.assign(this.#open, { usage, model });
    else this.#thread.sideCall(at, this.summarising ? "compaction" : "other", usage, model);
    this.summarising = false;
    this.close();
    return MAPPED;
  }
}
