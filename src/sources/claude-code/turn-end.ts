// Whether a transcript stops in the middle of a reply.
import { asObject, type JsonObject } from "../../base/json.js";
import type { Thread } from "../../builder/thread.js";

/** Before 2.1.59, most closing replies were saved before their stop reason was known. */
const LACKS_STOP_REASONS = /^([01]\.|2\.0\.|2\.1\.(\d|[1-4]\d|5[0-8])(?!\d))/;

/** Later releases do so now and then, and only one of these records shows that the turn ended. */
export const followsTurn = ({ subtype, data }: JsonObject): boolean =>
  subtype === "turn_duration" || subtype === "stop_hook_summary" || asObject(data).hookEvent === "Stop";

/** A block is saved as soon as it is whole, so a killed run can end on the text that announced a call. */
export function stopsInReply({ messages }: Thread, version: string | undefined): boolean {
  if (version === undefined || LACKS_STOP_REASONS.test(version)) return false;
  const last = messages.findLast(({ author, abandoned }) => author === "model" && !abandoned);
  return last !== undefined && !last.stopReason && messages.some(({ stopReason }) => stopReason);
}
