import { asObject, isObject } from "../../base/json.js";
import { COMPACTS, firstRecord, hasKeys, RECORDS_ALL, type Source } from "../contract.js";
import { headerFilesOf, indexesBeside, readLog, readSamples } from "./files.js";

const GRADES = { ...COMPACTS, Tool: "ok", SubagentLink: "ok" } as const;

export const inspectAi: Source = {
  id: "inspect",
  name: "Inspect AI",
  faces: [
    {
      id: "log",
      title: { en: "an evaluation log", zh: "评测日志" },
      indexKeys: ["eval"],
      signals: [
        {
          id: "eval-spec",
          weight: 3,
          origin: "`eval` with `task`, `run_id` and `model`, since 0.3.2",
          test: firstRecord((log) => hasKeys(asObject(log.eval), "task", "run_id", "model")),
        },
        {
          id: "plan",
          weight: 2,
          origin: "`plan.steps` beside `version`, since 0.3.2",
          test: firstRecord((log) => "version" in log && Array.isArray(asObject(log.plan).steps)),
        },
      ],
      capabilities: RECORDS_ALL,
      grades: GRADES,
      sideFiles: indexesBeside,
      read: readLog,
    },
    {
      id: "sample",
      title: { en: "one sample of an evaluation log", zh: "评测日志中的一个样本" },
      indexKeys: ["epoch"],
      signals: [
        {
          id: "sample-fields",
          weight: 2,
          origin: "`id`, `epoch`, `input` and `target` beside `messages`, since 0.3.2",
          test: firstRecord((sample) => hasKeys(sample, "id", "epoch", "input", "target", "messages")),
        },
        {
          id: "model-output",
          weight: 1,
          origin: "`output.choices` beside `epoch`, since 0.3.2",
          test: firstRecord((sample) => "epoch" in sample && Array.isArray(asObject(sample.output).choices)),
        },
        {
          id: "events",
          weight: 2,
          origin: "`events` and `attachments` beside `epoch`, seen in 0.3.150",
          test: firstRecord((sample) => hasKeys(sample, "epoch", "events") && isObject(sample.attachments)),
        },
      ],
      capabilities: RECORDS_ALL,
      grades: GRADES,
      sideFiles: headerFilesOf,
      read: readSamples,
    },
  ],
  tools: { reads: ["think", "web_search"], shell: { bash: "command" }, finishes: ["submit"], othersAreCustom: true },
  keptTwice: [/\/\d{4}-\d\d-\d\dT[\d+-]+_[\w-]+_\w{22}\.(eval|json)/],
  companions: [
    /\/(summaries|reductions|listing|logs|eval-set)\.json$/,
    /\/\.eval-set-id$/,
    /\/_journal\/(\w+\/)?\w+\.json$/,
  ],
};
