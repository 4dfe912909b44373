// The fields of a row that may hold conversation beside its list of messages. All others are a data set's own.
import { asObjects, type JsonObject } from "../../base/json.js";
import { type KnownKeys, messageKeys } from "../../builder/known-keys.js";
import type { Message } from "../../model/metamodel.js";

const SYSTEM_PROMPT = /^system_?(prompt|message|instructions?)$/i;

/** The key of a row's system prompt. Under any name but `system`, it may only restate one of the messages. */
export function systemKey(row: JsonObject, messages: unknown): string {
  const key = row.system ? undefined : Object.keys(row).find((name) => SYSTEM_PROMPT.test(name) && row[name]);
  const isSystem = ({ role, from = role }: JsonObject): boolean => from === "system" || from === "developer";
  return key === undefined || asObjects(messages).some(isSystem) ? "system" : key;
}

const ANY_TEXT = messageKeys({});

function holdsReply(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  const { role, from, type } = value as JsonObject;
  return role === "assistant" || from === "gpt" || type === "function_call" || Object.values(value).some(holdsReply);
}

/** Finds an unread field that is named like the system prompt or the last reply, where `messages` lack that. */
export function unreadFields(messages: readonly Message[]): KnownKeys {
  const lacksSystem = !messages.some(({ role }) => role === "system");
  const lacksAnswer = messages.at(-1)?.role !== "assistant";
  return (fields) =>
    Object.keys(fields).find(
      (key) =>
        (lacksSystem && /^(system|instructions)/i.test(key) && ANY_TEXT({ [key]: fields[key] })) ||
        (lacksAnswer && /^(output|choices|response|completion|chosen)/i.test(key) && holdsReply(fields[key])),
    );
}
