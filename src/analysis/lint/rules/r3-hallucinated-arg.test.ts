import { describe, expect, test } from "vitest";
import { lintSteps, say, use, verdictsOf } from "../../../../test/lint-support.js";
import { hallucinatedArg as rule } from "./r3-hallucinated-arg.js";

const PROVIDED = { type: "string", "x-value-origin": "provided" };
const TOOLS = { act: { schema: { properties: { value: PROVIDED } } }, make: { value_origins: { key: "generated" } } };
const act = (value: unknown, result: string | object = "done") => use("act", { value }, result);

// With many values, every word is looked up instead of each value being searched for.
describe.each([0, 40])("beside %i other values", (count) => {
  const others = Array.from({ length: count }, (_, index) => `other${index}x`);
  const judge = (prompt: string, value: unknown) =>
    verdictsOf(rule, [say(`${prompt}\nAlso ${others.join(" ")}`), act([value, ...others])], TOOLS);

  test.each([
    ["ticket ab_1234", "AB-1234"],
    ["ticket AB1234", "AB-1234"],
    ["order 58213", "ORD-58213"],
    ["order ORD-58213", "58213"],
    ["工单７７１２０", "77120"],
    ["我想去北京出差", "北京"],
    ["pay 2,450", 2450],
    ["pay 2.450,50", 2450.5],
    ["pay 2450.00", "2450"],
    ["预算1.2万", 12000],
    ["两千四百五十元", 2450],
    ["two hundred and forty-five seats", 245],
    ["take 15% off", 0.15],
    ["call (555) 010-9921", "+15550109921"],
    ["on March 5th, 2027", "2027-03-05"],
    ["on 5 March", "2027-03-05T09:00:00Z"],
    ["on 05/03/2027", "2027-03-05"],
    ["二〇二七年三月十五日", "2027-03-15"],
    ["in C:\\work, open notes.txt", "C:\\work\\notes.txt"],
    ["owner acme, repository widgets", "acme-widgets"],
    ['{"city":"\\u5317\\u4eac"}', "北京"],
    ['"first\\nAB-1234"', "AB-1234"],
    ["\u001b[32mAB-1234", "AB-1234"],
    ["id 0f8fad5b-d9cb-469f-a165-70867728950e", "0F8FAD5BD9CB469FA16570867728950E"],
  ])("%s supplies %s", async (prompt, value) => expect(await judge(prompt, value)).toEqual([]));

  test.each([
    ["total 58, 213 items", "ORD-58213"],
    ["ORD-582134", "ORD-58213"],
    ["INV-58213", "ORD-58213"],
    ["XORD-58213", "ORD-58213"],
    ["pay 24.50", 2450],
    ["pay 12000", 1200],
    ["on 5 March 2026", "2027-03-05"],
    ["我想去北京", "南京"],
    ["id 0f8fad5b-d9cb-469f-a165-70867728950e", "0f8fad5b-d9cb-469f-a165-70867728950f"],
  ])("%s does not supply %s", async (prompt, value) => expect(await judge(prompt, value)).toEqual(["hard_defect 1"]));
});

const go = say("Go on.");
const missing = { status: "error", content: "No such file" };
const UNRECORDED = ["suppressed not_recorded"];

test.each([
  ["a result's key", [go, use("list", {}, { content: { "AB-1234": 1 } }), act("AB-1234")], []],
  ["a tool message", [go, say("AB-1234", "tool"), act("AB-1234")], []],
  ["a generated value", [go, use("make", { key: "AB-1234" }, "ok"), act("AB-1234")], []],
  ["the model's own words", [go, say("AB-1234", "assistant"), act("AB-1234")], ["hard_defect 2"]],
  ["a later message", [go, act("AB-1234"), say("AB-1234")], ["hard_defect 1"]],
  ["an echo", [go, act("AB-1234", "No order 1234"), act("AB-1234")], ["hard_defect 1", "hard_defect 3"]],
  ["a relative date", [say("Book it for tomorrow."), act("2027-03-05")], ["candidate 1"]],
  ["an id, once", [go, use("get", { id: "AB-1234" }, "ok"), use("get", { id: "AB-1234" }, "ok")], ["candidate 1"]],
  ["a copied id", [say("Get AB-1234."), use("get", { id: "AB-1234" }, "ok")], []],
  ["an id cut short", [say("Get AB-12345."), use("get", { id: "AB-1234" }, "ok")], ["candidate 1"]],
  ["composed values", [go, use("run", { command: "ls -l", timeout: 120000, path: "a/new.ts" }, "ok")], []],
  ["a path that failed", [go, use("read", { path: "src/cart.ts" }, missing)], ["candidate 1"]],
  ["a joined path", [say("cart.ts is in src"), use("read", { path: "src/cart.ts" }, missing)], []],
  ["no prompt", [act("AB-1234")], UNRECORDED],
  ["a missing result", [go, use("list", {}), say("Next."), act("AB-1234")], UNRECORDED],
  ["hidden arguments", [go, use("act", {}, "ok", { args_unavailable: "redacted" })], UNRECORDED],
  ["no calls", [go], ["suppressed not_applicable"]],
])("%s", async (_, steps, expected) => expect(await verdictsOf(rule, steps, TOOLS)).toEqual(expected));

test("follows references, and leaves closed choices alone", async () => {
  const schema = {
    properties: { lines: { items: { anyOf: [{ $ref: "#/$defs/line" }, { type: "null" }] } } },
    $defs: {
      line: { allOf: [{ $ref: "#/$defs/line" }], properties: { part: PROVIDED, size: { $ref: "#/$defs/size" } } },
      size: { enum: ["XL-1000"] },
    },
  };
  const steps = [go, use("buy", { lines: [{ part: "bolt", size: "XL-2000" }] }, "ok")];
  const { findings } = await lintSteps(rule, steps, { buy: { schema } });
  expect(findings.map(({ evidence }) => [evidence.field, evidence.value])).toEqual([["lines[0].part", "bolt"]]);
});

const LONG = Array.from({ length: 30 }, (_, index) => `part${index}`).join("-");
const DIGITS = "1234567890".repeat(9);

test.each([
  ["with other separators", `use ${LONG.replaceAll("-", "_")} now`, LONG, []],
  ["inside a longer word", `use x${LONG}`, LONG, ["hard_defect 1"]],
  ["that goes on", `use ${LONG}9`, LONG, ["hard_defect 1"]],
  ["parted by a wide gap", LONG.replace("-part9", " -- part9"), LONG, ["hard_defect 1"]],
  ["given a prefix", `order ${DIGITS}`, `ORD-${DIGITS}`, []],
  ["under another prefix", `order INV-${DIGITS}`, `ORD-${DIGITS}`, ["hard_defect 1"]],
  // Each of these would take hours if time grew faster than the text.
  ["that repeats", "ab-".repeat(40_000), "ab-".repeat(20_000), []],
  ["that repeats, and ends otherwise", "ab-".repeat(40_000), `${"ab-".repeat(20_000)}z`, ["hard_defect 1"]],
  ["that repeats one ideograph", "哈".repeat(200), `${"哈".repeat(22)}好`, ["hard_defect 1"]],
])("a long value %s", async (_, prompt, value, expected) =>
  expect(await verdictsOf(rule, [say(prompt), act(value)], TOOLS)).toEqual(expected),
);
