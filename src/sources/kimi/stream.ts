// The output of `kimi -p --output-format stream-json`. A run names its session only in its last line.
import { asName, asObject, type JsonObject } from "../../base/json.js";
import { type Fate, MAPPED, noiseAmong } from "../../builder/fate.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { Thread } from "../../builder/thread.js";
import type { InputFile } from "../../input/file.js";
import type { InputRecord } from "../../input/json-lines.js";
import { firstLineOf, recordsOf } from "../../input/records.js";
import type { Loc } from "../../model/values.js";
import type { ReadContext } from "../contract.js";
import { MESSAGE_LINE } from "./keys.js";
import { addMessage } from "./messages.js";

const otherFate = noiseAmong(["turn.step.retrying"]);

function* runsOf(file: InputFile): Generator<{ id?: string; records: InputRecord[] }> {
  let records: InputRecord[] = [];
  let id: string | undefined;
  for (const record of recordsOf(file)) {
    const { role, type, session_id } = asObject(record.value);
    if (records.length > 0 && (type === "system.version" || (id !== undefined && role === "assistant"))) {
      yield { id, records };
      records = [];
      id = undefined;
    }
    records.push(record);
    if (type === "session.resume_hint") id = asName(session_id);
  }
  yield { id, records };
}

/** A result lacks the status and the note that it was sent with. */
function readMessage(main: Thread, loc: Loc, record: JsonObject): Fate {
  const fate = addMessage(main, { loc }, record);
  const result = record.role === "tool" ? main.messages.at(-1)?.parts[0] : undefined;
  if (result) result.inexact = true;
  return fate;
}

export function* readStream(file: InputFile, context: ReadContext): Generator<SessionBuilder> {
  let open: SessionBuilder | undefined;
  for (const { id, records } of runsOf(file)) {
    if (open && (id === undefined || id !== open.id)) {
      yield open;
      open = undefined;
    }
    const session = open ?? context.session(records[0]?.loc ?? firstLineOf(file));
    open = session;
    session.id = id;
    session.read(
      records,
      (record, loc) => {
        if (record.role !== "meta") return readMessage(session.main, loc, record);
        if (record.type === "system.version") session.producerVersion = asName(record.version);
        else if (record.type !== "session.resume_hint") return otherFate(record.type);
        session.main.awaitsEnd = record.type === "system.version";
        return MAPPED;
      },
      MESSAGE_LINE,
    );
  }
  if (open) yield open;
}
