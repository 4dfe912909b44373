// The keys of a rollout's records and of a stream's events.
import { envelopeKeys, type KnownKeys, keysBy, messageKeys } from "../../builder/known-keys.js";
import { OPENAI_PART, responsesItemKeys } from "../shared/openai-keys.js";

const MARKS = ["internal_chat_message_metadata_passthrough", "metadata"];
const MAIL = ["type", "id", "author", "recipient", "other_recipients", "encrypted_content", ...MARKS];

const ITEM = keysBy(
  "type",
  { agent_message: messageKeys({ needs: ["content"], known: MAIL, inside: { content: OPENAI_PART } }) },
  responsesItemKeys(...MARKS, "encrypted_function_args"),
);

/** The user's `instructions` are written again as an item. */
const HEADER = envelopeKeys({
  needs: ["base_instructions", "instructions"],
  known: ["originator", "source", "git", "dynamic_tools", "agent_role", "runtime_workspace_roots"],
  inside: { base_instructions: messageKeys({ needs: ["text"], known: ["provenance"] }) },
});

const NOTICE = envelopeKeys({ needs: ["message"] });

const around = (payload: KnownKeys): KnownKeys => envelopeKeys({ needs: ["payload"], inside: { payload } });

/** An early rollout's items have no envelope. */
export const ROLLOUT_KEYS = keysBy(
  "type",
  {
    session_meta: around(HEADER),
    response_item: around(ITEM),
    inter_agent_communication: around(messageKeys({ needs: ["content"], known: MAIL })),
    compacted: around(envelopeKeys({ needs: ["message"], known: ["replacement_history", "retained_context"] })),
    event_msg: around(
      keysBy("type", {
        agent_message: NOTICE,
        error: NOTICE,
        task_complete: envelopeKeys({ inside: { error: NOTICE } }),
      }),
    ),
  },
  ITEM,
);

const streamItem = (always: readonly string[], ...known: readonly string[]): KnownKeys =>
  messageKeys({ always, known: ["id", "type", "item_type", "status", ...known] });

const SAID = streamItem(["text"]);

const STREAM_ITEMS = {
  agent_message: SAID,
  reasoning: SAID,
  command_execution: streamItem(["command", "aggregated_output"]),
  file_change: streamItem(["changes"]),
  web_search: streamItem(["query"], "action", "results"),
  collab_tool_call: streamItem(["prompt", "agents_states"], "tool", "sender_thread_id", "receiver_thread_ids"),
  mcp_tool_call: messageKeys({
    always: ["arguments", "result"],
    tool: ["tool"],
    known: ["id", "type", "item_type", "status", "server"],
    inside: { result: messageKeys({ needs: ["content"], known: ["structured_content", "_meta"] }), error: NOTICE },
  }),
};

const ITEM_EVENT = envelopeKeys({ inside: { item: keysBy("type", STREAM_ITEMS, keysBy("item_type", STREAM_ITEMS)) } });

export const STREAM_KEYS = keysBy("type", {
  "item.started": ITEM_EVENT,
  "item.completed": ITEM_EVENT,
  "turn.failed": envelopeKeys({ needs: ["error"], inside: { error: NOTICE } }),
});
