import { createHash, generateKeyPairSync } from "node:crypto";
import { describe, expect, it } from "vitest";
import { maskSecrets } from "../masking.js";
import { replaceSpans } from "../spans.js";
import { findSecrets } from "./find.js";

/** Values are drawn when the tests run, so that this file holds nothing that looks like a secret. */
const drawn = (length, encoding = "base64") =>
  createHash("shake256", { outputLength: length * 2 })
    .update(`${length}`)
    .digest(encoding)
    .replace(/[+/]/g, "")
    .slice(0, length);
const hex = (length) => drawn(length, "hex");
const segment = (value) => Buffer.from(JSON.stringify(value)).toString("base64url");
const jwt = (claims) => [segment({ alg: "HS256" }), segment(claims), drawn(43)].join(".");
const pem = (body, label = "PRIVATE KEY") => `-----BEGIN ${label}-----\n${body}\n-----END ${label}-----`;
const marked = (text) => replaceSpans(text, findSecrets(text), (_, { kind }) => `<${kind}>`);
const KEY = `sk-${hex(32)}`;

describe("providers' keys", () => {
  it.each([
    ["sk-ant-api03-", drawn(95)],
    ["sk-proj-", drawn(120)],
    ["sk-or-v1-", hex(64)],
    ["sk-", hex(32)],
    ["sk-", drawn(48)],
    [`${hex(32)}.`, drawn(16)],
    ["sk-", drawn(90).replace(/\d/g, "").toLowerCase().slice(0, 48)],
    ["LTAI", drawn(20)],
    ["AKID", drawn(32)],
    ["AKLT", drawn(43)],
    ["bce-v3/ALTAK-", `${drawn(21)}/${hex(40)}`],
    [
      "AKIA",
      drawn(40)
        .toUpperCase()
        .replace(/[0189]/g, "")
        .slice(0, 16),
    ],
    ["AIza", drawn(35)],
    ["ghp_", drawn(36)],
    ["github_pat_", drawn(82)],
    ["glpat-", drawn(20)],
    ["xoxb-", `2950173846-8401927365-${drawn(24)}`],
    ["sk_live_", drawn(24)],
    ["npm_", drawn(36)],
    ["gsk_", drawn(52)],
    ["hf_", drawn(60).replace(/\d/g, "").slice(0, 34)],
  ])("finds key %#, and not its placeholder", (prefix, body) => {
    expect(marked(`use ${prefix}${body}.`)).toBe("use <api-key>.");
    expect(findSecrets(prefix + "x".repeat(body.length))).toEqual([]);
  });

  it.each(["", "密钥是", "line\\n", "key%3D", "\u001b[32m", "a\n+", "API_KEY=", "Bearer ", "https://a.cn/v1/"])(
    "finds one after %j",
    (lead) => expect(marked(lead + KEY)).toBe(`${lead}<api-key>`),
  );

  it("finds one at the end of a long text, and nothing of it in the next", () => {
    expect(findSecrets("文 ".repeat(50_000) + KEY)).toEqual([{ kind: "api-key", start: 100_000, end: 100_035 }]);
    expect([KEY, KEY.slice(0, 20)].map((text) => findSecrets(text).length)).toEqual([1, 0]);
  });

  it("finds one at every offset", () => {
    for (let start = 0; start < 40; start++)
      expect(findSecrets(" ".repeat(start) + KEY)).toEqual([{ kind: "api-key", start, end: start + 35 }]);
  });
});

it.each([
  ["cookie ", jwt({ sub: "u81" }), ";", "jwt"],
  ["Authorization: Bearer ", drawn(40), "'", "bearer-token"],
  ['"Authorization": "Basic ', `${drawn(30)}==`, '"', "bearer-token"],
  ["postgres://app:", drawn(12), "@db.shop.cn/orders", "url-credentials"],
  ["redis://:", drawn(12), "@10.2.0.4", "url-credentials"],
  ["export ARK_API_KEY=", hex(32), "\n", "assignment"],
  ['{\\"appSecret\\": \\"', drawn(32), '\\"}', "assignment"],
  ["aws_secret_access_key = ", `${drawn(13)}/${drawn(12)}+${drawn(14)}`, "", "assignment"],
  ["run --api-key ", drawn(24), " now", "assignment"],
  ["mysql://app:", drawn(12), "@localhost", "url-credentials"],
  ["password=", `ab,${drawn(28)}`, "\n", "assignment"],
  ["?user=root&password=", `${drawn(9)}4!w`, "&ssl=1", "assignment"],
  ["Uid=sa;Password=", `${drawn(9)}4!w`, ";Pooling=true", "assignment"],
  ["DB_PASSWORD=", "sunflowers", "\n", "assignment"],
  ["Cookie: theme=dark; sid=", drawn(32), "; _ga=GA1.2.8402917365.1750283946", "bearer-token"],
  ["Use ", "Maple#0709", " as the sudo password.", "assignment"],
  ["creds for the dashboard: ann / ", "Maple1981#", "", "assignment"],
  ['[("10.6.2.9", "root", "', "Maple#2018", '")]', "assignment"],
  ["登录口令“", "f45p!BC3L", "”，", "assignment"],
  ["解压密码如下\n", "f45p!BC3L", "", "assignment"],
  ["API_KEY_MAPS=", drawn(24), "", "assignment"],
  ["ENV['SECRET_TOKEN'] ||= '", drawn(24), "'", "assignment"],
  ["CREATE USER app IDENTIFIED BY ", drawn(24), ";", "assignment"],
  ["接口密钥：", drawn(24), "。", "assignment"],
])("finds the value after %j, and masks it for good", (lead, value, rest, kind) => {
  expect(marked(lead + value + rest)).toBe(`${lead}<${kind}>${rest}`);
  expect(findSecrets(maskSecrets(lead + value + rest))).toEqual([]);
});

