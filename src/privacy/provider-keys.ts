// Keys that their shape alone gives away. Identifiers that are public by design, such as Stripe's `pk_`, are left out.
import type { Secret } from "./secret-kinds.js";
import { isStandIn, readsAsWords } from "./stand-ins.js";

/** Each shape is the fixed start and the random rest. */
const SHAPES: Readonly<Record<string, readonly [prefix: RegExp, body: RegExp]>> = {
  Anthropic: [/sk-ant-[a-z]{3,5}\d\d-/, /[\w-]{40,}/],
  "OpenAI project": [/sk-(?:proj|svcacct|admin|None)-/, /[\w-]{40,}/],
  "OpenRouter, Kimi Code, Alibaba Coding Plan, Langfuse": [/sk-(?:or-v1|kimi|sp|lf)-/, /[A-Za-z\d-]{32,}/],
  MiniMax: [/sk-(?:api|cp)-/, /[\w-]{60,}/],
  "OpenAI, DeepSeek, Moonshot, Alibaba Model Studio, SiliconFlow": [/sk-/, /[A-Za-z\d]{32,}/],
  Zhipu: [/(?:)/, /[\da-f]{32}\.(?=[a-z\d]{0,15}[A-Z])[A-Za-z\d]{16}/],
  "Alibaba Cloud": [/LTAI/, /[A-Za-z\d]{12,20}/],
  "Tencent Cloud": [/AKID/, /[A-Za-z\d]{32}/],
  Volcengine: [/AKLT/, /[A-Za-z\d]{39,48}/],
  "Baidu Qianfan": [/bce-v3\/ALTAK-/, /[A-Za-z\d]{16,32}\/[\da-f]{40}/],
  AWS: [/AKIA/, /[A-Z2-7]{16}/],
  Google: [/AIza/, /[\w-]{35}/],
  "Google OAuth client": [/GOCSPX-/, /[\w-]{28}/],
  "Google OAuth access": [/ya29\./, /[\w.-]{60,}/],
  GitHub: [/gh[pousr]_/, /[A-Za-z\d]{36,}/],
  "GitHub fine-grained": [/github_pat_/, /\w{82}/],
  GitLab: [/gl(?:pat|rt|dt|ptt)-/, /[\w-]{20,}(?:\.[a-z\d]{2}\.[a-z\d]{9})?/],
  Slack: [/(?:xox[abpr]|xapp)-/, /\d[\dA-Z-]{8,60}-[A-Za-z\d]{24,}/],
  "Slack webhook": [/hooks\.slack\.com\/services\//, /T[A-Z\d]{8,12}\/B[A-Z\d]{8,12}\/[A-Za-z\d]{24}/],
  Stripe: [/[sr]k_live_/, /[A-Za-z\d]{24,}/],
  SendGrid: [/SG\./, /[\w-]{22}\.[\w-]{43}/],
  "Hugging Face": [/hf_/, /[A-Za-z]{34}/],
  npm: [/npm_/, /[A-Za-z\d]{36}/],
  PyPI: [/pypi-AgE/, /[\w-]{60,}/],
  "Docker Hub": [/dckr_pat_/, /[\w-]{27,}/],
  "Groq, xAI, Perplexity": [/(?:gsk_|xai-|pplx-)/, /[A-Za-z\d]{48,}/],
  NVIDIA: [/nvapi-/, /[\w-]{60,}/],
  Replicate: [/r8_/, /[A-Za-z\d]{37}/],
  Tavily: [/tvly-(?:dev-|prod-)?/, /[A-Za-z\d]{32,}/],
  LangSmith: [/lsv2_(?:pt|sk)_/, /[\da-f]{32}_[\da-f]{10}/],
  "DigitalOcean, Shopify": [/(?:do[opr]_v1|shp(?:at|ss|ca))_/, /[\da-f]{32,64}/],
};

const ANY_SHAPE = Object.values(SHAPES).map(([prefix, body]) => `${prefix.source}(${body.source})`);
const KEY = new RegExp(`(?<![\\w+-])(?:${ANY_SHAPE.join("|")})(?![\\w+-])`, "g");

/** The query parameter in which a signed URL names its signing key. That key id is meant to be shared. */
const SIGNED_URL_PARAMETER = /(?<=[?&;](?:[\w-]{1,8}-Credential|(?:AWS|OSS)AccessKeyId|q-ak)=)/iy;

/** The keys in `word`, which starts at `offset` of `text`. */
export function addProviderKeys(text: string, word: string, offset: number, found: Secret[]): void {
  KEY.lastIndex = 0;
  for (let match = KEY.exec(word); match; match = KEY.exec(word)) {
    const body = match.slice(1).join("");
    const start = offset + match.index;
    SIGNED_URL_PARAMETER.lastIndex = start;
    if (isStandIn(body) || readsAsWords(body) || SIGNED_URL_PARAMETER.test(text)) continue;
    found.push({ kind: "api-key", start, end: offset + KEY.lastIndex });
  }
}
