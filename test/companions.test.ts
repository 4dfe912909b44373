// What each agent leaves among its sessions is skipped, and a damaged log in the same place is not.
import { cpSync } from "node:fs";
import { join, relative } from "node:path";
import { expect, test } from "vitest";
import { folderWith, readPath, sample } from "./support.js";

/** A source, its companions, and the places of logs. */
const LAYOUTS: [string, string, string][] = [
  [
    "claude-code",
    `p/bridge-pointer.json p/s/custom-title.json p/s/ccr-tip.json p/s/remote-agents/remote-agent-1.meta.json
     p/s/workflows/wf_1.json p/s/workflows/scripts/review-wf_1.js p/s/subagents/workflows/wf_1/journal.jsonl
     p/s/subagents/model-calls/calls.jsonl.record p/memory/notes.txt .claude/settings.json`,
    "p/journal.jsonl p/s/subagents/workflows/wf_1/agent-1.jsonl memory/s.jsonl .claude/worktrees/w/traces/s.jsonl",
  ],
  ["cline", "tasks/_index.json tasks/1/settings.json state/taskHistory.json", "tasks/1/api_conversation_history.json"],
  ["codex", "session_index.jsonl .codex/version.json", ".codex/sessions/r.jsonl .codex/worktrees/w/traces/r.jsonl"],
  ["copilot-cli", "s/inuse.42.lock session-state/s/session.db", "session-state/s/events.jsonl"],
  ["dsh", "s/session.lock", "s/session.v4.jsonl"],
  [
    "gemini-cli",
    `p/logs.json.invalid_json.17.bak p/compression_state.json p/memory/.extraction.lock .gemini/tmp/bin/rg
     .gemini/tmp/p/logs/session-1.jsonl .gemini/tmp/p/s/tracker/1.json .gemini/tmp/p/checkpoints/1.json`,
    `.gemini/tmp/p/chats/session-1.jsonl .gemini/tmp/tasks/chats/session-1.jsonl .gemini/tmp/p/checkpoint-a.json
     .gemini/tmp/p/chats/session-2.jsonl.unreadable-17 .gemini/worktrees/w/s.jsonl logs/session-1.jsonl`,
  ],
  [
    "kimi",
    `.index-cache/scan.json .index-dirty/session_1.17 session_index.jsonl workspaces.json s/upcoming-goals.json
     s/agents/main/cron/1.json s/media-originals/1.bin`,
    "s/agents/main/wire.jsonl",
  ],
  [
    "openclaw",
    `s.jsonl.lock sessions.json.lock sessions.json.bak.17 sessions.json.1.a.tmp .usage-cost-cache.json
     s.jsonl.codex-app-server.json`,
    "s.jsonl s.jsonl.deleted.17",
  ],
  [
    "openhands",
    `c/events/.eventlog-len-12.marker c/events/.eventlog.lock c/owner_lease.json c/.owner_lease.lock
     c/event_cache/0-25.json c/observations/terminal_output_1.txt`,
    "c/events/event-00000-a.json c/observations/output.jsonl",
  ],
  [
    "qwen-code",
    "chats/s.runtime.json chats/s.worktree.json chats/s.ledger.jsonl chats/archive/s.ledger.jsonl",
    "chats/s.jsonl .qwen/worktrees/w/s.jsonl",
  ],
];

test.each(LAYOUTS)("%s", async (source, companions, logs) => {
  const [skipped, damaged] = [companions, logs].map((names) => names.split(/\s+/).sort());
  const folder = folderWith(Object.fromEntries([...skipped, ...damaged].map((name) => [name, '{"cut'])));
  cpSync(sample(source), join(folder, "sound"), { recursive: true });
  const namesOf = (inputs) =>
    inputs
      .map(({ input }) => relative(folder, input).replaceAll("\\", "/"))
      .filter((name) => !name.startsWith("sound/"))
      .sort();
  const skips = [];
  const readings = await readPath(folder, { onSkip: (skip) => skips.push(skip) });
  const rejected = readings.map(({ inspection }) => inspection).filter(({ verdict }) => verdict === "rejected");
  expect([namesOf(skips), namesOf(rejected)]).toEqual([skipped, damaged]);
});
