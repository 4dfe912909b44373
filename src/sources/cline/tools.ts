import type { ToolCatalogue } from "../../model/document.js";

const EDITOR_READS = [
  "read_file",
  "list_files",
  "search_files",
  "list_code_definition_names",
  "codebase_search",
  "access_mcp_resource",
  "web_fetch",
  "web_search",
  "ask_followup_question",
];
const EDITOR_WRITES = [
  "write_to_file",
  "replace_in_file",
  "apply_diff",
  "apply_patch",
  "insert_content",
  "search_and_replace",
];

/** The tools whose tags are calls even where no result confirms it. */
export const EDITOR_TOOLS: ReadonlySet<string> = new Set([
  ...EDITOR_READS,
  ...EDITOR_WRITES,
  "execute_command",
  "attempt_completion",
  "plan_mode_respond",
  "browser_action",
  "use_mcp_tool",
  "new_task",
  "switch_mode",
  "update_todo_list",
]);

export const TOOLS: ToolCatalogue = {
  reads: ["read_files", "search_codebase", "fetch_web_content", "ask_question", ...EDITOR_READS],
  writes: ["editor", ...EDITOR_WRITES],
  shell: { run_commands: "commands", execute_command: "command" },
  finishes: ["submit_and_exit", "attempt_completion"],
};
