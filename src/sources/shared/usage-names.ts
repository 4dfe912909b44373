// The names under which providers, instrumentors and agents write what a call used. docs/tokens.md lists the releases
// that they were checked against. A name is in snake case, with `_` for each dot, and without its CONTAINERS.

export const USAGE_NAMES = {
  /** Chat Completions' count. Whoever writes it beside `input_tokens` means the whole prompt by it. */
  prompt: ["prompt_tokens", "prompt", "prompt_token_count"],
  input: ["input_tokens", "input", "input_other"],
  /** Gemini's count for the results of its own tools, which lies beside the prompt. */
  toolInput: ["tool_use_prompt_token_count"],
  output: ["output_tokens", "completion_tokens", "output", "completion", "candidates_token_count"],
  total: ["total_tokens", "total", "total_token_count"],
  cacheRead: [
    "cache_read_input_tokens", // Anthropic, Bedrock, OpenTelemetry
    "cached_tokens", // OpenAI, and Qwen, Doubao, Kimi, GLM and the others that follow it
    "prompt_cache_hit_tokens", // DeepSeek
    "cached_content_token_count", // Gemini
    "cached_input_tokens", // Codex, Vercel's AI SDK
    "cache_read_tokens", // Pydantic AI, Vercel's AI SDK, ATIF 2
    "cache_read", // LangChain, OpenInference, pi, OpenCode
    "priority_cache_read", // LangChain
    "flex_cache_read", // LangChain
    "input_cache_read", // Langfuse, Kimi Code
    "input_cached_tokens", // Langfuse
    "cached", // Gemini CLI
  ],
  /** LangSmith's wrapper for Gemini stops `cache_read` at 200,000. */
  moreCacheRead: ["cache_read_over_200k"],
  cacheWrite: [
    "cache_creation_input_tokens", // Anthropic, Qwen, OpenTelemetry's conventions
    "cache_write_input_tokens", // Bedrock, Codex, Strands, OpenTelemetry's utilities
    "cache_write_tokens", // OpenAI, OpenRouter, Pydantic AI, Vercel's AI SDK
    "cache_creation_tokens", // LiteLLM, OpenLIT
    "cache_creation", // LangChain
    "priority_cache_creation", // LangChain
    "flex_cache_creation", // LangChain
    "cache_write", // OpenInference, pi, OpenCode
    "input_cache_creation", // Langfuse, Kimi Code
  ],
  /** LangChain writes 0 or nothing for all writes where it has these two. Anthropic's own count of all is right. */
  cacheWrite5m: [
    "ephemeral_5m_input_tokens", // LangChain, LiteLLM
    "input_ephemeral_5m_input_tokens", // Langfuse
    "input_cache_creation_5m", // Langfuse
  ],
  cacheWrite1h: [
    "ephemeral_1h_input_tokens", // LangChain, LiteLLM, Pydantic AI
    "cache_creation_ephemeral_1h_input_tokens", // Anthropic
    "input_ephemeral_1h_input_tokens", // Langfuse
    "input_cache_creation_1h", // Langfuse
    "cache_write_1h", // pi
  ],
  /** trajkit's export of a count that Cline does not split. */
  cacheReadOrWrite: ["cache_read_or_write_tokens"],
  reasoning: [
    "reasoning_tokens", // OpenAI and those that follow it, OpenLLMetry, OpenLIT
    "thinking_tokens", // Anthropic
    "thoughts_token_count", // Gemini
    "reasoning_output_tokens", // OpenTelemetry, Codex
    "thoughts_tokens", // Pydantic AI, Harbor
    "thoughts", // Gemini CLI
    "reasoning", // LangChain, OpenInference, pi, OpenCode
    "priority_reasoning", // LangChain
    "flex_reasoning", // LangChain
    "output_reasoning", // Langfuse
    "output_reasoning_tokens", // Langfuse
  ],
  webSearches: ["web_search_requests", "tool_usage_web_search"],
  /** LangChain shows the service by the name of a count. */
  priority: ["priority", "input_priority"],
  flex: ["flex", "input_flex"],
  tier: ["service_tier", "traffic_type"],
  speed: ["speed"],
  region: ["inference_geo"],
} as const;

export type UsageField = keyof typeof USAGE_NAMES;

/** Objects that hold parts of the counts. An input or output count in one of them is not the call's. */
export const CONTAINERS = [
  "prompt_tokens_details",
  "completion_tokens_details",
  "input_tokens_details",
  "output_tokens_details",
  "input_token_details",
  "output_token_details",
  "cache_creation_token_details",
  "prompt_details",
  "completion_details",
  "details",
  "extra",
  "server_tool_use",
  "server_tool_use_details",
];
