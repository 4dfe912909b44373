import { expect, test } from "vitest";
import { normalModelName } from "./model-name.js";

test.each([
  ["claude-sonnet-4-5-20250929", "claude-sonnet-4-5"],
  ["claude-sonnet-4-5-20250929[1m]", "claude-sonnet-4-5"],
  ["openrouter/anthropic/claude-sonnet-4.5:beta", "claude-sonnet-4-5"],
  ["anthropic:claude-sonnet-4-5", "claude-sonnet-4-5"],
  ["us.anthropic.claude-sonnet-4-5-20250929-v1:0", "claude-sonnet-4-5"],
  ["global.anthropic.claude-opus-4-6-v1[1m]", "claude-opus-4-6"],
  ["claude-3-5-sonnet-v2@20241022", "claude-3-5-sonnet"],
  ["claude-3-5-sonnet-latest", "claude-3-5-sonnet"],
  [" Azure/GPT-4.1-mini-2025-04-14 ", "gpt-4-1-mini"],
  ["accounts/fireworks/models/kimi-k2p5", "kimi-k2-5"],
  ["deepseek-v3", "deepseek-v3"],
  ["qwen3:8b", "qwen3:8b"],
  ["kimi-k2-thinking", "kimi-k2-thinking"],
  ["local/", "local/"],
])("%s is %s", (name, normal) => {
  expect(normalModelName(name)).toBe(normal);
});
