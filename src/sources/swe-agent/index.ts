import { asObject, asObjects, type JsonObject } from "../../base/json.js";
import type { Head } from "../../input/head.js";
import type { Signal } from "../../match/engine.js";
import { type Face, hasKeys, RECORDS_ALL, type Source } from "../contract.js";
import { hasNativeCalls, READS, WRITES } from "./actions.js";
import { readRuns } from "./run.js";

/** A retry agent that has not chosen an attempt yet has nothing at the top level. */
function runOf({ document }: Head): JsonObject {
  const root = asObject(document);
  return root.history === undefined && Array.isArray(root.attempts) ? asObject(root.attempts[0]) : root;
}

const isEntry = (entry: JsonObject): boolean =>
  hasKeys(entry, "role", "content") &&
  (hasKeys(entry, "agent") || hasKeys(entry, "message_type") || hasKeys(entry, "thought", "action"));

function isRun(head: Head): boolean {
  const { history, trajectory } = runOf(head);
  return (
    asObjects(history).some(isEntry) ||
    asObjects(trajectory).some((step) => hasKeys(step, "action", "observation", "response", "thought"))
  );
}

const run: Signal<Head> = {
  id: "run",
  weight: 3,
  origin: "`agent`, `message_type` or `thought` in `history`, or `action` and `response` in `trajectory`, 0.x to 1.1",
  test: isRun,
};

const functionCalling: Face = {
  id: "function-calling",
  title: { en: "a run with native tool calls", zh: "使用原生工具调用的轨迹" },
  indexKeys: ["history", "trajectory", "attempts"],
  signals: [
    run,
    {
      id: "native-calls",
      weight: 1,
      origin: "`tool_calls` in `history`, 1.0 to 1.1",
      test: (head) => isRun(head) && hasNativeCalls(runOf(head)),
    },
  ],
  // A last step that only `trajectory` holds has no call id.
  capabilities: { ...RECORDS_ALL, plainResults: true, usagePerReply: false, callIds: false },
  grades: { Session: "derivable" },
  read: readRuns,
};

const inline: Face = {
  ...functionCalling,
  id: "inline",
  title: { en: "a run with actions in the text of its replies", zh: "动作写在回复正文中的轨迹" },
  signals: [
    run,
    {
      id: "inline-actions",
      weight: 1,
      origin: "no `tool_calls` in `history`, 0.x to 1.1",
      test: (head) => isRun(head) && !hasNativeCalls(runOf(head)),
    },
  ],
};

export const sweAgent: Source = {
  id: "swe-agent",
  name: "SWE-agent",
  faces: [functionCalling, inline],
  // `str_replace_editor` both views and edits, so it is in neither list.
  tools: { reads: READS, writes: WRITES, shell: { bash: "command" }, finishes: ["submit", "exit_forfeit"] },
  companions: [
    /\.(pred|patch|config\.yaml|(trace|debug|info)\.log)$/,
    /\/(preds\.json|all_preds\.jsonl|args\.yaml|run_batch(_exit_statuses\.yaml|\.log))$/,
  ],
};
