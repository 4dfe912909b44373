// Where the files of a Kimi Code session lie, and what ties them together.

import { asName, asObject, type JsonObject } from "../../base/json.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { InputFile } from "../../input/file.js";
import type { Head } from "../../input/head.js";
import type { Kinship } from "../contract.js";
import { sideDocument } from "../shared/side-document.js";

/** The agent whose log this is, if it lies at `agents/<agent>/wire.jsonl`. */
export function agentIdOf({ folders, stem }: InputFile): string | undefined {
  return folders[1] === "agents" && stem.toLowerCase() === "wire" ? folders[0] : undefined;
}

/** A header has no id, so each one opens a log of its own. */
export const headerIn = (record: JsonObject): unknown => (record.type === "metadata" ? record : undefined);

function sessionFile(wire: InputFile, name: string): InputFile | undefined {
  return agentIdOf(wire) === undefined ? undefined : wire.neighbour(`../../${name}`);
}

/** The fields of a file in the session's folder. */
export function fieldsOf(wire: InputFile, name: "state.json" | "manifest.json", session?: SessionBuilder): JsonObject {
  return asObject(sideDocument(sessionFile(wire, name), session));
}

export function sessionIdOf(wire: InputFile): string | undefined {
  if (agentIdOf(wire) === undefined) return undefined;
  return asName(fieldsOf(wire, "state.json").id ?? fieldsOf(wire, "manifest.json").sessionId) ?? wire.folders[2];
}

export function sideFiles(wire: InputFile): InputFile[] {
  return agentIdOf(wire) === "main"
    ? ["state.json", "manifest.json"].flatMap((name) => sessionFile(wire, name) ?? [])
    : [];
}

export function nearby(wire: InputFile): InputFile[] {
  return agentIdOf(wire) === "main" ? wire.filesIn("..", 1).filter((file) => agentIdOf(file) !== undefined) : [];
}

export function kinship({ file }: Head): Kinship {
  const id = sessionIdOf(file);
  return agentIdOf(file) === "main" ? { id, origin: asName(fieldsOf(file, "state.json").forkedFrom) } : { parent: id };
}
