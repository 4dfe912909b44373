import { describe, expect, test } from "vitest";
import { act, answer, ask, FORMATS, judge, raw } from "../../../../test/qc-support.js";

import { validRoles } from "./valid-roles.js";

const narrated = { role: "narrator", content: "Meanwhile" };
const RECORDS = {
  "claude-code": { type: "user", message: narrated },
  openclaw: { type: "message", message: narrated },
  hermes: narrated,
};

describe.each(FORMATS)("%s", (format) => {
  test("the source's own roles pass", async () => {
    expect((await judge(validRoles, format, [ask("List it"), act("ls", {}), answer("Done.")])).status).toBe("pass");
  });

  test("another role fails", async () => {
    expect(await judge(validRoles, format, [ask("List it"), answer("Done."), raw(RECORDS[format])])).toMatchObject({
      status: "fail",
      metrics: { measured: 1, max: 0 },
      findings: [{ quote: "narrator" }],
    });
  });
});

test("a missing role is named as such", async () => {
  const { findings } = await judge(validRoles, "hermes", [ask("List it"), answer("Done."), raw({ content: "Hm" })]);
  expect(findings.map(({ message }) => message.en)).toEqual(["A message has no role."]);
});

test("an unknown record is no unknown role", async () => {
  const entries = [ask("List it"), answer("Done."), raw({ type: "weather" })];
  expect((await judge(validRoles, "claude-code", entries)).status).toBe("pass");
});
