// What tells the programs that share pi's format apart.
import { asObject, asString, type JsonObject } from "../../base/json.js";
import { isHeader } from "./header.js";

export function isEntry({ type, timestamp, message, parentId }: JsonObject): boolean {
  if (typeof timestamp !== "string") return false;
  if (type === "model_change" || type === "thinking_level_change") return parentId !== undefined;
  return type === "message" && isMessage(message, parentId !== undefined);
}

export function isMessage(value: unknown, chained = false): boolean {
  const { role, timestamp } = asObject(value);
  return typeof role === "string" && (chained || typeof timestamp === "number");
}

export function isFromOpenClaw(record: JsonObject): boolean {
  if (isHeader(record)) return record.version === 4;
  const message = asObject(record.message);
  const customType = asString(record.customType ?? message.customType) ?? "";
  return (
    customType === "model-snapshot" ||
    customType.startsWith("openclaw") ||
    (record.__openclaw ?? message.__openclaw) !== undefined ||
    message.provider === "openclaw" ||
    message.toolName === "sessions_spawn" ||
    ((record.type === "leaf" || record.type === "reset") && record.parentId !== undefined)
  );
}
