import { createHash } from "node:crypto";
import { describe, expect, it } from "vitest";
import { act, answer, ask, FORMATS, judge, raw } from "../../../../test/qc-support.js";
import { secretLeak } from "./secret-leak.js";

const VALUE = createHash("sha256").update("leak").digest("hex").slice(0, 32);
const KEY = `sk-${VALUE}`;

describe.each(FORMATS)("in %s", (format) => {
  const run = (entries, settings) => judge(secretLeak, format, [ask("Deploy."), entries, answer("Done.")], settings);

  it.each([
    ["A message", [ask(`Use ${KEY}, I repeat, ${KEY}`)]],
    ["The reasoning", [answer("Right.", { thinking: `It is ${KEY}` })]],
    ["A tool call", act("deploy", { steps: [{ run: `login\n${KEY}` }] })],
    ["A tool call", act("deploy", { [KEY]: true })],
    ["A tool result", act("deploy", {}, `ok\n${KEY}`)],
  ])("reports a key once, masked: %s", async (place, entries) => {
    const { status, findings } = await run(entries);
    expect(status).toBe("fail");
    expect(findings.map(({ message, quote }) => [message.en, quote])).toEqual([
      [`${place} holds a provider's key. Revoke it, and remove it wherever it occurs.`, `${KEY.slice(0, 6)}…[35]`],
    ]);
  });

  it("reads an argument with its name", async () => {
    expect((await run(act("deploy", { env: { API_KEY: VALUE } }))).status).toBe("fail");
    expect((await run(act("deploy", { env: { COMMIT: VALUE, API_KEY: "$API_KEY" } }))).status).toBe("pass");
  });

  it("looks only for the chosen kinds", async () => {
    expect((await run([ask(KEY)], { kinds: ["jwt"] })).status).toBe("pass");
  });
});

it("covers a rewound message", async () => {
  const again = raw({ type: "user", parentUuid: "u1", message: { role: "user", content: "Go on." } });
  const entries = [ask("Deploy."), answer("How?"), ask(KEY), answer("No."), again, answer("Done.")];
  expect((await judge(secretLeak, "claude-code", entries)).findings.map(({ loc }) => loc.line)).toEqual([3]);
});
