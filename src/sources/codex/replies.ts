// Joins a model call's items into one reply, and counts each call's tokens once.
import { isObject, type JsonObject } from "../../base/json.js";
import { type Fate, MALFORMED, MAPPED, noise, REPEATED } from "../../builder/fate.js";
import type { Block } from "../../builder/parts.js";
import type { At, Thread } from "../../builder/thread.js";
import type { Message } from "../../model/metamodel.js";
import { addUsage, knownUsage, unlessZero, usageBeyond } from "../../model/usage.js";
import type { Usage } from "../../model/values.js";
import { billed, countsKey, readUsage } from "../shared/usage.js";

export const codexUsage = (value: unknown): Usage | undefined => knownUsage(readUsage(value));

export class Replies {
  model?: string;
  effort?: string;
  /** The `service_tier` of the thread's settings. */
  tier?: unknown;
  /** The paid searches of the model call under way. */
  searches = 0;
  /** The model call under way writes a compaction's summary. */
  summarising = false;

  readonly #thread: Thread;
  readonly #responses = new Set<unknown>();
  #open: Message | undefined;
  #total: string | undefined;
  /** The thread's running total at the latest call, and how far it has moved in this session's own calls. */
  #running: Usage | undefined;
  #moved: Usage | undefined;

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

  usageRecord(at: At, { response_id: id, usage, model, thread_token_usage: running }: JsonObject): Fate {
    const known = codexUsage(usage);
    if (!known) return MALFORMED;
    if (id && this.#responses.has(id) && !this.#open && !this.summarising) return REPEATED;
    this.#responses.add(id);
    this.#advance(at, known, codexUsage(running));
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
    if (!unlessZero(usage)) return noise("token_count");
    this.#advance(at, usage, running);
    return this.#assignUsage(at, usage, this.model);
  }

  /** A total starts from that of the thread's origin, and some releases start it anew at a resume. */
  #advance(at: At, last: Usage, running: Usage | undefined): void {
    const before = this.#running;
    this.#running = running;
    if (at.inherited) return;
    const goesOn =
      before && running && (running.inputTokens ?? 0) >= (before.inputTokens ?? 0) + (last.inputTokens ?? 0);
    this.#moved = addUsage(this.#moved, goesOn ? usageBeyond(running, before) : last);
    const inheritedInput = Math.max((running?.inputTokens ?? 0) - (this.#moved?.inputTokens ?? 0), 0);
    this.#thread.statement = { loc: at.loc, totals: [{ usage: this.#moved }], inheritedInput };
  }

  #assignUsage(at: At, counts: Usage, model: string | undefined): Fate {
    const usage = billed({ ...counts, webSearches: this.searches || undefined }, undefined, this.tier);
    if (this.#open && !this.summarising) Object.assign(this.#open, { usage, model });
    else this.#thread.sideCall(at, this.summarising ? "compaction" : "other", usage, model);
    this.searches = 0;
    this.summarising = false;
    this.close();
    return MAPPED;
  }
}
