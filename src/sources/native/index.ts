import { asArray, isObject, type JsonObject } from "../../base/json.js";
import { anyRecord, hasKeys, RECORDS_ALL, type Source } from "../contract.js";
import { readTraces } from "./trace.js";

function isTypedStep(step: unknown): boolean {
  if (!isObject(step)) return false;
  if (step.type === "message") return hasKeys(step, "role");
  return (step.type === "tool_call" || step.type === "tool_result") && hasKeys(step, "call_id");
}

const hasTypedStep = ({ steps }: JsonObject): boolean => asArray(steps).some(isTypedStep);

export const native: Source = {
  id: "native",
  name: "TraceLint native trace",
  faces: [
    {
      id: "trace",
      title: { en: "a trace in TraceLint's own format", zh: "TraceLint 自有格式的轨迹" },
      indexKeys: ["steps"],
      signals: [
        {
          id: "typed-steps",
          weight: 3,
          origin: "`steps` of the types `message`, `tool_call` and `tool_result`, TraceLint 0.5 to 0.14",
          test: anyRecord(hasTypedStep),
        },
        {
          id: "run-id",
          weight: 1,
          origin: "`run_id` beside `steps`, TraceLint 0.5 to 0.14",
          test: anyRecord((trace) => hasKeys(trace, "run_id", "steps")),
        },
      ],
      capabilities: { ...RECORDS_ALL, usagePerReply: false, reasoning: false, signatures: false, listsSteps: true },
      read: readTraces,
    },
  ],
};
