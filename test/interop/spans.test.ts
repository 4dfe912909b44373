// Real instrumentations and exporters write the spans of a scripted run, and trajkit must read that run back.
import { join } from "node:path";
import { expect, test } from "vitest";
import type { Model } from "../../src/index.js";
import { folderWith, outline, parseLines, trajkit } from "../support.js";
import { peerScript, runPeer } from "./peer.js";
import { pythonWith } from "./python.js";

const call = (id: string, item: string) => ({ id, name: "count_stock", arguments: { item } });
const tokens = (inputTokens: number, outputTokens: number, cacheReadTokens: number) => ({
  inputTokens,
  outputTokens,
  cacheReadTokens,
});

const SCRIPT = {
  model: "scripted-1",
  system: "You keep the stockroom.",
  prompt: "How many bolts and nuts are left?",
  tool: {
    name: "count_stock",
    description: "Counts one item.",
    parameters: { type: "object", properties: { item: { type: "string" } }, required: ["item"] },
  },
  replies: [
    { calls: [call("call_bolt", "bolt"), call("call_nut", "nut")], usage: tokens(101, 23, 0) },
    { text: "I will try the Chinese name.", calls: [call("call_retry", "螺母")], usage: tokens(167, 19, 64) },
    { text: "40 bolts and 12 nuts.", usage: tokens(211, 11, 128) },
  ],
};

const RETRY = ["I will try the Chinese name.", 'count_stock({"item":"螺母"})'];

const outlineWith = (retry: string[], failed: boolean) => [
  "system: You keep the stockroom.",
  "human: How many bolts and nuts are left?",
  'model: count_stock({"item":"bolt"}) | count_stock({"item":"nut"})',
  "tool: count_stock gave 40 in stock",
  `tool: count_stock ${failed ? "failed" : "gave"} no such item: nut`,
  `model: ${retry.join(" | ")}`,
  "tool: count_stock gave 库存 12",
  "model: 40 bolts and 12 nuts.",
];

const INSTRUMENTATIONS = [
  { source: "openinference", retry: RETRY, tool: SCRIPT.tool, recorded: (usage: object) => usage },
  // This one writes a reply's calls before its text, and records neither tool definitions nor cached tokens.
  {
    source: "otel",
    retry: RETRY.toReversed(),
    tool: { name: SCRIPT.tool.name },
    recorded: (usage: object) => ({ ...usage, cacheReadTokens: undefined }),
  },
];

const EXPORTS = ["console.json", "otlp-each.jsonl", "otlp-batch.json"];

function summary(model: Model) {
  const messages = model.trajectories.flatMap((trajectory) => trajectory.messages);
  const parts = messages.flatMap((message) => message.parts);
  const callIds = new Map(parts.filter((part) => part.partType === "tool_use").map((part) => [part.id, part.callId]));
  return {
    source: model.provenance.source,
    verdict: model.provenance.verdict,
    outline: outline(model),
    results: parts
      .filter((part) => part.partType === "tool_result")
      .map((part) => ({ answers: callIds.get(part.call ?? ""), failed: part.isError === true })),
    replies: messages
      .filter((message) => message.author === "model")
      .map(({ model, stopReason, usage }) => ({ model, stopReason, usage })),
    totals: model.trajectories.map((trajectory) => trajectory.usage),
    tools: model.tools.map(({ name, description, inputSchema }) => ({ name, description, parameters: inputSchema })),
  };
}

const RUNS = INSTRUMENTATIONS.flatMap((run) => ["whole", "client-only"].map((scope) => ({ ...run, scope })));

test.each(RUNS)("every export of $source, $scope, is read back", ({ source, scope, retry, tool, recorded }) => {
  // Only a tool span marks a failure.
  const failed = scope === "whole";
  const cwd = folderWith();
  runPeer([pythonWith("spans"), peerScript("traced_agent.py"), source, scope], { cwd, input: JSON.stringify(SCRIPT) });

  const expected = {
    source,
    verdict: "ok",
    outline: outlineWith(retry, failed),
    results: [
      { answers: "call_bolt", failed: false },
      { answers: "call_nut", failed },
      { answers: "call_retry", failed: false },
    ],
    replies: SCRIPT.replies.map(({ calls, usage }) => ({
      model: SCRIPT.model,
      stopReason: calls ? "tool-use" : "end",
      usage: recorded(usage),
    })),
    totals: [recorded(tokens(479, 53, 192))],
    tools: [tool],
  };
  for (const name of EXPORTS) {
    const { code, stdout, stderr } = trajkit(["convert", join(cwd, name), "--to", "model"]);
    expect.soft(code, `${name}: ${stderr}`).toBe(0);
    expect.soft(parseLines(stdout).map(summary), name).toEqual([expected]);
  }
});
