// Harbor's own validator judges what the atif writer makes.
import { expect, test } from "vitest";
import { atifWriter } from "../../src/writers/atif/index.js";
import { jsonl, parseLines } from "../support.js";
import { sampleModels, written } from "../writer-support.js";
import { peerScript, runPeer } from "./peer.js";
import { pythonWith } from "./python.js";

const errorsIn = (documents: unknown[]) =>
  parseLines(
    runPeer([pythonWith("harbor", { version: "3.12" }), peerScript("validate_atif.py")], { input: jsonl(documents) }),
  );

const ANCHOR = "⟨12·ab3f⟩";
const TEXTS = new Set(["content", "title", "cwd", "toolName", "name", "description", "uri", "rawArguments", "callId"]);
const redacted = (model) =>
  JSON.parse(JSON.stringify(model), (key, value) => {
    if (key === "arguments") return { [ANCHOR]: ANCHOR };
    return TEXTS.has(key) && typeof value === "string" ? ANCHOR : value;
  });

test("Harbor accepts every sample, plain and redacted", async () => {
  const models = await sampleModels();
  const documents = [...models, ...models.map(redacted)].flatMap((model) => written(atifWriter, model).documents);
  expect(documents).toHaveLength(models.length * 2);
  expect(errorsIn(documents)).toEqual(documents.map(() => []));
});

test("Harbor refuses a document that is broken", async () => {
  const [model] = await sampleModels(["claude-code"]);
  const [good] = written(atifWriter, model).documents;
  const withStep = (fields) => ({ ...good, steps: [{ ...good.steps[0], ...fields }] });
  const broken = [
    { ...good, trajkit: {} },
    withStep({ step_id: 2 }),
    withStep({ observation: { results: [{ source_call_id: "elsewhere" }] } }),
  ];
  expect(errorsIn(broken)).toEqual([
    [expect.stringContaining("unexpected field")],
    [expect.stringContaining("sequential from 1")],
    [expect.stringContaining("'elsewhere' which is not found")],
  ]);
});
