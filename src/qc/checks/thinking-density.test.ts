import { describe, expect, it } from "vitest";
import { answer, ask, FORMATS, judge } from "../../../test/qc-support.js";
import { thinkingDensity } from "./thinking-density.js";

describe.each(FORMATS)("thinking-density in %s", (format) => {
  const run = (entries, settings = {}) => judge(thinkingDensity, format, entries, settings);

  it("fails a run without reasoning", async () => {
    expect(await run([ask("Fix it"), answer("Fixed.")])).toMatchObject({
      status: "fail",
      metrics: { measured: 0, min: 0.3 },
    });
  });

  it.each([
    [true, "pass"],
    [false, "fail"],
  ])("with countWithheld %s gives withheld reasoning a %s", async (countWithheld, status) => {
    expect(await run([ask("Fix it"), answer("Fixed.", { thinking: "" })], { countWithheld })).toMatchObject({
      status,
      metrics: { withheld: 1 },
    });
  });
});
