// To change an earlier message, OpenClaw branches before it and appends the rest of the branch again under new ids.
import { asName, asObject, type JsonObject, toJson } from "../../base/json.js";

/** A message keeps its own time when it is appended again, whatever happens to its content. */
function messageKey({ role, timestamp, toolCallId, responseId }: JsonObject): string | undefined {
  return typeof timestamp === "number" ? `${asName(role)} ${timestamp} ${asName(toolCallId ?? responseId)}` : undefined;
}

export class Rewrites {
  readonly #ids = new Map<string, string>();
  #isRewriting = false;

  /** The id of the entry that this one is a copy of. `parentId` must be that of an original. */
  originalOf(entry: JsonObject, id: string, parentId: string | undefined): string | undefined {
    const { type, message, customType, summary, content } = entry;
    const own = type === "message" ? messageKey(asObject(message)) : toJson([type, customType, summary ?? content]);
    const key = `${parentId} ${own}`;
    // Other entries get a new time, and a rewrite always starts at a message.
    const original = type === "message" || this.#isRewriting ? this.#ids.get(key) : undefined;
    this.#isRewriting = original !== undefined;
    if (original === undefined && own !== undefined && type !== "leaf") this.#ids.set(key, id);
    return original;
  }
}
