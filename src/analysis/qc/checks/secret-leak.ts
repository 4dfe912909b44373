import { isObject } from "../../../base/json.js";
import type { Wording } from "../../../base/languages.js";
import type { Part } from "../../../model/metamodel.js";
import { findSecrets, masked, SECRET_KINDS, type SecretKind } from "../../../privacy/secrets.js";
import { at, defineCheck, type Finding, faults } from "../check.js";
import { choices } from "../options.js";

const KIND_NAMES: Readonly<Record<SecretKind, Wording>> = {
  "private-key": { en: "a private key", zh: "私钥" },
  "api-key": { en: "a provider's key", zh: "服务商密钥" },
  jwt: { en: "a signed token (JWT)", zh: "已签名的令牌（JWT）" },
  "bearer-token": { en: "an authorization token", zh: "认证令牌" },
  "url-credentials": { en: "a password in a URL", zh: "写在网址里的密码" },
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

/** A value is read with its key, which may be what declares it secret. */
function addTexts(value: unknown, texts: string[]): void {
  if (typeof value === "string") texts.push(value);
  else if (Array.isArray(value)) for (const item of value) addTexts(item, texts);
  else if (isObject(value)) {
    for (const [key, item] of Object.entries(value)) {
      texts.push(typeof item === "string" ? `${key}: ${item}` : key);
      if (typeof item !== "string") addTexts(item, texts);
    }
  }
}

function stringsOf({ content, arguments: args, rawArguments, uri }: Part): string[] {
  const texts: string[] = [];
  addTexts([content, args, rawArguments, uri], texts);
  return texts;
}

function wordingOf(kind: SecretKind, { partType }: Part): Wording {
  const [place, secret] = [PLACE_NAMES[partType], KIND_NAMES[kind]];
  return {
    en: `${place.en} holds ${secret.en}. Revoke it, and remove it wherever it occurs.`,
    zh: `${place.zh}中含有${secret.zh}。请将其作废，并从所有出现的位置删除。`,
  };
}

export const secretLeak = defineCheck({
  id: "secret-leak",
  group: "content",
  severity: "fatal",
  title: { en: "No leaked secrets", zh: "无密钥泄露" },
  about: {
    en: "A key, token or private key occurs in any text, reasoning, argument or result, rewound messages and subagents included. Each is reported once, masked. Placeholders, references to variables, hashes and public keys do not count.",
    zh: "文本、思考、工具参数或结果中出现密钥、令牌或私钥，已回退的消息和子 Agent 也在检查之列。每个只报告一次，并做掩码处理。占位符、变量引用、哈希值和公钥不算。",
  },
  options: { kinds: choices({ en: "Kinds to look for", zh: "检查的类型" }, SECRET_KINDS) },
  judge({ model }, { kinds }) {
    const findings = new Map<string, Finding>();
    for (const message of model.trajectories.flatMap(({ messages }) => messages)) {
      for (const part of message.parts) {
        for (const text of stringsOf(part)) {
          for (const { kind, start, end } of findSecrets(text)) {
            const secret = text.slice(start, end);
            // A private key is the same key however its lines are broken or escaped.
            const identity = secret.replace(/\\+[nrt]?|\s/g, "");
            if (!kinds.includes(kind) || findings.has(identity)) continue;
            findings.set(identity, { message: wordingOf(kind, part), ...at(message, part), quote: masked(secret) });
          }
        }
      }
    }
    return faults([...findings.values()]);
  },
});
