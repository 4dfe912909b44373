// On a resume, some releases write the history into the file again as a new chain, under new uuids. Only the ids of
// the replies tell that from a rewind to the first prompt.
import { asName, asObject, type JsonObject } from "../../base/json.js";
import { stringifyJson } from "../../base/long-integers.js";
import type { InputRecord } from "../../input/json-lines.js";
import { contentBlocks } from "../shared/anthropic.js";
import { isRoot } from "./chain.js";

/** Equal in a record and its copy. `replyId` is that of the latest reply, since people do send a prompt twice. */
function fingerprint({ type, subtype, message, attachment, content }: JsonObject, replyId: unknown): string {
  const blocks = contentBlocks(asObject(message).content);
  const said = blocks.map((block) => block.text ?? block.thinking ?? block.id ?? block.tool_use_id);
  return stringifyJson([replyId, type, subtype, said, attachment, content]);
}

/** For the uuid of each copy, that of its original. */
export function rewrittenAmong(records: Iterable<InputRecord>): Map<string, string> {
  const copies = new Map<string, string>();
  const originals = new Map<string, string>();
  /** The records of a new chain that may be copies, until it meets a new message. */
  let suspects: { uuid: string; original: string | undefined }[] | undefined;
  let replyId: unknown;
  for (const { value } of records) {
    const record = asObject(value);
    const uuid = asName(record.uuid);
    if (uuid === undefined || record.isSidechain === true) continue;
    if (isRoot(record)) [suspects, replyId] = [[], undefined];
    if (record.type === "assistant") replyId = asObject(record.message).id;
    const key = fingerprint(record, replyId);
    const original = originals.get(key);
    if (original === undefined) originals.set(key, uuid);
    if (original === undefined && record.message !== undefined && record.isMeta !== true) suspects = undefined;
    suspects?.push({ uuid, original });
    if (!suspects || replyId === undefined || original === undefined) continue;
    for (const suspect of suspects.splice(0)) copies.set(suspect.uuid, suspect.original ?? original);
  }
  return copies;
}
