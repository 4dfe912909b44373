// The keys of OpenAI's Chat Completions messages and Responses items.
import { type KnownKeys, keysBy, messageKeys } from "../../builder/known-keys.js";

const TEXT = messageKeys({ needs: ["text"], known: ["type", "annotations", "logprobs"] });

export const OPENAI_PART = keysBy("type", {
  text: TEXT,
  input_text: TEXT,
  output_text: TEXT,
  summary_text: TEXT,
  reasoning_text: TEXT,
  refusal: messageKeys({ needs: ["refusal"], known: ["type"] }),
});

/** Chat templates leave out the `function` around a call's name and arguments. */
export const OPENAI_CALL = messageKeys({
  needs: ["function", "custom", "arguments"],
  known: ["id", "type", "name"],
  inside: {
    function: messageKeys({ needs: ["arguments"], known: ["name", "parsed_arguments"] }),
    custom: messageKeys({ needs: ["input"], known: ["name"] }),
  },
});

/** A Chat Completions message, with the keys that an agent adds to it. */
export function chatMessageKeys(...known: readonly string[]): KnownKeys {
  return messageKeys({
    needs: ["content", "tool_calls", "function_call", "refusal", "reasoning_content", "reasoning"],
    known: ["role", "name", "tool_call_id", "annotations", "audio", ...known],
    inside: { content: OPENAI_PART, tool_calls: OPENAI_CALL, function_call: OPENAI_CALL },
  });
}

/** An item of the Responses API, with the keys that an agent adds to it. */
export function responsesItemKeys(...added: readonly string[]): KnownKeys {
  const item = (needs: readonly string[], known: readonly string[], ...withParts: readonly string[]): KnownKeys =>
    messageKeys({
      needs,
      known: ["type", "id", "call_id", "status", ...known, ...added],
      inside: Object.fromEntries(withParts.map((key) => [key, OPENAI_PART])),
    });
  const output = item(["output"], ["name", "namespace"], "output");
  return keysBy("type", {
    message: item(["content"], ["role", "phase"], "content"),
    reasoning: item([], ["encrypted_content"], "summary", "content"),
    function_call: item(["arguments"], ["name", "namespace"]),
    custom_tool_call: item(["input"], ["name", "namespace"]),
    local_shell_call: item(["action"], []),
    shell_call: item(["action"], ["environment"]),
    apply_patch_call: item(["operation"], []),
    tool_search_call: item(["arguments"], ["execution"]),
    web_search_call: item(["action"], []),
    function_call_output: output,
    custom_tool_call_output: output,
    local_shell_call_output: output,
    apply_patch_call_output: output,
    shell_call_output: output,
    tool_search_output: item(["tools"], ["execution"]),
  });
}
