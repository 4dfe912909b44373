// ccusage reads the same logs with code and a price list of its own.
import { expect, test } from "vitest";
import { stats } from "../../src/index.js";
import { folderWith } from "../support.js";
import { answers, anthropic, asks, CLAUDE_FILE, claudeSubagentFile, rollout, transcript } from "../usage-support.js";
import { ccusageProgram } from "./binaries.js";
import { runPeer } from "./peer.js";

const [OPUS, HAIKU] = ["claude-opus-4-6", "claude-haiku-4-5-20251001"];
const delegation = { type: "tool_use", id: "toolu_1", name: "Agent", input: { prompt: "List the routes." } };

const CLAUDE = {
  [CLAUDE_FILE]: transcript([
    asks("Which routes lack a test?"),
    // Each block of a reply has a line, with the usage so far.
    answers("a", OPUS, anthropic(9, 4, { hour: 31_000, write: 1200 }), "I will have them listed.", {
      stop_reason: null,
    }),
    answers("a", OPUS, anthropic(9, 310, { hour: 31_000, write: 1200 }), delegation, { stop_reason: "tool_use" }),
    asks([{ type: "tool_result", tool_use_id: "toolu_1", content: "12 routes" }], { toolUseResult: { agentId: "a7" } }),
    answers("b", OPUS, anthropic(5, 820, { read: 32_200, hour: 2400 })),
  ]),
  [claudeSubagentFile("a7")]: transcript(
    [asks("List the routes."), answers("c", HAIKU, anthropic(14, 460, { write: 8800, hour: 5000 }), "12 routes")],
    "a7",
  ),
};

const [PARENT, CHILD] = ["019b0c00-0000-7000-8000-0000000000a1", "019b0c00-0000-7000-8000-0000000000b2"];
const rolloutFile = (id) => `sessions/2026/11/03/rollout-2026-11-03T09-00-00-${id}.jsonl`;
const spawned = { source: { subagent: { thread_spawn: { parent_thread_id: PARENT, depth: 1 } } } };

const CODEX = {
  [rolloutFile(PARENT)]: rollout(PARENT, "gpt-5.4", [
    [18_000, 0, 420],
    [26_500, 17_920, 1310],
  ]),
  [rolloutFile(CHILD)]: rollout(CHILD, "gpt-5.4-mini", [[9100, 4096, 770]], { header: spawned }),
};

test.each([
  ["claude", "CLAUDE_CONFIG_DIR", CLAUDE, ["--mode", "calculate"]],
  ["codex", "CODEX_HOME", CODEX, []],
])("%s: the same tokens as ccusage, and its cost within 1%%", async (agent, variable, files, flags) => {
  const home = folderWith(files);
  const command = [ccusageProgram(), agent, "daily", "--json", "--offline", ...flags];
  const { totals: theirs } = JSON.parse(runPeer(command, { env: { [variable]: home } }));
  const { total: ours } = await stats(home);
  expect(ours).toMatchObject({
    ok: 1,
    subagents: 1,
    unpricedModelCalls: 0,
    incompleteSessions: 0,
    inputTokens: theirs.inputTokens + theirs.cacheReadTokens + theirs.cacheCreationTokens,
    outputTokens: theirs.outputTokens,
    cacheReadTokens: theirs.cacheReadTokens,
  });
  expect(ours.cacheWriteTokens ?? 0).toBe(theirs.cacheCreationTokens);
  expect(Math.abs(ours.cost / (theirs.totalCost ?? theirs.costUSD) - 1)).toBeLessThan(0.01);
});
