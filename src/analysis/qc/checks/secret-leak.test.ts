import { createHash } from "node:crypto";
import { describe, expect, it } from "vitest";
import { act, answer, ask, FORMATS, judge, judgeFiles, raw } from "../../../../test/qc-support.js";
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

  it("says of a short secret what it is, how long, and under which name", async () => {
    const password = `Zq${VALUE.slice(0, 7)}X9`;
    for (const entries of [
      [ask(`export DB_PASSWORD=${password}`)],
      act("deploy", { run: `cd\nDB_PASSWORD=${password}` }),
    ])
      expect((await run(entries)).findings.map(({ quote }) => quote)).toEqual(["DB_PASSWORD: …[11]"]);
    const [{ message, quote }] = (await run([ask(`postgres://shop:${password}@db.internal/shop`)])).findings;
    expect([message.zh, quote]).toEqual([expect.stringContaining("密码或令牌（共 11 个字符，已脱敏）。"), undefined]);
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

it("covers a tool's definition and a session's title", async () => {
  const messages = [
    { role: "user", content: "Deploy." },
    { role: "assistant", content: "Done." },
  ];
  const parameters = { type: "object", properties: { api_key: { type: "string", default: VALUE } } };
  const tools = [{ type: "function", function: { name: "deploy", parameters } }];
  const prompt = {
    type: "user",
    uuid: "u1",
    parentUuid: null,
    sessionId: "s",
    isSidechain: false,
    message: messages[0],
  };
  const inputs = [
    { "a.json": { tools, messages } },
    { "s.jsonl": [prompt, { type: "custom-title", customTitle: KEY }] },
  ];
  const results = await Promise.all(inputs.map((files) => judgeFiles(secretLeak, files)));
  const places = results.flatMap(({ findings }) => findings.map(({ message }) => message.en.split(" holds")[0]));
  expect(places).toEqual(["A tool's definition", "The log's metadata"]);
});
