import { expect, test } from "vitest";
import { readOne } from "../../test/support.js";
import { isPublicModel } from "./public-models.js";
import { redact, textRedactor } from "./redact.js";

const redactText = (text, redaction) => textRedactor(redaction)(text);
const plain = (text: string) => text.replace(/[-·][\da-f]{12}/g, "");

function identityNumber(body, isRight = true) {
  const weights = [7, 9, 10, 5, 8, 4, 2, 1, 6, 3, 7, 9, 10, 5, 8, 4, 2];
  const sum = weights.reduce((total, weight, index) => total + weight * Number(body[index]), 0);
  return body + "10X98765432"[(sum + (isRight ? 0 : 1)) % 11];
}

test.each([
  ["/home/ann/shop", "/home/user/shop"],
  ["file:///Users/ann.lee/a", "file:///Users/user/a"],
  ["C:\\Users\\Ann Lee\\a", "C:\\Users\\user\\a"],
  ['"C:\\\\Users\\\\张三\\\\a"', '"C:\\\\Users\\\\user\\\\a"'],
  ["/mnt/c/Users/ann/a", "/mnt/c/Users/user/a"],
  ["projects/-Users-ann-shop/a", "projects/-Users-user-shop/a"],
  [".cursor/projects/Users-ann-shop/a", ".cursor/projects/Users-user-shop/a"],
  ["C--Users-ann-shop", "C--Users-user-shop"],
  ["to\\nann@shop.cn.", "to\\n[email]."],
  ["DB_PASSWORD=r@7$!w x", "DB_PASSWORD=[secret] x"],
  ['{"password": "a7 b#kq29x", "token": 5}', '{"password": "[secret]", "token": 5}'],
  ["密码：kq7291，好", "密码：[secret]，好"],
  ["mysql -u root -pkq7291 db", "mysql -u root -p[secret] db"],
  ["redis://:kq7291@db/0", "redis://:[secret]@db/0"],
  ["手机13912840571，或 +86 139-1284-0571。", "手机[phone]，或 [phone]。"],
  ["call (212) 736-5018, +44 20 7946 0958 or 010-62751407", "call [phone], [phone] or [phone]"],
  ['{"phone": "2127365018"}', '{"phone": "[phone]"}'],
  [`身份证${identityNumber("33010619870412503")}。`, "身份证[id]。"],
  ["https://ann:kq7291@shop.cn/a", "https://ann:[secret]@shop.cn/a"],
  ["src/home/a.ts git@github.com:a/b password: string", "src/home/a.ts git@github.com:a/b password: string"],
])("secrets: %s", (text, expected) => {
  expect(plain(redactText(text, { mode: "secrets", key: "k" }))).toBe(expected);
});

test.each([
  "getty@tty1.service user@1000.service logo@2x.png react@18.2.0-rc.next y = x@self.weight",
  "ann@example.com bo@mail.example.org cy@shop.test di@shop.invalid noreply@anthropic.com",
  "17179869184 bytes, id: 13912840571, /runs/13912840571, 1.13912840571, 1735689600000, a13912840571",
  "2026-03-02 09:00:01 +0800, 10.0.12.200, 978-7-111-54742-6\n+1234567890\n+2",
  identityNumber("33010619870412503", false),
  "/home/user/shop /home/runner/work C:\\Users\\Public\\a /home/你的用户名/a",
  "self.password = password\nconnect(token=data.access_token)",
])("secrets spares %j", (text) => {
  expect(redactText(text, { mode: "secrets", key: "k" })).toBe(text);
});

test("credentials leaves people alone", () => {
  const text = "/home/ann ann@shop.cn 13912840571 DB_PASSWORD=";
  expect(plain(redactText(`${text}kq7291`, { mode: "credentials", key: "k" }))).toBe(`${text}[secret]`);
});

test("an anchor counts characters, and depends on the text and the key", () => {
  const anchor = (text: string, key = "k") => redactText(text, { mode: "anchor", key });
  expect(plain(anchor("好😀"))).toBe("⟨2⟩");
  expect(new Set([anchor("a"), anchor("a"), anchor("b"), anchor("a", "other")]).size).toBe(3);
});

test("only public model names are shown", () => {
  const shown = ["claude-sonnet-4-5-20250929", "openai/gpt-4o-mini", "qwen3-coder-plus", "o3"];
  expect([...shown, "ft:gpt-4o:acme::x1", "gpt-4o-acme", "acme/gpt-5"].filter(isPublicModel)).toEqual(shown);
});

test.each([
  ["anchor", '{"⟨8⟩":"⟨6⟩","⟨3⟩":true}'],
  ["secrets", '{"password":"[secret]","dry":true}'],
] as const)("raw arguments still parse after %s", async (mode, expected) => {
  const call = { id: "c", type: "function", function: { name: "f", arguments: '{"password": 904817, "dry": true}' } };
  const messages = [
    { role: "user", content: "Log in." },
    { role: "assistant", content: null, tool_calls: [call] },
    { role: "tool", tool_call_id: "c", content: "Done." },
  ];
  const { model } = await readOne({ "a.json": { messages } });
  const part = redact(model, { mode, key: "k" }).model.trajectories[0]?.messages[1]?.parts[0];
  expect(plain(part?.rawArguments ?? "")).toBe(expected);
  expect(JSON.stringify(part?.arguments)).toBe(part?.rawArguments);
});
