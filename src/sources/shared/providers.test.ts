import { describe, expect, test } from "vitest";
import { outline, readOne } from "../../../test/support.js";
import { anthropicBlock, anthropicResult } from "./anthropic.js";
import { geminiBlock } from "./gemini.js";
import { openAiBlock, openAiCalls, thinkingBlocks } from "./openai.js";
import { responsesReply, responsesResult } from "./responses.js";

/** Three bytes. */
const DATA = "AAAA";
const PNG = { partType: "image", mediaType: "image/png", byteSize: 3 };
const PDF = { partType: "file", mediaType: "application/pdf", byteSize: 3 };
const WITHHELD = { partType: "reasoning", content: "", signature: "sealed" };
const call = (toolName, args, more = {}) => ({ partType: "tool_use", callId: "c", toolName, arguments: args, ...more });

describe("Anthropic", () => {
  test.each([
    [{ type: "redacted_thinking", data: "sealed" }, WITHHELD],
    [{ type: "mcp_tool_use", id: "c", name: "find", server_name: "docs", input: { n: 1 } }, call("find", { n: 1 })],
    [{ type: "image", source: { type: "base64", media_type: "image/png", data: DATA } }, PNG],
    [
      { type: "image", source: { type: "url", url: "https://example.com/a" } },
      { partType: "image", uri: "https://example.com/a" },
    ],
    [{ type: "document", source: { type: "base64", media_type: "application/pdf", data: DATA } }, PDF],
    [
      { type: "document", source: { type: "text", media_type: "text/plain", data: "Notes" } },
      { partType: "file", mediaType: "text/plain", content: "Notes" },
    ],
    [{ type: "thinking", text: "Hm." }, { partType: "unknown" }],
    [{ type: "telepathy" }, { partType: "unknown", type: "telepathy" }],
  ])("the block %j", (block, part) => expect(anthropicBlock(block)).toMatchObject(part));

  test("a server's tool fails by the type of its content", () => {
    const content = { type: "web_search_tool_result_error", error_code: "unavailable" };
    const result = anthropicResult({ type: "web_search_tool_result", tool_use_id: "c", content });
    expect(result).toMatchObject({ callId: "c", isError: true });
  });
});

describe("Chat Completions", () => {
  test.each([
    [
      { type: "refusal", refusal: "No." },
      { partType: "text", content: "No." },
    ],
    [{ type: "image_url", image_url: { url: `data:image/png;base64,${DATA}` } }, PNG],
    [{ type: "input_image", image_url: `data:image/png;base64,${DATA}` }, PNG],
    [
      { type: "input_image", file_id: "file-1" },
      { partType: "image", uri: "file-1" },
    ],
    [
      { type: "input_audio", input_audio: { data: DATA, format: "wav" } },
      { partType: "file", byteSize: 3 },
    ],
    [{ type: "file", file: { file_data: `data:application/pdf;base64,${DATA}` } }, PDF],
    [
      { type: "input_file", file_id: "file-1" },
      { partType: "file", uri: "file-1" },
    ],
  ])("the part %j", (block, part) => expect(openAiBlock(block)).toMatchObject(part));

  test("a custom tool's input is no JSON", () => {
    const calls = openAiCalls([{ id: "c", type: "custom", custom: { name: "sql", input: "SELECT 1" } }]);
    expect(calls).toEqual([call("sql", "SELECT 1")]);
  });

  test("thinking blocks keep their signatures", () => {
    const blocks = [
      { type: "thinking", thinking: "Hm.", signature: "s" },
      { type: "redacted_thinking", data: "sealed" },
    ];
    expect(thinkingBlocks(blocks)).toEqual([{ partType: "reasoning", content: "Hm.", signature: "s" }, WITHHELD]);
  });

  test("a developer's message is a system prompt", async () => {
    const messages = ["developer", "user", "assistant"].map((role) => ({ role, content: "a" }));
    expect(outline((await readOne({ "a.json": { messages } })).model)).toEqual(["system: a", "human: a", "model: a"]);
  });
});

describe("Responses", () => {
  const HOSTED = { expectsResult: false };

  test.each([
    ["custom_tool_call", { call_id: "c", name: "sql", input: "SELECT 1" }, [call("sql", "SELECT 1")]],
    ["local_shell_call", { call_id: "c", action: { command: ["ls"] } }, [call("local_shell", { command: ["ls"] })]],
    ["shell_call", { call_id: "c", action: { commands: ["ls"] } }, [call("shell", { commands: ["ls"] })]],
    ["apply_patch_call", { call_id: "c", operation: { path: "a" } }, [call("apply_patch", { path: "a" })]],
    ["tool_search_call", { call_id: "c", arguments: { query: "q" } }, [call("tool_search", { query: "q" })]],
    ["web_search_call", { id: "c", action: { query: "q" } }, [call("web_search", { query: "q" }, HOSTED)]],
    [
      "image_generation_call",
      { id: "c", revised_prompt: "A cat", result: DATA },
      [call("image_generation", { revised_prompt: "A cat" }, HOSTED), { partType: "image", byteSize: 3 }],
    ],
    ["reasoning", { id: "rs_1", summary: [] }, [{ partType: "reasoning", content: "" }]],
  ])("the item %s", (type, fields, parts) => expect(responsesReply({ type, ...fields })).toMatchObject(parts));

  test.each([
    ["custom_tool_call_output", { call_id: "c", output: "x" }, "x"],
    ["local_shell_call_output", { id: "c", output: "x" }, "x"],
    ["apply_patch_call_output", { call_id: "c", output: "x" }, "x"],
    ["shell_call_output", { call_id: "c", output: [{ stdout: "x" }] }, '[{"stdout":"x"}]'],
    ["tool_search_output", { call_id: "c", tools: [{ name: "f" }] }, '[{"name":"f"}]'],
  ])("the result %s", (type, fields, content) => {
    expect(responsesResult({ type, ...fields })).toMatchObject({ callId: "c", content });
  });
});

test.each([
  [{ inlineData: { mimeType: "image/png", data: DATA } }, PNG],
  [{ fileData: { mimeType: "application/pdf", fileUri: "files/a" } }, { partType: "file", uri: "files/a" }],
  [{ thoughtSignature: "sealed" }, WITHHELD],
  [{ telepathy: {} }, { partType: "unknown", type: "telepathy" }],
])("Gemini's part %j", (part, block) => expect(geminiBlock(part)).toMatchObject(block));
