// The keys of a step, as v1.8 and v2.0 define them.
import { asArray } from "../../base/json.js";
import { type KnownKeys, keysBy, messageKeys } from "../../builder/known-keys.js";
import { isV1Document } from "./v1-files.js";

const ANNOTATIONS = ["extensions", "truncated_fields"];

/** A part of a message or of a result, in either version. */
const PART = keysBy("type", {
  text: messageKeys({ needs: ["text"], known: ["type", ...ANNOTATIONS] }),
  data: messageKeys({ needs: ["data"], known: ["type", ...ANNOTATIONS] }),
  reasoning: messageKeys({
    needs: ["reasoning"],
    known: ["type", ...ANNOTATIONS],
    inside: { reasoning: messageKeys({ needs: ["text"], known: ["signature"] }) },
  }),
});

const V1_RESULT = messageKeys({
  needs: ["content"],
  known: ["source_call_id", "subagent_trajectory_ref", "extra"],
  inside: { content: PART },
});

export const V1_STEP = messageKeys({
  needs: ["message"],
  known: ["step_id", "source", "timestamp", "model_name", "reasoning_effort", "reasoning_content", "metrics", "extra"],
  inside: {
    message: PART,
    tool_calls: messageKeys({ needs: ["arguments"], tool: ["function_name"], known: ["tool_call_id", "extra"] }),
    observation: messageKeys({ needs: ["results"], inside: { results: V1_RESULT } }),
  },
});

/** Producers add prose of their own to a document, so only a list of trajectories under a new name is drift. */
export const V1_DOCUMENT: KnownKeys = (document) =>
  Object.keys(document).find((key) => key !== "subagent_trajectories" && asArray(document[key]).some(isV1Document));

const V2_SHARED = ["event_ids", "start_time", "end_time", "model", "metrics", ...ANNOTATIONS];

// biome-ignore format: a table
const V2_ACTION = [
  "action_id", "name", "type", "arguments", "output", "uri", "executor", "environment_name", "parent_action_id",
  "task_id", "approval", "canonical", ...V2_SHARED,
];
const V2_CALL = messageKeys({ needs: ["arguments"], tool: ["name"], known: V2_ACTION });
const V2_RESULT = messageKeys({ needs: ["output"], known: V2_ACTION, inside: { output: PART } });

export const V2_STEP = messageKeys({
  needs: ["content", "actions", "compaction"],
  // biome-ignore format: a table
  known: [
    "step_id", "source", "agent_name", "stop_reason", "error", "citations", "original_trajectory_id",
    "original_trajectory_reason", ...V2_SHARED,
  ],
  inside: {
    content: PART,
    actions: (action) => V2_CALL(action) ?? V2_RESULT(action),
    compaction: messageKeys({ known: ["summary", "extensions"] }),
  },
});
