import { asArray, isObject } from "../../base/json.js";
import type { Head } from "../../input/head.js";
import { hasKeys, RECORDS_ALL, type Source } from "../contract.js";
import { readTraces } from "./trace.js";

const YAML_KEY = /^ {0,12}(?:- {1,3})?["']?([a-z_]{1,40})["']?:(?=\s|$)/;
const YAML_PREAMBLE = /^\s*(#|%|---|$)/;

/** The keys that start lines, in a text that opens as YAML does. Detection does not load the parser. */
function yamlKeys(text: string): string[] {
  const lines = text.split("\n");
  if (!YAML_KEY.test(lines.find((line) => !YAML_PREAMBLE.test(line)) ?? "")) return [];
  return lines.flatMap((line) => YAML_KEY.exec(line)?.[1] ?? []);
}

/** A signal's test: a trace has `steps` and one of these fields. */
function traceHas(...names: readonly string[]): (head: Head) => boolean {
  return ({ text, records }) => {
    const keys = text ? yamlKeys(text) : [];
    if (keys.includes("steps")) return names.some((name) => keys.includes(name));
    return records.some((trace) => hasKeys(trace, "steps") && names.some((name) => hasKeys(trace, name)));
  };
}

function hasAction({ text, records }: Head): boolean {
  const isAction = (step: unknown): boolean => isObject(step) && hasKeys(step, "action_type");
  return records.some(({ steps }) => asArray(steps).some(isAction)) || yamlKeys(text).includes("action_type");
}

export const agentTrace: Source = {
  id: "agent-trace",
  name: "Agent Trace Schema",
  faces: [
    {
      id: "trace",
      title: { en: "a trace in the Agent Trace Schema", zh: "Agent Trace Schema 格式的轨迹" },
      // Any two suffice, so that a misspelt field is reported and does not hide the file.
      signals: [
        { id: "actions", weight: 2, origin: "`action_type` in a step, from the schema's template", test: hasAction },
        {
          id: "ids",
          weight: 2,
          origin: "`trace_id` or `case_result_id` beside `steps`, from the schema's template",
          test: traceHas("trace_id", "case_result_id"),
        },
        {
          id: "case",
          weight: 2,
          origin: "`goal`, `case_version`, `initial_state` or `final_response`, from the schema's template",
          test: traceHas("goal", "case_version", "initial_state", "final_response"),
        },
      ],
      capabilities: { ...RECORDS_ALL, usagePerReply: false, reasoning: false, signatures: false, callIds: false },
      grades: { Step: "ok" },
      read: readTraces,
    },
  ],
};
