import { describe, expect, it } from "vitest";
import { answer, ask, FORMATS, judge } from "../../../../test/qc-support.js";
import { thinkingSignature } from "./thinking-signature.js";

describe.each(FORMATS)("thinking-signature in %s", (format) => {
  const run = (entries, settings = {}) => judge(thinkingSignature, format, entries, settings);

  it.each([
    [{}, "pass"],
    [{ signature: "" }, "fail"],
    [{ signature: "sig" }, "fail"],
    [{ signature: "A".repeat(200) }, "fail"],
    [{ signature: "", model: "glm-4.6" }, "skip"],
  ])("gives %j a %s", async (more, status) => {
    expect((await run([ask("Fix it"), answer("Fixed.", { thinking: "The port is wrong.", ...more })])).status).toBe(
      status,
    );
  });
});
