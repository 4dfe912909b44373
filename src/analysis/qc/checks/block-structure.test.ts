import { describe, expect, test } from "vitest";
import { answer, ask, FORMATS, judge, raw } from "../../../../test/qc-support.js";

import { blockStructure } from "./block-structure.js";

const replyWith = (format, block) =>
  format === "hermes" ? raw({ role: "assistant", content: [block] }) : answer("Here.", { blocks: [block] });

describe.each(FORMATS)("%s", (format) => {
  test.each([
    [{ type: "text", text: "More." }, []],
    [{ type: "hologram" }, ["A content block is of a type that its source does not define."]],
    [{ type: "text" }, ["A content block lacks a required field."]],
    [{ colour: "red" }, ["A content block has no type."]],
  ])("%j gives %j", async (block, messages) => {
    const { findings } = await judge(blockStructure, format, [ask("Show it"), replyWith(format, block)]);
    expect(findings.map(({ message }) => message.en)).toEqual(messages);
  });
});
