import type { Wording } from "../../../base/languages.js";
import { brokeOff } from "../../../model/messages.js";
import type { Message, Part } from "../../../model/metamodel.js";
import { at, defineCheck, type Finding } from "../check.js";

const CLAUDE = /claude|(?<![a-z])(?:opus|sonnet|haiku)(?![a-z])/i;
/** Open models that were tuned on Claude's output carry its name, and sign nothing. */
const DISTILLED = /distill|qwen|llama|gemma/i;

/** A real signature is the base64 of far more bytes than this. */
const SHORTEST_SIGNATURE = 40;
const SAMPLED_CHARACTERS = 256;
const FEWEST_DISTINCT_CHARACTERS = 12;
const STAND_IN =
  /placeholder|redacted|signature_?here|skip_thought|^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$|[\s<>*…]/i;

const MISSING: Wording = {
  en: "Claude's reasoning has no signature. Deliver the log unedited, from an endpoint that passes signatures on.",
  zh: "Claude 的思考缺少签名。请提交未经改动的日志，并确认所用接口会原样返回签名。",
};
const PLACEHOLDER: Wording = {
  en: "Claude's reasoning has a placeholder for a signature. Check whether a proxy or a script replaced it.",
  zh: "Claude 思考的签名是占位内容。请检查是否被中转服务或脚本替换。",
};

/** A real signature settles this within its first twenty characters. */
function isVaried(text: string): boolean {
  let distinct = 0;
  for (let index = 0; index < text.length && distinct < FEWEST_DISTINCT_CHARACTERS; index++)
    if (text.indexOf(text.charAt(index)) === index) distinct++;
  return distinct === FEWEST_DISTINCT_CHARACTERS;
}

function faultOf(signature: string | undefined): Wording | undefined {
  if (signature === undefined) return MISSING;
  const start = signature.slice(0, SAMPLED_CHARACTERS);
  const isPlaceholder = start.length < SHORTEST_SIGNATURE || STAND_IN.test(start) || !isVaried(start);
  return isPlaceholder ? PLACEHOLDER : undefined;
}

function blocksToSign(reply: Message, agentModel = ""): Part[] {
  const name = reply.model ?? agentModel;
  if (!CLAUDE.test(name) || DISTILLED.test(name)) return [];
  // The signature comes last, so a reply that was cut off may never have received it.
  const wasCut = brokeOff(reply);
  return reply.parts.filter(
    ({ partType, signature }) => partType === "reasoning" && !(wasCut && signature === undefined),
  );
}

export const thinkingSignature = defineCheck({
  id: "thinking-signature",
  group: "thinking",
  severity: "fatal",
  title: { en: "Thinking signature", zh: "思考签名完整性" },
  fault: { en: "Signature missing or a placeholder", zh: "思考签名缺失或为占位内容" },
  about: {
    en: "A Claude model's reasoning has no signature, or a placeholder. Only the signature's form is judged: the provider alone can verify it. Skips for other models, and for sources that keep none.",
    zh: "Claude 模型的思考没有签名，或签名是占位内容。本项只检查签名的形式，真伪只有服务商能验证。其他模型以及不保存签名的来源跳过。",
  },
  options: {},
  judge({ model: { capabilities }, threads }) {
    const findings: Finding[] = [];
    let blocks = 0;
    for (const { agent, replies } of threads) {
      for (const reply of replies) {
        for (const part of blocksToSign(reply, agent?.model)) {
          blocks++;
          const message = faultOf(part.signature);
          if (message) findings.push({ message, ...at(reply, part), quote: part.signature });
        }
      }
    }
    if (!capabilities.signatures)
      return { skip: { en: "The source keeps no signatures.", zh: "该来源不保存签名。" }, unchecked: blocks > 0 };
    if (blocks === 0)
      return { skip: { en: "There is no reasoning by a Claude model.", zh: "没有 Claude 模型的思考内容。" } };
    return { metrics: { measured: findings.length, max: 0, blocks }, findings };
  },
});
