import { expect, test } from "vitest";
import { readOne } from "../../test/support.js";
import { isPublicModel } from "./public-models.js";
import { redact, redactText } from "./redact.js";

const plain = (text: string) => text.replace(/[-·][\da-f]{12}/g, "");

test.each([
  ["/home/ann/shop", "/home/user/shop"],
  ["file:///Users/ann.lee/a", "file:///Users/user/a"],
  ["C:\\Users\\Ann Lee\\a", "C:\\Users\\user\\a"],
  ['"C:\\\\Users\\\\张三\\\\a"', '"C:\\\\Users\\\\user\\\\a"'],
  ["/mnt/c/Users/ann/a", "/mnt/c/Users/user/a"],
  ["projects/-Users-ann-shop/a", "projects/-Users-user-shop/a"],
  ["C--Users-ann-shop", "C--Users-user-shop"],
  ["to\\nann@shop.cn.", "to\\n[email]."],
  ["DB_PASSWORD=p@s$!w x", "DB_PASSWORD=[secret] x"],
  ['{"password": "a b", "token": 5}', '{"password": "[secret]", "token": 5}'],
  ["密码：abc123，好", "密码：[secret]，好"],
  ["mysql -u root -pabc db", "mysql -u root -p[secret] db"],
  ["redis://:abc@db/0", "redis://:[secret]@db/0"],
  ["src/home/a.ts git@github.com:a/b password: string", "src/home/a.ts git@github.com:a/b password: string"],
])("secrets: %s", (text, expected) => {
  expect(plain(redactText(text, { mode: "secrets", key: "k" }))).toBe(expected);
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
  ["anchor", '{"⟨8⟩":"⟨4⟩","⟨3⟩":true}'],
  ["secrets", '{"password":"[secret]","dry":true}'],
] as const)("raw arguments still parse after %s", async (mode, expected) => {
  const call = { id: "c", type: "function", function: { name: "f", arguments: '{"password": 1234, "dry": true}' } };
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
