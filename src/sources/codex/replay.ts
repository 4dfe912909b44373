// Finds where a fork's copy of its origin ends. The copies bear new timestamps.

import { getOrCreate } from "../../base/collections.js";
import { asCount, asName, asObject, type JsonObject } from "../../base/json.js";
import type { InputFile } from "../../input/file.js";
import { recordsOf } from "../../input/records.js";
import { messageText } from "../shared/content.js";
import { kindOfUserItem } from "./authors.js";

interface Origin {
  readonly turns: Set<string>;
  readonly prompts: string[];
}

const UUID_V7 = /^[0-9a-f]{8}-[0-9a-f]{4}-7/;
const scanned = new WeakMap<InputFile, Origin>();

const promptIn = (payload: JsonObject): string | undefined =>
  payload.role === "user" && kindOfUserItem(payload) === "prompt" ? messageText(payload) : undefined;

const turnOpenedBy = (type: unknown, payload: JsonObject): string | undefined =>
  type === "turn_context" || payload.type === "task_started" || payload.type === "turn_started"
    ? asName(payload.turn_id)
    : undefined;

function scan(file: InputFile): Origin {
  const origin: Origin = { turns: new Set(), prompts: [] };
  for (const { value } of recordsOf(file)) {
    const payload = asObject(asObject(value).payload);
    const turn = turnOpenedBy(asObject(value).type, payload);
    const prompt = promptIn(payload);
    if (turn !== undefined) origin.turns.add(turn);
    if (prompt !== undefined) origin.prompts.push(prompt);
  }

  return origin;
}

export class Replay {
  /** The file holds a copy, and nothing shows where that ends. All of it then counts as the thread's own. */
  unbounded = false;
  /** The header names it, or else the first header that was copied. */
  forkedFrom: string | undefined;

  readonly #id: string;
  readonly #firstOwnOrdinal: number | undefined;
  readonly #originFile: InputFile | undefined;
  #state: "opened" | "possible" | "copying" | "over" = "opened";
  #hasTurnIds = false;
  #prompts = 0;

  constructor(meta: JsonObject, origin: InputFile | undefined) {
    this.#id = asName(meta.id) ?? "";
    this.#firstOwnOrdinal = asCount(meta.subagent_history_start_ordinal);
    this.forkedFrom = asName(meta.forked_from_id);
    this.#originFile = origin;
    // Such a fork points at its history, and copies none.
    if (meta.history_base) this.#state = "over";
  }

  /** Whether a header with this id, if it came next, would be part of the copy. */
  mayCopyHeader(id: unknown): boolean {
    return this.#state === "possible" ? id === this.forkedFrom : this.#state !== "over";
  }

  /** Takes each record after the header, in order. */
  isCopy({ type, ordinal }: JsonObject, payload: JsonObject): boolean {
    if (this.#firstOwnOrdinal !== undefined && typeof ordinal === "number") {
      this.#state = ordinal < this.#firstOwnOrdinal ? "copying" : "over";
      return this.#state === "copying";
    }
    if (this.#state === "over") return false;
    if (type === "session_meta" && payload.id !== this.#id) {
      this.#state = "copying";
      this.forkedFrom ??= asName(payload.id);
    } else if (this.#state === "opened") this.#state = "possible";
    const turn = turnOpenedBy(type, payload);
    this.#hasTurnIds ||= turn !== undefined;
    const prompt = this.#hasTurnIds ? undefined : promptIn(payload);
    if (turn !== undefined) this.#state = this.#isCopiedTurn(turn) ? "copying" : "over";
    else if (prompt !== undefined) this.#state = this.#isCopiedPrompt(prompt) ? "copying" : "over";
    return this.#state === "copying";
  }

  get #origin(): Origin | undefined {
    const file = this.forkedFrom === undefined ? undefined : this.#originFile;
    return file && getOrCreate(scanned, file, () => scan(file));
  }

  #isCopiedTurn(turn: string): boolean {
    if (this.#origin?.turns.has(turn)) return true;
    if (this.#origin || this.#state !== "copying") return false;
    // The origin's header proves a copy. UUIDv7 ids sort by time, so the thread's own turns sort after its id.
    if (UUID_V7.test(turn) && UUID_V7.test(this.#id)) return turn < this.#id;
    this.unbounded = true;
    return false;
  }

  #isCopiedPrompt(prompt: string): boolean {
    if (this.#origin) return this.#origin.prompts[this.#prompts++] === prompt;
    this.unbounded = this.#state === "copying";
    return false;
  }
}
