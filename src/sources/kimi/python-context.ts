// The Python CLI's context file: the messages as they are sent to the model.
import { MALFORMED, MAPPED, noise } from "../../builder/fate.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { InputFile } from "../../input/file.js";
import { firstLineOf, recordsOf } from "../../input/records.js";
import type { ReadContext } from "../contract.js";
import { addMessage } from "./messages.js";

export const CONTEXT_NAME = /^context(_sub)?(_\d+){0,64}$/i;

/** `_usage` gives the size of the context, and no model call's usage. */
export const isBookkeeping = (role: unknown): role is string => role === "_checkpoint" || role === "_usage";

/** A session's id names its folder, or in 2025 its only file. */
export function pythonSessionId({ stem, folders }: InputFile): string | undefined {
  return [stem, folders[0]].find((name) => /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/.test(name ?? ""));
}

export function* readContext(file: InputFile, context: ReadContext): Generator<SessionBuilder> {
  const session = context.session(firstLineOf(file));
  session.id = pythonSessionId(file);
  if (/_sub(_\d+){0,64}$/.test(file.stem) || file.folders[1] === "subagents") session.main.origin = "subagent";
  session.read(recordsOf(file), (record, loc) => {
    if (isBookkeeping(record.role)) return noise(record.role);
    if (record.role !== "_system_prompt") return addMessage(session.main, { loc }, record);
    if (typeof record.content !== "string") return MALFORMED;
    session.main.system({ loc }, record.content);
    return MAPPED;
  });
  yield session;
}
