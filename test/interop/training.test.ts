import { join } from "node:path";
import { expect, test } from "vitest";
import { openAiWriter } from "../../src/writers/openai.js";
import { shareGptWriter } from "../../src/writers/sharegpt.js";
import { folderWith } from "../support.js";
import { sampleModels, written } from "../writer-support.js";
import { peerScript, runPeer } from "./peer.js";
import { pythonWith } from "./python.js";

test("Hugging Face datasets loads the rows of every sample unchanged", async () => {
  const models = await sampleModels();
  const rowsOf = (writer, options = {}) => models.flatMap((model) => written(writer, model, options).documents);
  const files = {
    "strings.jsonl": rowsOf(openAiWriter),
    "objects.jsonl": rowsOf(openAiWriter, { arguments: "object" }),
    "sharegpt.jsonl": rowsOf(shareGptWriter),
  };
  const folder = folderWith(files);
  const paths = Object.keys(files).map((name) => join(folder, name));
  const env = { HF_HUB_OFFLINE: "1", HF_DATASETS_OFFLINE: "1" };
  const [strings, objects, shareGpt] = JSON.parse(
    runPeer([pythonWith("training"), peerScript("load_rows.py"), ...paths], { env }),
  );
  // Arrow gives null for a column that a row lacks.
  const withTools = (rows) => rows.map((row) => ({ tools: null, ...row }));
  expect(strings.length).toBeGreaterThan(50);
  expect.soft(strings).toEqual(withTools(files["strings.jsonl"]));
  expect.soft(objects).toEqual(withTools(files["objects.jsonl"]));
  expect.soft(shareGpt).toEqual(files["sharegpt.jsonl"]);
  for (const { conversations } of shareGpt) {
    const sides = conversations.map(({ from }) => (from === "human" || from === "observation" ? "u" : "m"));
    expect(sides.join("")).toMatch(/^(um)+$/);
  }
});
