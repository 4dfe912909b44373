import { describe, expect, it } from "vitest";
import { answer, ask, FORMATS, judge } from "../../../../test/qc-support.js";
import { languageRatio } from "./language-ratio.js";

describe.each(FORMATS)("language-ratio in %s", (format) => {
  const run = (entries, settings = {}) => judge(languageRatio, format, entries, settings);

  it.each([
    ["It is fixed now", "warn", 0.25],
    ["改好了src/main.ts和`the port`\n```js\nconst port = 80\n```", "pass", 1],
    ["改好了\r\n~~~\r\nnever closed", "pass", 1],
  ])("gives %j a %s", async (text, status, measured) => {
    expect(await run([ask("修复"), answer(text)])).toMatchObject({ status, metrics: { measured } });
  });
});
