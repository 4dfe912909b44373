import { describe, expect, it } from "vitest";
import { answer, ask, FORMATS, judge } from "../../../../test/qc-support.js";
import { junkInput } from "./junk-input.js";

describe.each(FORMATS)("junk-input in %s", (format) => {
  const run = (entries, settings = {}) => judge(junkInput, format, entries, settings);

  it.each(["test", "Ｔｅｓｔ 1", "asdf", "测试。", "1111", "???", "Lorem ipsum dolor sit amet"])(
    "fails %j",
    async (text) => {
      expect((await run([ask(text), answer("Hello.")])).findings.map(({ quote }) => quote)).toEqual([text]);
    },
  );

  it.each(["continue", "好的", "2", "y", "test the parser", "8888"])("passes %j as an answer", async (text) => {
    expect((await run([ask("Fix it"), answer("Which port?"), ask(text), answer("Fixed.")])).status).toBe("pass");
  });

  it("takes keywords as whole prompts", async () => {
    expect(
      (await run([ask("Demo!"), answer("Yes."), ask("Fix the demo")], { keywords: ["demo"] })).metrics.measured,
    ).toBe(1);
  });
});
