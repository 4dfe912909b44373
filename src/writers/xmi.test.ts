import { expect, test } from "vitest";
import { readOne, sample } from "../../test/support.js";
import { written } from "../../test/writer-support.js";
import { xmiWriter } from "./xmi.js";

async function withPart(fields) {
  const { model } = await readOne(sample("aider/timeout.md"));
  model.trajectories[0].messages[0].parts = [{ id: "p 1", partType: "text", loc: { file: "a" }, ...fields }];
  const { text, omitted } = written(xmiWriter, model);
  return { attributes: /<parts id="p 1" partType="text"(.*)>/.exec(text)[1], omitted };
}

test.each([
  [{}, "", {}],
  [{ content: "", isError: false, exitCode: 0 }, ' content="" isError="false" exitCode="0"', {}],
  [{ content: '一\r\n\t<"😀' }, ' content="一&#13;&#10;&#9;&#60;&#34;😀"', {}],
  [{ content: "a\0\x1b\ud800b" }, ' content="ab"', { "characters that XML forbids": 3 }],
  [{ arguments: null }, ' arguments="null"', {}],
  [{ arguments: ["\0"] }, ' arguments="[&#34;\\u0000&#34;]"', {}],
  [{ call: "p 1" }, ' call="//@trajectories.0/@messages.0/@parts.0"', {}],
  [{ call: "gone" }, "", { "references to missing elements": 1 }],
])("writes a part with %j", async (fields, attributes, omitted) => {
  expect(await withPart(fields)).toEqual({ attributes, omitted });
});
