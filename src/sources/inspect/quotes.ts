// A sample's messages, wherever they are quoted: in a request, in the pool that requests point into, or at the end.
import { createHash } from "node:crypto";
import { getOrCreate, mapValues } from "../../base/collections.js";
import {
  asArray,
  asName,
  asObject,
  asObjects,
  asString,
  canonicalJson,
  isObject,
  type JsonObject,
  lookUp,
} from "../../base/json.js";
import { stringifyJson } from "../../base/long-integers.js";
import { MALFORMED } from "../../builder/fate.js";
import type { Block } from "../../builder/parts.js";
import type { SessionBuilder } from "../../builder/session.js";
import { type Loc, within } from "../../model/values.js";
import { callIdsOf, failureOf, partsOf, textIn } from "./blocks.js";
import { MESSAGE_KEYS } from "./keys.js";

export interface Quote {
  /** With its attachments in place. */
  readonly message: JsonObject;
  readonly role: unknown;
  readonly parts: readonly Block[];
  readonly text: string;
  /** A digest of what it says. Reasoning is left out, since Inspect may strip it from earlier replies. */
  readonly gist: string;
  /** The gist with the ids of its calls. Equal for each quotation of an unchanged message. */
  readonly key: string;
  /** What stays of a result, or of a reply with calls, when its text is edited. Any other message has its `key`. */
  readonly slot: string;
  /** Where it is first quoted. */
  readonly loc: Loc;
}

const REFERENCE = /^(?:attachment|tc):\/\/(\w{1,64})$/;
const HASH = /^[\da-f]{32}$/;

const digestOf = (value: unknown): string => createHash("sha1").update(canonicalJson(value)).digest("base64");

export const isSummary = ({ metadata }: JsonObject): boolean => Boolean(asObject(metadata).summary);

/** In the assistant's role, and no example from the dataset. */
export const isReply = ({ role, message }: Quote): boolean => role === "assistant" && message.source !== "input";

function quoteOf(message: JsonObject, loc: Loc): Quote {
  const { role } = message;
  const parts = partsOf(message);
  const text = failureOf(message)?.content ?? textIn(parts);
  const calls = asObjects(message.tool_calls).map(({ function: name, arguments: args }) => [name, args]);
  const media = parts.filter((part) => part?.partType === "image" || part?.partType === "file");
  const ids = role === "tool" ? [asName(message.tool_call_id) ?? ""] : callIdsOf(message);
  // A bridged agent may trim a reply, or join its blocks.
  const gist = digestOf([role, role === "assistant" ? text.replace(/\s+/g, "") : text, calls, media]);
  // Each compaction has a summary of its own, even in the words of the last one.
  const key = `${gist} ${isSummary(message) ? asName(message.id) : ids}`;
  return { message, role, parts, text, gist, key, slot: ids.some(Boolean) ? `${asName(role)} ${ids}` : key, loc };
}

export class Quotes {
  /** The ids of the calls in all messages so far. */
  readonly callIds = new Set<string>();
  readonly #attachments: JsonObject;
  readonly pool: readonly Quote[];
  /** By their JSON. Older logs repeat the whole prompt in each event, and each message is worked out once. */
  readonly #known = new Map<string, Quote>();

  constructor(
    sample: JsonObject,
    readonly session: SessionBuilder,
  ) {
    this.#attachments = asObject(sample.attachments ?? asObject(sample.transcript).content);
    this.pool = sample.message_pool
      ? this.list(sample.message_pool, within(session.loc, "message_pool"))
      : this.list(asObject(sample.events_data).messages, within(session.loc, "events_data", "messages"));
  }

  /** The value with the text of each attachment in place of its reference. */
  resolve(value: unknown, loc: Loc): unknown {
    if (Array.isArray(value)) return value.map((item) => this.resolve(item, loc));
    if (isObject(value)) return mapValues(value, (member) => this.resolve(member, loc));
    const hash = typeof value === "string" ? REFERENCE.exec(value)?.[1] : undefined;
    const attached = asString(lookUp(this.#attachments, hash));
    if (attached !== undefined || !HASH.test(hash ?? "")) return attached ?? value;
    this.session.lose("Part", loc, {
      en: "a text is kept as an attachment, which the sample lacks",
      zh: "有一段文本以附件形式保存，而样本中没有该附件",
    });
    return "";
  }

  one(written: unknown, loc: Loc): Quote {
    const message = asObject(this.resolve(written, loc));
    if (message.content === undefined && !message.tool_calls) this.session.noteUnknown(MALFORMED, loc);
    this.session.checkKeys(message, loc, MESSAGE_KEYS);
    for (const id of callIdsOf(message)) this.callIds.add(id);
    return quoteOf(message, loc);
  }

  list(messages: unknown, loc: Loc): Quote[] {
    if (!Array.isArray(messages ?? [])) this.session.noteUnknown(MALFORMED, loc);
    return asArray(messages).map((message, index) =>
      getOrCreate(this.#known, stringifyJson(message), () => this.one(message, within(loc, index))),
    );
  }
}
