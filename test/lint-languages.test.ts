// The linter's commands in Chinese, and what must not change with the language.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { notInChinese } from "./lint-chinese.js";
import { say, use } from "./lint-support.js";
import { valuesOf } from "./secrets/values.js";
import { folderWith, trajkit } from "./support.js";

vi.setConfig({ testTimeout: 120_000 });

const trace = (...steps) => ({ run_id: "r1", steps: steps.flat() });
const TOOLS = { book_1: { schema: { type: "object", required: ["seats"], additionalProperties: false } } };
const FILES = {
  "t.json": trace(say("订座。"), use("book_1", { n1: 2 }, { status: "error", content: "满" }), use("ask_1", {})),
  "tools.json": TOOLS,
  "case.yaml":
    "id: c1\nexpected_calls: [{ tool: pay_1 }]\nforbidden_calls: [{ tool: ask_1 }]\nbudget: { calls: 1, tokens: 9 }",
};

function run(line: string, files = FILES) {
  const cwd = folderWith(files);
  const { stdout, stderr } = trajkit(line.split(" "), { cwd });
  return { text: stdout + stderr, read: (name: string) => readFileSync(join(cwd, name), "utf8") };
}

/** Each line by itself, since a heading may hold only names. */
const englishIn = (text: string, names: string[]) =>
  text.split("\n").filter((line) => notInChinese([{ en: "-", zh: `中${line}` }], names).length > 0);

const textOf = (page: string) =>
  page
    .replace(/<head>.*<\/head>/s, "")
    .replace(/<code>.*?<\/code>|<div class="code">.*?<\/div>|<[^>]*>/gs, "\n")
    .replaceAll("&#34;", '"');

test("check is Chinese in the terminal, on its page and in JUnit", () => {
  const { text, read } = run(
    "check t.json --tools tools.json --include-candidates --lang zh --html p.html --junit j.xml",
  );
  const names = ["native", "steps", "trajkit", "include", "candidates"];
  const breach = '对“book_1”的调用不符合其 schema：顶层缺少必填字段 "seats"；顶层不能有额外的字段 "n1"。';
  const junit = Array.from(
    read("j.xml").matchAll(/ (?:name|message)="([^"]*)"|>([^<]+)</g),
    ([, value, inner]) => value ?? inner,
  );
  for (const shown of [text, textOf(read("p.html")), junit.join("\n").replaceAll("&#34;", '"')]) {
    expect(shown).toContain(breach);
    expect(englishIn(shown, [...names, "check"])).toEqual([]);
  }
});

test.each(["json", "sarif"])("check --%s is the same in either language", (format) => {
  const [en, zh] = ["en", "zh"].map((lang) => run(`check t.json --tools tools.json --${format} - --lang ${lang}`).text);
  expect(en).toContain("The call to book_1 breaks its schema");
  expect(zh).toBe(en);
});

test("evaluate is Chinese, and its JSON is the same in either language", () => {
  const line = "evaluate t.json --case case.yaml --tools tools.json";
  const { text } = run(`${line} --lang zh`);
  expect(text).toContain("调用了禁止的“ask_1”。");
  expect(englishIn(text, ["native", "steps"])).toEqual([]);
  expect(run(`${line} --json --lang zh`).text).toBe(run(`${line} --json --lang en`).text);
});

test("demo is Chinese in the terminal and on its page", () => {
  const { text, read } = run("demo --runs 1 --lang zh --html p.html");
  expect(englishIn(text, ["timeout", "error"])).toEqual([]);
  expect(textOf(read("p.html"))).toContain("本页的问题都是故意植入的。");
});

test.each([
  [
    "--tools f.json",
    { "f.json": { a: { schema: { type: 3 } } } },
    "工具“a”的参数 schema 不是有效的 JSON Schema：/type ",
  ],
  ["--tools f.json", { "f.json": { a: { polling: true } } }, 'a.polling 未被采用：它应放在 "metadata" 之下。'],
  ["--config f.toml", { "f.toml": '[policy]\nforbidden_reads = ["!a"]' }, "是一条例外，但前面没有可排除的条目。"],
  ["--baseline f.json", { "f.json": { version: 1, files: 3 } }, "files 必须是一个对象。请恢复该文件"],
  ["--config f.toml", { "f.toml": "\nrules = ?" }, "第 2 行第 9 列：不是合法的 TOML"],
  ["--rules R201", {}, "R201 没有可检查的内容。"],
])("a fault in %s is told in Chinese", (flags, files, message) => {
  expect(run(`check t.json --lang zh ${flags}`, { ...FILES, ...files }).text).toContain(message);
});

const values = valuesOf(0, "findings");
const [KEY, PASSWORD] = [`sk-proj-${values.alnum(48)}`, `Kx7${values.alnum(9)}`];
const LEAKY = {
  "t.json": trace(
    say("Log in."),
    use("login", { password: PASSWORD }, { status: "error", error: `${"x ".repeat(45)}${KEY}` }),
    use("bash", { command: `mysql -u root --password=${PASSWORD}` }, "Welcome."),
    use("notify", {}, { status: "error", error: "wen.qiao@mail.test.cn /home/wenqiao" }),
    use("sign", { key: KEY }, { status: "error", error: `refused ${KEY}` }),
  ),
  "tools.json": { login: { value_origins: { password: "provided" } } },
  "trajkit.toml": 'tools = "tools.json"\n[policy]\nforbidden_commands = ["mysql"]',
};
const exported = (flags: string) => run(`convert t.json --to html --out m.html ${flags}`, LEAKY).read("m.html");
const labelsIn = (page: string) =>
  Array.from(page.matchAll(/"labelZh":("(?:\\.|[^"])*")/g), ([, label]) => JSON.parse(label));

test("a secret is masked in the Chinese of every report, and the words after it stay", () => {
  const { text, read } = run("check t.json --include-candidates --lang zh --html p.html --junit j.xml", LEAKY);
  const labels = labelsIn(exported("--redact none")).join("\n");
  for (const shown of [text, read("p.html"), read("j.xml"), labels]) {
    expect(shown).toContain("--password=…[12]”，违反了策略");
    expect([PASSWORD, KEY.slice(0, 12)].filter((secret) => shown.includes(secret))).toEqual([]);
  }
});

test("an anchored export has only anchors for the Chinese of its findings", () => {
  const labels = labelsIn(exported("--redact anchor"));
  expect(labels.length).toBeGreaterThan(3);
  expect(labels.filter((label) => !/^⟨\d+·\w+⟩$/.test(label))).toEqual([]);
});

test("personal data is hidden in the Chinese of an export's findings", () => {
  expect(labelsIn(exported("--redact secrets"))).toContainEqual(
    expect.stringMatching(/^“notify”调用失败（\[email-\w+\] \/home\/user-\w+）$/),
  );
});

test("a plugin's rule may give a text for every language, or one in each", () => {
  const plugin = `export const apiVersion = 1;
    export default () => ({ rules: [{
      id: "acme", findingType: "first_call", title: { en: "First call", zh: "首次调用" }, explanation: "Why.", tiers: ["hard_event"],
      check({ calls }, context) {
        context.report({ tier: "hard_event", summary: { en: "It began.", zh: "开始了。" }, steps: [calls[0]] });
        context.suppress("not_recorded", "no clock");
      },
    }] });`;
  const { text } = run("check t.json --plugin p.mjs --rules acme --lang zh", { ...FILES, "p.mjs": plugin });
  expect(text).toMatch(/acme 首次调用.*\n +开始了。.*acme +no clock/s);
});
