// The output of `run --format json`: a line for each finished part, and none for prompts or messages.
import { getOrCreate } from "../../base/collections.js";
import { asName, asObject, isObject, type JsonObject } from "../../base/json.js";
import { stringifyJson } from "../../base/long-integers.js";
import { leadingFates, MALFORMED, REPEATED, unknown } from "../../builder/fate.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { InputFile } from "../../input/file.js";
import type { InputRecord } from "../../input/json-lines.js";
import { firstLineOf, recordsOf } from "../../input/records.js";
import type { Loc } from "../../model/values.js";
import type { ReadContext } from "../contract.js";
import { readSession } from "./session.js";
import type { RawMessage } from "./stored.js";

const PART_EVENTS = new Set<unknown>(["step_start", "text", "reasoning", "tool_use", "step_finish"]);

export const isPartEvent = ({ type, part }: JsonObject): boolean => PART_EVENTS.has(type) && isObject(part);

interface Draft {
  readonly event: JsonObject;
  readonly loc: Loc;
  readonly parts: Map<unknown, InputRecord>;
}

function toEntry({ event, loc, parts }: Draft): RawMessage {
  const time = { created: event.timestamp };
  if (event.type === "error") return { value: { role: "assistant", time, error: event.error }, loc, parts: [] };
  const role = asObject(event.part).synthetic === true ? "user" : "assistant";
  return { value: { role, time }, loc, parts: [...parts.values()], implied: true };
}

function entriesOf(records: readonly InputRecord[], session: SessionBuilder): RawMessage[] {
  const drafts = new Map<unknown, Draft>();
  for (const { leadingLines, ...record } of records) {
    const { loc } = record;
    for (const fate of leadingFates({ leadingLines })) session.account(loc, fate);
    const event = asObject(record.value);
    const part = asObject(event.part);
    if (event.type === "error" && event.error) {
      const key = stringifyJson(event);
      if (drafts.has(key)) session.account(loc, REPEATED);
      else drafts.set(key, { event, loc, parts: new Map() });
    } else if (isPartEvent(event) && asName(part.messageID)) {
      const { parts } = getOrCreate(drafts, part.messageID, () => ({ event, loc, parts: new Map() }));
      const key = asName(part.partID ?? part.id) ?? record;
      const earlier = parts.get(key);
      if (earlier) session.account(earlier.loc, REPEATED);
      parts.set(key, { value: part, loc });
    } else session.read([record], ({ type }) => (PART_EVENTS.has(type) ? MALFORMED : unknown(type)));
  }
  return Array.from(drafts.values(), toEntry);
}

export function* readStream(file: InputFile, context: ReadContext): Generator<SessionBuilder, void> {
  // Runs may be appended to one file. A line that names no session goes with the one before it, or else the first.
  const runs = new Map<string | undefined, InputRecord[]>();
  let current: InputRecord[] = [];
  for (const record of recordsOf(file)) {
    const id = asName(asObject(record.value).sessionID);
    if (id !== undefined) current = getOrCreate(runs, id, () => (runs.size === 0 ? current : []));
    current.push(record);
  }
  if (runs.size === 0) runs.set(undefined, current);
  for (const [id, records] of runs) {
    const loc = records[0]?.loc ?? firstLineOf(file);
    const entries = (session: SessionBuilder): RawMessage[] => entriesOf(records, session);
    yield readSession({ id, loc, info: {}, entries, children: () => [] }, context, {
      dialect: {},
      withoutSubagents: true,
    });
  }
}
