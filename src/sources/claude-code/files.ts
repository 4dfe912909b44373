// Where a session's files are, and how their first records link them.
import { asName, asObject } from "../../base/json.js";
import type { InputFile } from "../../input/file.js";
import type { Head } from "../../input/head.js";
import type { Kinship } from "../contract.js";
import { joinedIds, UUID } from "../shared/session-ids.js";

export function metaFileOf(transcript: InputFile): InputFile | undefined {
  return transcript.neighbour(`${transcript.stem}.meta.json`);
}

export const SIDE_CALLS = "calls.jsonl.record";

/** Only a subagent has a `.meta.json`, and it is never named by a bare session id. */
export function sideFiles(transcript: InputFile): InputFile[] {
  const { stem } = transcript;
  const meta = UUID.test(stem) ? undefined : metaFileOf(transcript);
  return [meta, transcript.neighbour(`${stem}/subagents/model-calls/${SIDE_CALLS}`)].filter(
    (file) => file !== undefined,
  );
}

/** Since 2.1 subagents lie in the session's folder, and in late 2.0 beside its file. */
export function nearby(transcript: InputFile): InputFile[] {
  const folders = new Set([transcript.stem, ...joinedIds(transcript)]);
  const inFolders = [...folders].flatMap((folder) => transcript.filesIn(`${folder}/subagents`, 2));
  return [...inFolders, ...transcript.filesIn(".")].filter(({ baseName }) => /^agent-.*\.jsonl/i.test(baseName));
}

export function kinship({ file, records }: Head): Kinship {
  const chained = records.filter((record) => record.uuid !== undefined);
  const [first = {}] = chained;
  const sessionId = asName(chained.at(-1)?.sessionId);
  if (first.isSidechain === true && first.agentId !== undefined)
    return { id: asName(first.agentId), parent: sessionId };
  return {
    // The head of a resumed session can hold only copies, under the id of the session that they came from.
    id: UUID.test(file.stem) ? file.stem : sessionId,
    origin: asName(asObject(first.forkedFrom).sessionId),
    lineage: asName(first.uuid),
    // A fork's copies keep their times, but the records that it writes before them are its own.
    openedAt: asName(records.find((record) => record.timestamp !== undefined)?.timestamp),
  };
}
