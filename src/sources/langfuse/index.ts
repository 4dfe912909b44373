import { asObject, asObjects, type JsonObject, lookUp } from "../../base/json.js";
import { anyRecord, RECORDS_ALL, type Source } from "../contract.js";
import { readPieces } from "../shared/spans/pieces.js";
import { entriesOf, LISTS, observationIn } from "./entries.js";
import { KINDS } from "./observation.js";
import { spansOf } from "./trace.js";

/** A signal's test: some observation of a known type passes, wherever the export keeps it. */
function anyObservation(test: (observation: JsonObject) => boolean): ReturnType<typeof anyRecord> {
  const holds = (record: JsonObject): boolean => {
    const observation = observationIn(record);
    if (lookUp(KINDS, observation.type) !== undefined) return test(observation);
    const lists = [...LISTS.map((key) => record[key]), asObject(record.trace).observations];
    return lists.some((list) => asObjects(list).some(holds));
  };
  return anyRecord(holds);
}

const isPlaced = (observation: JsonObject): boolean =>
  Boolean(observation.id && (observation.traceId ?? observation.trace_id));

export const langfuse: Source = {
  id: "langfuse",
  name: "Langfuse",
  faces: [
    {
      id: "observations",
      title: { en: "an export of traces or observations", zh: "导出的 trace 或 observation" },
      indexKeys: ["traceId", "trace_id", "body", "trace", ...LISTS],
      signals: [
        {
          id: "observation",
          weight: 2,
          origin: "a known `type` with an id, a trace and a start time, in the public API",
          test: anyObservation((item) => isPlaced(item) && Boolean(item.startTime ?? item.start_time)),
        },
        {
          id: "generation-or-tool",
          weight: 2,
          origin: "the types `GENERATION` and `TOOL`, in the public API",
          test: anyObservation((item) => isPlaced(item) && (item.type === "GENERATION" || item.type === "TOOL")),
        },
      ],
      capabilities: { ...RECORDS_ALL, callIds: false },
      read: (file, context) => readPieces(file, context, { typeKey: "type", entriesOf, spansOf }),
    },
  ],
};
