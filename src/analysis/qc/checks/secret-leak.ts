import type { Wording } from "../../../base/languages.js";
import { stringifyJson } from "../../../base/long-integers.js";
import type { Part } from "../../../model/metamodel.js";
import { isMaskedWhole, masked } from "../../../privacy/masking.js";
import { type Leak, secretsOf } from "../../../privacy/run-secrets.js";
import { SECRET_KINDS, type SecretKind } from "../../../privacy/secrets/kinds.js";
import { defineCheck, type Finding, faults } from "../check.js";
import { choices } from "../options.js";

const KIND_NAMES: Readonly<Record<SecretKind, Wording>> = {
  "private-key": { en: "a private key", zh: "私钥" },
  "api-key": { en: "a provider's key", zh: "服务商密钥" },
  jwt: { en: "a signed token (JWT)", zh: "已签名的令牌（JWT）" },
  "bearer-token": { en: "an authorization token or a login's cookie", zh: "认证令牌或登录 Cookie" },
  "url-credentials": { en: "a password or a token in a URL", zh: "写在网址里的密码或令牌" },
  assignment: { en: "the value of a key or password", zh: "密钥或密码的明文值" },
};

const PLACE_NAMES: Readonly<Record<Part["partType"], Wording>> = {
  text: { en: "A message", zh: "消息" },
  reasoning: { en: "The reasoning", zh: "思考内容" },
  tool_use: { en: "A tool call", zh: "工具调用的参数" },
  tool_result: { en: "A tool result", zh: "工具结果" },
  file: { en: "An attached file", zh: "附件" },
  image: { en: "An image's address", zh: "图片地址" },
};

const TOOL: Wording = { en: "A tool's definition", zh: "工具定义" };
const ELSEWHERE: Wording = { en: "The log's metadata", zh: "日志的元数据" };

/** Plain words that end in one such as "password", right before a value. Any other name might be a secret itself. */
const ASSIGNED_NAME =
  /(?<![\w-])((?:[a-z]{1,20}[_.-]){0,5}(?:(?:api)?key|password|passwd|pass|pwd|secret|token))["']?\s?[:=]\s?["']?$/i;
const LONGEST_NAME = 140;

/** Nothing of a short secret is shown, so only the name that it is assigned to can say which one it is. */
function quoteOf({ kind, value, holder: { part } }: Leak): string | undefined {
  const text = kind === "assignment" ? (part?.content ?? stringifyJson(part?.arguments ?? null)) : "";
  const at = Math.max(text.indexOf(value), 0);
  const name = ASSIGNED_NAME.exec(text.slice(Math.max(at - LONGEST_NAME, 0), at).replace(/\\[nrt]/g, " "))?.[1];
  if (name) return `${name}: ${masked(value)}`;
  return isMaskedWhole(value) ? undefined : masked(value);
}

function wordingOf({ kind, value, holder: { struct, part } }: Leak, isQuoted: boolean): Wording {
  const place = part ? PLACE_NAMES[part.partType] : struct === "Tool" ? TOOL : ELSEWHERE;
  const secret = KIND_NAMES[kind];
  const length = isQuoted
    ? { en: "", zh: "" }
    : { en: ` (${value.length} characters, not shown)`, zh: `（共 ${value.length} 个字符，已脱敏）` };
  return {
    en: `${place.en} holds ${secret.en}${length.en}. Revoke it, and remove it wherever it occurs.`,
    zh: `${place.zh}中含有${secret.zh}${length.zh}。请将其作废，并从所有出现的位置删除。`,
  };
}

export const secretLeak = defineCheck({
  id: "secret-leak",
  group: "content",
  severity: "fatal",
  title: { en: "Secrets", zh: "密钥检查" },
  fault: { en: "Secret leaked", zh: "密钥泄露" },
  about: {
    en: "A password, key, token or private key occurs anywhere in the run, tool definitions, rewound messages and subagents included. Each is reported once, masked. Variables, placeholders, the dummies of tests, hashes and public keys do not count.",
    zh: "运行记录的任何位置出现密码、密钥、令牌或私钥，工具定义、已回退的消息和子智能体也在检查之列。每个只报告一次，并做掩码处理。变量、占位符、测试用的假值、哈希值和公钥不算。",
  },
  options: { kinds: { ...choices({ en: "Kinds to look for", zh: "检查的类型" }, SECRET_KINDS), names: KIND_NAMES } },
  judge({ model, main }, { kinds }) {
    const findings = new Map<string, Finding>();
    for (const leak of secretsOf(model).leaks) {
      const { loc = main.trajectory.loc, message } = leak.holder;
      // A private key is the same key however its lines are broken or escaped.
      const identity = leak.value.replace(/\\+[nrt]?|\s/g, "");
      if (!kinds.includes(leak.kind) || findings.has(identity)) continue;
      const quote = quoteOf(leak);
      findings.set(identity, { message: wordingOf(leak, quote !== undefined), loc, messageId: message?.id, quote });
    }
    return faults([...findings.values()]);
  },
});
