// The keys of messages and events, in Kimi Code and in the Python CLI.
import { envelopeKeys, type KnownKeys, keysBy, messageKeys } from "../../builder/known-keys.js";

const PART = keysBy("type", {
  text: messageKeys({ needs: ["text"], known: ["type"] }),
  think: messageKeys({ needs: ["think"], known: ["type", "encrypted", "reasoningKey"] }),
});

const CALL = messageKeys({
  needs: ["function", "arguments"],
  tool: ["function", "name"],
  known: ["type", "id", "extras"],
  inside: { function: messageKeys({ needs: ["arguments"], tool: ["name"] }) },
});

const MESSAGE = messageKeys({
  needs: ["content", "toolCalls", "tool_calls"],
  known: ["role", "id", "name", "origin", "toolCallId", "tool_call_id"],
  inside: { content: PART, toolCalls: CALL, tool_calls: CALL },
});

/** A line of the stream, or a row of a context file. */
export const MESSAGE_LINE = keysBy("role", { system: MESSAGE, user: MESSAGE, assistant: MESSAGE, tool: MESSAGE });

const RESULT = messageKeys({
  needs: ["output"],
  known: ["note", "message", "display", "extras"],
  inside: { output: PART },
});

const around = (key: string, keys: KnownKeys): KnownKeys => envelopeKeys({ inside: { [key]: keys } });

const SETTINGS = envelopeKeys({
  needs: ["systemPrompt"],
  known: ["environmentDisclosure", "agentsMdPaths", "subagents"],
});

export const WIRE_RECORD = keysBy("type", {
  "profile.bind": SETTINGS,
  "config.update": SETTINGS,
  "context.append_message": around("message", MESSAGE),
  "context.apply_compaction": envelopeKeys({ needs: ["contextSummary"], known: ["summary"] }),
  "context.append_loop_event": around(
    "event",
    keysBy("type", {
      "content.part": around("part", PART),
      "tool.call": messageKeys({
        needs: ["args"],
        tool: ["name"],
        known: ["type", "uuid", "turnId", "stepUuid", "toolCallId", "description", "display", "extras"],
      }),
      "tool.result": around("result", RESULT),
    }),
  ),
});

const INPUT = around("payload", around("user_input", PART));

/** The `message` of a record in the Python CLI's wire log. */
export const PYTHON_EVENT = keysBy("type", {
  TurnBegin: INPUT,
  SteerInput: INPUT,
  ContentPart: around("payload", PART),
  ToolCall: around("payload", CALL),
  ToolCallPart: around("payload", messageKeys({ needs: ["arguments_part"] })),
  ToolResult: around("payload", around("return_value", RESULT)),
});