describe("private keys", () => {
  it("finds none in a row of line ends that were escaped twice", () =>
    expect(findSecrets(pem("\\\\n".repeat(48)))).toEqual([]));
  const key = pem(drawn(404).replace(/.{64}/g, "$&\n"));
  const short = generateKeyPairSync("ed25519").privateKey.export({ type: "pkcs8", format: "pem" }).trim();

  it.each([
    ["plain", key],
    ["short", short],
    ["CRLF", key.replaceAll("\n", "\r\n")],
    ["escaped", key.replaceAll("\n", "\\n")],
    ["numbered", key.replaceAll("\n", "\n    12\t")],
    ["in a diff", key.replaceAll("\n", "\n+")],
    ["in code", key.replaceAll("\n", '\\n" +\n  "')],
    ["cut short", key.slice(0, 157)],
    ["encrypted", key.replace("\n", "\nProc-Type: 4,ENCRYPTED\n\n")],
  ])("finds one that is %s", (_, text) => expect(marked(`a ${text} and more`)).toBe("a <private-key> and more"));
});

it.each([
  `AKIA${"IOSFODNN7"}EXAMPLE`,
  `sk-${"1234567890abcdef".repeat(2)}`,
  `sk-${"a1b2c3d4e5f6".repeat(3)}`,
  `https://b.oss.cn/a.png?Expires=1&OSSAccessKeyId=LTAI${drawn(20)}&Signature=${drawn(27)}`,
  "secret = getStrFromCfgMgrV2",
  "private_key: ed25519.Ed25519PrivateKey",
  `access_token=2YotnFZF${drawn(14)}`,
  `task-${hex(32)}`,
  `commit ${hex(40)}`,
  `signature: ${drawn(200)}`,
  `cache_key=${hex(32)}`,
  `next_page_token=${drawn(40)}`,
  `PUBLIC_API_KEY=${drawn(32)}`,
  `password_hash=${hex(64)}`,
  `api_key=pk_live_${drawn(24)}`,
  `api_key=${drawn(20)}...`,
  "API_KEY=your-api-key-goes-here",
  "apiKey: process.env.OPENAI_API_KEY",
  "secret = base64UrlEncodedValue2",
  "password = readFromVault2024(name)",
  "private_key: /etc/ssl/k8s/node01.pem",
  "Authorization: Bearer $OPENROUTER_API_KEY",
  "postgres://app:$DB_LOGIN_1a@db.shop.cn",
  "mysql://shop:shopping@localhost/shopping",
  "password: Uint8Array",
  'password = password.encode("latin1")',
  "if(r.password||r.rawPassword){password:ir(t,r),strength:n}",
  "pass `RE2JS.compile()` to it",
  "STENCIL_PASS_DEPTH_PASS: 0x0B96;",
  "--- PASS: TestLogin/case_01 (0.02s)",
  `"childSessionKey": "agent:main:subagent:${hex(8)}-${hex(4)}-${hex(12)}"`,
  "User.objects.create_user('ann', password='testpass123')",
  "MYSQL_ROOT_PASSWORD=123456",
  '{"password": "\\u8bf7\\u8f93\\u5165\\u5bc6\\u7801"}',
  "secret: k8s-tls-2024",
  "\u001b[32mPASS\u001b[0m Login2024Suite",
  'INVALID_PASSWORD: "kata sandi tidak benar"',
  "the access token is DPoP-bound",
  "SECRET_KEY = 'reproduce-issue-13195'",
  `API_KEY_ID=${drawn(24)}`,
  "密码 UserController.java:45",
  'password: "^(?=.*\\d)[a-z]{6,}$"',
  jwt({ name: "John Doe" }),
  `Bearer ${jwt({ role: "anon" })}`,
  pem(drawn(200), "PUBLIC KEY"),
  pem("x".repeat(200)),
  pem("paste the whole of your key here and keep its line breaks just as they are in the file"),
])("leaves look-alike %# alone", (text) => expect(findSecrets(text)).toEqual([]));

it("masks every secret and nothing else", () => {
  expect(maskSecrets(`a ${KEY} b ${KEY}`)).toBe(`a ${KEY.slice(0, 6)}…[35] b ${KEY.slice(0, 6)}…[35]`);
});

it.each([
  ["password", "Maple!4071", "<assignment>"],
  ["--db-password", "904817", "<assignment>"],
  ["Authorization", `Bearer ${drawn(30)}`, "Bearer <bearer-token>"],
  ["Cookie", `sid=${drawn(30)}`, "sid=<bearer-token>"],
  ["password", "required", "required"],
  ["title", "Maple!4071", "Maple!4071"],
])("reads a value under the key %s", (name, value, expected) => {
  expect(replaceSpans(value, findSecrets(value, name), (_, { kind }) => `<${kind}>`)).toBe(expected);
});
