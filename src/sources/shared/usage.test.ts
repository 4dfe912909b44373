import { expect, test } from "vitest";
import { CACHE_BESIDE } from "../../builder/usage/conventions.js";
import { responseUsage } from "./openai.js";
import { readUsage } from "./usage.js";
import { USAGE_NAMES } from "./usage-names.js";

const countsOf = (usage) => [
  usage.inputTokens,
  usage.cacheReadTokens,
  usage.cacheWriteTokens,
  usage.outputTokens,
  usage.reasoningTokens,
];
const [CHAT, PLAIN] = [
  { prompt_tokens: 100, completion_tokens: 20 },
  { input_tokens: 100, output_tokens: 20 },
];
const _ = undefined;

// biome-ignore format: one producer a line
test.each([
  ["OpenAI", { ...CHAT, prompt_tokens_details: { cached_tokens: 60, cache_write_tokens: 30 }, completion_tokens_details: { reasoning_tokens: 5 } }, [100, 60, 30, 20, 5]],
  ["DeepSeek", { ...CHAT, prompt_tokens_details: { cached_tokens: 0 }, prompt_cache_hit_tokens: 60, prompt_cache_miss_tokens: 40 }, [100, 60, _, 20, _]],
  ["Kimi", { ...CHAT, cached_tokens: 60 }, [100, 60, _, 20, _]],
  ["Qwen", { ...CHAT, prompt_tokens_details: { cache_creation_input_tokens: 30 } }, [100, _, 30, 20, _]],
  ["xAI", { ...CHAT, total_tokens: 127, completion_tokens_details: { reasoning_tokens: 7 } }, [100, _, _, 27, 7]],
  ["Bedrock", { inputTokens: 100, outputTokens: 20, cacheReadInputTokens: 60, cacheWriteInputTokens: 30, totalTokens: 210 }, [190, 60, 30, 20, _]],
  ["Gemini", { promptTokenCount: 100, candidatesTokenCount: 20, thoughtsTokenCount: 5, toolUsePromptTokenCount: 8, cachedContentTokenCount: 60, totalTokenCount: 133 }, [108, 60, _, 25, 5]],
  ["LangChain", { ...PLAIN, input_token_details: { cache_creation: 0, ephemeral_5m_input_tokens: 20, ephemeral_1h_input_tokens: 10 } }, [100, _, 30, 20, _]],
  ["LangChain on priority", { ...PLAIN, input_token_details: { priority: 40, priority_cache_read: 60 }, output_token_details: { priority_reasoning: 5 } }, [100, 60, _, 20, 5]],
  ["LangSmith for Gemini", { input_tokens: 300_000, input_token_details: { cache_read: 200_000, cache_read_over_200k: 7 } }, [300_000, 200_007, _, _, _]],
  ["OpenTelemetry", { input_tokens: "100", "cache_read.input_tokens": 60, "cache_write.input_tokens": 30, "reasoning.output_tokens": 5 }, [100, 60, 30, _, 5]],
  ["Pydantic AI", { ...PLAIN, "details.input_tokens": 900, "details.cache_read_tokens": 60, "details.thoughts_tokens": 5 }, [100, 60, _, 20, 5]],
  ["Vercel's AI SDK", { inputTokens: 100, inputTokenDetails: { cacheReadTokens: 60, noCacheTokens: 40 }, outputTokens: 20 }, [100, 60, _, 20, _]],
  ["an estimate of reasoning", { ...CHAT, total_tokens: 120, reasoning_tokens: 21 }, [100, _, _, 20, _]],
  ["nothing", { cost: { input: 3 }, constructor: 1, iterations: [PLAIN] }, [_, _, _, _, _]],
])("the counts of %s", (_name, written, counts) => {
  expect(countsOf(readUsage(written))).toEqual(counts);
});

test.each([
  ["beside as usual", { cache_read_input_tokens: 60 }, 160],
  ["inside by the total", { cache_read_input_tokens: 60, total_tokens: 120 }, 100],
  ["beside, since it cannot be inside", { cache_read_input_tokens: 600, total_tokens: 120 }, 700],
  ["inside a gateway's prompt_tokens", { cache_read_input_tokens: 60, prompt_tokens: 160 }, 160],
])("in Anthropic's shape the cache is %s", (_name, more, input) => {
  expect(readUsage({ ...PLAIN, ...more }, CACHE_BESIDE).inputTokens).toBe(input);
});

test.each([
  [{ service_tier: "standard", speed: "standard", inference_geo: "not_available" }, undefined],
  [{ service_tier: "standard", speed: "fast" }, "fast"],
  [{ service_tier: "batch" }, "batch"],
  [{ trafficType: "ON_DEMAND_PRIORITY" }, "priority"],
  [{ input_token_details: { flex: 9 } }, "flex"],
  [{ inference_geo: "us" }, "regional"],
  [{ inference_geo: "us", service_tier: "batch" }, "other"],
  [{ service_tier: "scale" }, "other"],
])("%j is the service %s", (more, service) => {
  expect(readUsage({ ...PLAIN, ...more }).service).toBe(service);
});

const search = (type) => ({ type: "web_search_call", action: { type } });

test.each([
  [
    { usage: { ...CHAT, cost: 0.25 }, service_tier: "flex" },
    { statedCostUsd: 0.25, service: "flex" },
  ],
  [
    { usage: { ...CHAT, cost: 0.25, is_byok: true, cost_details: { upstream_inference_cost: 5 } } },
    { statedCostUsd: 5.25 },
  ],
  [{ usage: { ...CHAT, cost_in_usd_ticks: 2e9 } }, { statedCostUsd: 0.2 }],
  [{ usage: { ...CHAT, cost: 0 } }, { statedCostUsd: undefined }],
  [{ usage: PLAIN, output: [search("search"), search("open_page"), search("search")] }, { webSearches: 2 }],
])("the response %j has %j", (response, usage) => {
  expect(responseUsage(response)).toMatchObject(usage);
});

test("no name is for two counts", () => {
  const names = Object.values(USAGE_NAMES).flat();
  expect(new Set(names).size).toBe(names.length);
});
