// Tells what a person typed from what Codex put in the user's role.
import { asArray, asObject, type JsonObject } from "../../base/json.js";
import { messageText } from "../shared/content.js";

const INJECTED =
  /^\s*(<(environment_context|user_instructions|subagent_notification|skill|hook_prompt|goal_context|codex_internal_context|recommended_plugins|user_action)[\s>]|# AGENTS\.md instructions|Warning: (apply_patch was requested via|The maximum number of unified exec))/;

export function kindOfUserItem(item: JsonObject): "prompt" | "context" | "interruption" | "command" {
  const kinds = asArray(asObject(item.internal_chat_message_metadata_passthrough).content_item_kinds);
  if (kinds.includes("user.text")) return "prompt";
  const text = messageText(item);
  if (text.startsWith("<turn_aborted>")) return "interruption";
  if (text.startsWith("<user_shell_command>")) return "command";
  const marked =
    kinds.length > 0 && kinds.every((kind) => typeof kind === "string" && !/^(user\.|unknown$)/.test(kind));
  return marked || INJECTED.test(text) ? "context" : "prompt";
}
