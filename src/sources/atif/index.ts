import { asObject, asString, isObject, type JsonObject } from "../../base/json.js";
import { anyRecord, COMPACTS, type Face, RECORDS_ALL, type ReferenceFace, type Source } from "../contract.js";
import { hasV1Label, referencedFiles } from "./v1-files.js";
import { readV1 } from "./v1-run.js";
import { readV2 } from "./v2-run.js";

const grades = { ...COMPACTS, Agent: "ok", Step: "ok", SubagentLink: "ok" } as const;

function opensV2(documentType: string): (record: JsonObject) => boolean {
  return ({ meta }) => {
    const { schema_version, document_type } = asObject(meta);
    return document_type === documentType && (asString(schema_version)?.startsWith("ATIF-v2.") ?? false);
  };
}

const v1: Face = {
  id: "v1",
  title: { en: "a v1 trajectory", zh: "v1 轨迹" },
  indexKeys: ["schema_version"],
  signals: [
    {
      id: "schema-version",
      weight: 3,
      origin: "`schema_version` of `ATIF-v1…`, 1.0 to 1.8",
      test: anyRecord(hasV1Label),
    },
    {
      id: "agent-and-steps",
      weight: 2,
      origin: "`agent` and `steps` beside that label, 1.0 to 1.8",
      test: anyRecord((record) => hasV1Label(record) && isObject(record.agent) && Array.isArray(record.steps)),
    },
  ],
  capabilities: { ...RECORDS_ALL, plainResults: true, textActions: true, signatures: false },
  grades,
  sideFiles: referencedFiles,
  read: readV1,
};

const v2: Face = {
  id: "v2",
  title: { en: "a v2 file of trajectories", zh: "v2 轨迹文件" },
  indexKeys: ["meta", "trajectory_id"],
  signals: [
    {
      id: "meta-row",
      weight: 3,
      origin: "a `meta` row for `trajectories`, 2.0",
      test: anyRecord(opensV2("trajectories")),
    },
    {
      id: "trajectory-row",
      weight: 2,
      origin: "a `trajectory` row with its `trajectory_id`, 2.0",
      test: anyRecord((row) => row.type === "trajectory" && isObject(row.trajectory) && "trajectory_id" in row),
    },
  ],
  capabilities: RECORDS_ALL,
  grades,
  read: readV2,
};

const events: ReferenceFace = {
  id: "v2-events",
  title: { en: "a v2 stream of events, which is not yet folded into steps", zh: "事件流（v2，尚未合并成步骤）" },
  indexKeys: ["meta", "event"],
  signals: [
    { id: "events-meta-row", weight: 3, origin: "a `meta` row for `events`, 2.0", test: anyRecord(opensV2("events")) },
    {
      id: "event-row",
      weight: 2,
      origin: "an `event` row with its `event_id`, 2.0",
      test: anyRecord((row) => row.type === "event" && "event_id" in asObject(row.event)),
    },
  ],
  instead: {
    en: "Bring its consolidated form (`.atif.jsonl`), or the run's `trajectory.json`.",
    zh: "请提供合并后的文件（`.atif.jsonl`），或这次运行的 `trajectory.json`。",
  },
};

export const atif: Source = {
  id: "atif",
  name: "ATIF",
  faces: [v1, v2, events],
  tools: { finishes: ["mark_task_complete", "finish"] },
};
