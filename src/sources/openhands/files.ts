import { isObject } from "../../base/json.js";
import type { InputFile } from "../../input/file.js";
import { layoutOf } from "../../input/records.js";

const EVENT_NAME = /^(?:(\d+)|event-(\d+)-[\w-]+)\.json(?:\.gz|\.zstd?)?$/i;

export function eventNumber({ baseName }: InputFile): number {
  const [, v0, v1] = EVENT_NAME.exec(baseName) ?? [];
  return Number(v0 ?? v1);
}

/** Exports may be numbered too, but they hold many events. */
export function isEventFile(file: InputFile): boolean {
  if (Number.isNaN(eventNumber(file))) return false;
  const layout = layoutOf(file);
  return layout.kind === "document" && isObject(layout.value);
}

export function eventsBeside(event: InputFile): InputFile[] {
  return event
    .filesIn(".")
    .filter((file) => !Number.isNaN(eventNumber(file)))
    .sort((a, b) => eventNumber(a) - eventNumber(b));
}

const isInStore = (event: InputFile): boolean => event.folders[0] === "events";

/** A stored conversation is named by its folder, and an export by its file. */
export function conversationIdOf(file: InputFile): string | undefined {
  return isEventFile(file) && isInStore(file) ? file.folders[1] : file.stem;
}

export function isSubagentEvent(event: InputFile): boolean {
  return isEventFile(event) && isInStore(event) && event.folders[2] === "subagents";
}

export function stateFileOf(event: InputFile): InputFile | undefined {
  return isInStore(event) ? event.neighbour("../base_state.json") : undefined;
}

/** One event file of each direct subagent. */
export function subagentsOf(event: InputFile): InputFile[] {
  const files = isInStore(event) ? event.filesIn("../subagents", 2) : [];
  const events = files.filter((file) => isInStore(file) && !Number.isNaN(eventNumber(file)));
  return [...new Map(events.map((file) => [file.folders[1], file])).values()];
}

function filesAround(event: InputFile): InputFile[] {
  const state = stateFileOf(event);
  // The cache holds pages of the same events, which would otherwise pass for exports.
  const cache = isInStore(event) ? event.filesIn("../event_cache") : [];
  return [...eventsBeside(event), ...(state ? [state] : []), ...cache, ...subagentsOf(event).flatMap(filesAround)];
}

export function sideFiles(file: InputFile): InputFile[] {
  return isEventFile(file) ? filesAround(file) : [];
}
