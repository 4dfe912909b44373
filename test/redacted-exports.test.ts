import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { valuesOf } from "./secrets/values.js";
import { folderWith, parseLines, trajkit } from "./support.js";

vi.setConfig({ testTimeout: 60_000 });

const values = valuesOf(0, "exports");
const [KEY, PASSWORD] = [`sk-proj-${values.alnum(48)}`, `Kx7@${values.alnum(9)}`];

const chat = (...replies) => ({
  messages: replies.flatMap((content) => [
    { role: "user", content: "Go on." },
    { role: "assistant", content },
  ]),
});

function converted(content, flags = "", files = {}) {
  const cwd = folderWith({ "a.json": content, ...files });
  const run = trajkit(`convert a.json --to openai --manifest m.json ${flags}`.trim().split(" "), { cwd });
  const messages = parseLines(run.stdout)[0]?.messages ?? [];
  const manifest = () => JSON.parse(readFileSync(join(cwd, "m.json"), "utf8"));
  return {
    ...run,
    manifest,
    messages,
    replies: messages.filter(({ role }) => role === "assistant").map((m) => m.content),
  };
}

test("a secret has one stand-in of its shape, wherever and however it is written", () => {
  const texts = [
    `password = "${PASSWORD}"`,
    `I typed ${PASSWORD}.`,
    `?p=${encodeURIComponent(PASSWORD)}`,
    `Use ${KEY}`,
  ];
  const { replies, manifest, stderr } = converted(chat(...texts));
  const standIn = replies[0].slice(12, -1);
  expect(standIn).toMatch(/^[A-Z][a-z]\d@[A-Za-z\d]{9}$/);
  expect(standIn).not.toBe(PASSWORD);
  expect(replies.slice(1, 3)).toEqual([`I typed ${standIn}.`, `?p=${encodeURIComponent(standIn)}`]);
  expect(replies[3]).toMatch(/^Use sk-proj-[A-Za-z\d]{48}$/);
  expect(replies[3]).not.toContain(KEY.slice(8, 16));
  expect(manifest()).toMatchObject({
    settings: { redact: "credentials" },
    sessions: [{ input: "a.json", redacted: 4, redactedKinds: { assignment: 3, "api-key": 1 } }],
    totals: { redacted: 4, redactedKinds: { assignment: 3, "api-key": 1 } },
  });
  expect(stderr).toContain("Redacted 4 texts: assignment (3), api-key (1).");
});

test("stand-ins are the same however the file was saved, and follow the user's key if there is one", () => {
  const run = chat(`password = "${PASSWORD}"`, 'password = "Maple!4071"', 'password = "Cedar!9305"');
  const { replies } = converted(run);
  expect(new Set(replies).size).toBe(3);
  expect(converted(`\ufeff${JSON.stringify(run, null, 2).replaceAll("\n", "\r\n")}`).replies).toEqual(replies);
  const keyed = (content, key) => converted(content, `--redact-key ${key}`).replies.at(-1);
  expect(keyed(run, "one")).toBe(keyed(chat('password = "Cedar!9305"'), "one"));
  expect(keyed(run, "one")).not.toBe(keyed(run, "two"));
});

test("arguments keep the model's spelling, and a number stays a number", () => {
  const spelled = `{ "env": [{"name": "DB_PASSWORD", "value": "${PASSWORD}"}],  "password": 904817 }`;
  const call = { id: "c", type: "function", function: { name: "run", arguments: spelled } };
  const { messages } = converted({
    messages: [
      { role: "user", content: "Run it." },
      { role: "assistant", tool_calls: [call] },
      { role: "tool", tool_call_id: "c", content: "Done." },
    ],
  });
  const written = messages[1].tool_calls[0].function.arguments;
  expect(written).toMatch(
    /^\{ "env": \[\{"name": "DB_PASSWORD", "value": "\w{3}@\w{9}"\}\], {2}"password": [1-9]\d{5} \}$/,
  );
  expect([PASSWORD, "904817"].filter((secret) => written.includes(secret))).toEqual([]);
});

test("the password inside an encoded header is hidden where it stands in clear", () => {
  const header = `Authorization: Basic ${Buffer.from(`deploy:${PASSWORD}`).toString("base64")}`;
  expect(converted(chat(header, `That is ${PASSWORD}`)).stdout).not.toContain(PASSWORD);
});

test("a name that a home folder has shown is hidden in the whole run, unless it is a word of code", () => {
  const run = chat(
    "cd /home/haoran/shop",
    "Haoran wrote it: haoran@box:~$ ls haorans",
    "cd /home/max/a",
    "max(1) max@box:~$",
  );
  expect(converted(run).replies[0]).toBe("cd /home/haoran/shop");
  const { replies } = converted(run, "--redact secrets");
  const [name, word] = [replies[0].split("/")[2], replies[2].split("/")[2]];
  expect([name, word]).toEqual([
    expect.stringMatching(/^(?!haoran)[a-z]{6}$/),
    expect.stringMatching(/^(?!max)[a-z]{3}$/),
  ]);
  expect(replies[1]).toBe(`${name[0].toUpperCase()}${name.slice(1)} wrote it: ${name}@box:~$ ls haorans`);
  expect(replies[3]).toBe(`max(1) ${word}@box:~$`);
});

test("a page's route is taken for no name elsewhere", () => {
  const { replies } = converted(
    chat('push("/home/orders/list") or "/home/settings"', "Read the orders and settings."),
    "--redact secrets",
  );
  expect(replies[1]).toBe("Read the orders and settings.");
});

test("terms are hidden in any case and inside names, also in the manifest", () => {
  const files = { "terms.txt": "\ufeffquillon\r\n\r\n  青鸟计划 \r\nmain\r\n" };
  const run = chat("QuillonClient of QUILLON_DB, not aquillons.", "这是青鸟计划的代码。");
  const { replies, manifest } = converted(run, "--redact-terms terms.txt", files);
  expect(replies[0]).toMatch(/^(?!Quillon)[A-Z][a-z]{6}Client of (?!QUILLON)[A-Z]{7}_DB, not aquillons\.$/);
  expect(replies[1]).toMatch(/^这是(?!青鸟计划).{4}的代码。$/);
  expect(manifest().totals.redactedKinds).toEqual({ term: 3 });

  const cwd = folderWith({ "quillon/a.json": run, ...files });
  const flags = "--to model --redact-terms terms.txt --manifest m.json".split(" ");
  const { stdout } = trajkit(["convert", "quillon", ...flags], { cwd });
  expect(stdout + readFileSync(join(cwd, "m.json"), "utf8")).not.toMatch(/\bquillon/i);
  expect(trajkit(["inspect", "-"], { input: stdout }).code).toBe(0);
});

test.each([
  ["--redact-terms terms.txt", "quillon\nq\n", "line 2 has one character"],
  ["--redact-terms terms.txt", "\n", "it has no term"],
  ["--redact-terms absent.txt", "", "Cannot use absent.txt"],
  ["--redact-terms terms.txt --redact none", "quillon", "--redact none hides nothing"],
  ["--redact-key k --redact none", "", "--redact-key needs"],
])("%s is refused with %j", (flags, terms, message) => {
  const { code, stdout, stderr } = converted(chat("Hello."), flags, { "terms.txt": terms });
  expect([code, stdout]).toEqual([3, ""]);
  expect(stderr).toContain(message);
});
