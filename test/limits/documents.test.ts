import { readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Lexer } from "yaml";
import { LIMITS } from "../../src/base/limits.js";
import { folderWith, parseLines, sample } from "../support.js";
import { type Caps, gzipOfSize } from "./support.js";
import { type Attempt, expectRefusal, inspect, LOG, run, trial } from "./trial.js";

const TRACE = readFileSync(sample("agent-trace/room.yaml"), "utf8");
const PRICES = readFileSync(sample("prices.yaml"), "utf8");
const ROOM = sample("agent-trace/room.yaml");

const evaluate = (content, caps?: Caps) => run(["evaluate", ROOM, "--case", "case"], { case: content }, caps);
const price = (content, caps?: Caps) => run(["stats", ROOM, "--prices", "prices"], { prices: content }, caps);
const lint = (flag, name, content, caps?: Caps) => run(["check", ROOM, flag, name], { [name]: content }, caps);

const [SAY, SAID] = [
  `{"type":"user","session_id":"${parseLines(LOG)[0].session_id}","message":{"role":"user","content":"`,
  '"}}',
];
trial(
  "lineBytes",
  "a line",
  (size, caps) => inspect(gzipOfSize(Buffer.byteLength(LOG) + size + 1, LOG + SAY, "word ", `${SAID}\n`), caps),
  { at: { mib: 1500, seconds: 30 }, past: { mib: 600, seconds: 15 } },
);

const [CHAT, CHATTED] = ['{\n"messages":[{"role":"user","content":"Hi"},\n{"role":"assistant","content":"', '"}]}'];
trial("documentBytes", "a JSON document", (size, caps) => inspect(gzipOfSize(size, CHAT, "word ", CHATTED), caps), {
  // Chunks, bytes, text and the parsed value are four copies, and none need be collected before the end.
  at: { mib: 2400, seconds: 60 },
  past: { mib: 1500, seconds: 20 },
});

const lists = (levels: number) => "[".repeat(levels) + "]".repeat(levels);
const indented = (levels: number) => `\n  ${"- ".repeat(levels)}1`;
const NESTED: Record<string, Attempt> = {
  "a line": (levels) => inspect(`${LOG}${SAY}Hi"},"more":${lists(levels - 1)}}\n`),
  "a JSON document": (levels) => inspect(`${CHAT}Hi"}],"more":${lists(levels - 1)}}`),
  "YAML in brackets": (levels) => inspect(TRACE.replace("bookings: 1", `bookings: ${lists(levels - 2)}`)),
  "YAML in blocks": (levels) => inspect(TRACE.replace("{ bookings: 1 }", `\n bookings:${indented(levels - 2)}`)),
  "a case": (levels) => evaluate(`id: c\nforbidden_calls: [{ tool: t, arguments: { a: ${lists(levels - 4)} } }]`),
  "a tools file": (levels) =>
    lint("--tools", "tools.json", `{"tools":{"t":{"schema":{"default":${lists(levels - 4)}}}}}`),
  "TOML in brackets": (levels) => lint("--config", "pyproject.toml", `a = ${lists(levels - 1)}\n[tool.tracelint]`),
  "TOML with dots": (levels) => lint("--config", "pyproject.toml", `${"a.".repeat(levels - 1)}a = 1\n[tool.tracelint]`),
};
for (const [what, attempt] of Object.entries(NESTED)) trial("nesting", what, attempt);

test.each(
  Object.entries<Attempt>({
    ...NESTED,
    "a price list": (levels) => price(`${PRICES}\nmore: ${lists(levels)}`),
    "a baseline": (levels) => lint("--baseline", "baseline.json", lists(levels)),
    "the gate's configuration": (levels) => run(["qc", ROOM, "--config", "qc.json"], { "qc.json": lists(levels) }),
    "an alias inside its anchor": () => evaluate("id: c\nfinal_state: &a { b: *a, c: *a }"),
  }),
)("nesting that would overflow the stack is refused by name: %s", (_, attempt) =>
  expectRefusal("nesting", attempt(100_000)),
);

const tokensIn = (yaml: string) => [...new Lexer().lex(yaml)].length;
const padded = (start: string, tokens: number) => start + "\n".repeat(tokens - tokensIn(start));
const STEP = "  - { action_type: tool_call, tool_name: look, arguments: { at: 1 }, observation: The room is free. }\n";
const steps = (tokens: number) =>
  padded(`trace_id: t\ngoal: Go\nsteps:\n${STEP.repeat(tokens / tokensIn(STEP) - 1)}`, tokens);
const YAML_CAPS = { mib: 600, seconds: 20 };
trial("yamlTokens", "a trace of short steps", (tokens, caps) => inspect(steps(tokens), caps), {
  at: YAML_CAPS,
  past: YAML_CAPS,
});
trial("yamlTokens", "a case", (tokens) => evaluate(padded("id: c\n", tokens), YAML_CAPS));

test("a YAML document past a limit costs that document alone", () => {
  const { text } = inspect([TRACE, `a: ${lists(100_000)}\n`, TRACE.replace("0412", "0413")].join("---\n"));
  expect(text.match(/^. (ok|rejected)(?= +input)/gm)).toEqual(["● ok", "○ rejected", "● ok"]);
  expect(text).toContain(`input:${TRACE.split("\n").length}`);
});

const repeats = (count: number) => `[&a x${", *a".repeat(count)}]`;
trial("yamlAliases", "a trace", (count) => inspect(TRACE.replace("bookings: 1", `bookings: ${repeats(count)}`)));
trial("yamlAliases", "a case", (count) =>
  evaluate(`id: c\nforbidden_calls: [{ tool: t, arguments: { a: ${repeats(count)} } }]`),
);

test.each([
  ["lists", (aliases) => `[${aliases}]`],
  ["merged mappings", (aliases) => `{ <<: [${aliases}] }`],
])("aliases that multiply through %s are refused by name", (_, wrap) => {
  const levels = Array.from(
    { length: 30 },
    (_, n) => `a${n + 1}: &a${n + 1} ${wrap(Array(9).fill(`*a${n}`).join(", "))}`,
  );
  return expectRefusal("yamlAliases", inspect(`${TRACE}a0: &a0 { x: 1 }\n${levels.join("\n")}`));
});

trial(
  "settingsBytes",
  "a tools file",
  (size, caps) => lint("--tools", "tools.json", '{"tools":{}}'.padEnd(size), caps),
  {
    at: { mib: 1200, seconds: 15 },
    past: { mib: 700, seconds: 10 },
  },
);

test("a settings file far past the limit costs no more", () => {
  const folder = folderWith({ "tools.json": "" });
  truncateSync(join(folder, "tools.json"), 8 * LIMITS.settingsBytes);
  return expectRefusal(
    "settingsBytes",
    run(["check", ROOM, "--tools", "tools.json"], folder, { mib: 700, seconds: 10 }),
  );
});
