import { asObjects, type JsonObject, lookUp } from "../../base/json.js";
import { anyRecord, RECORDS_ALL, type Source } from "../contract.js";
import { type PieceFormat, readPieces } from "../shared/spans/pieces.js";
import { entriesOf, RUN_LISTS } from "./entries.js";
import { KINDS, spanOf } from "./run.js";

const RUNS: PieceFormat = {
  typeKey: "run_type",
  entriesOf,
  spansOf: (runs, traceId) => runs.flatMap((run) => spanOf(run, traceId) ?? []),
};

/** A signal's test: some run of a known type passes, alone or in a list of runs. */
function anyRun(test: (run: JsonObject) => boolean): ReturnType<typeof anyRecord> {
  const passes = (run: JsonObject): boolean => lookUp(KINDS, run.run_type) !== undefined && test(run);
  return anyRecord((record) => passes(record) || RUN_LISTS.some((key) => asObjects(record[key]).some(passes)));
}

export const langsmith: Source = {
  id: "langsmith",
  name: "LangSmith",
  faces: [
    {
      id: "runs",
      title: { en: "an export of runs", zh: "导出的 run" },
      indexKeys: ["run_type", ...RUN_LISTS],
      signals: [
        {
          id: "run",
          weight: 3,
          origin: "a known `run_type` with an id, and `inputs`, `outputs` or a trace, in the SDK's schema",
          test: anyRun((run) => Boolean((run.id ?? run.run_id) && (run.inputs ?? run.outputs ?? run.trace_id))),
        },
        {
          id: "start",
          weight: 2,
          origin: "a known `run_type` with `name` and `start_time`, in the SDK's schema",
          test: anyRun((run) => Boolean(run.name && run.start_time)),
        },
      ],
      capabilities: { ...RECORDS_ALL, callIds: false },
      read: (file, context) => readPieces(file, context, RUNS),
    },
  ],
};
