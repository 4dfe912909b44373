// Keys that their shape alone gives away. Identifiers that are public by design, such as Stripe's `pk_`, are left out.
import { endOfMatch } from "../spans.js";
import { isDummy } from "./dummies.js";
import { LONGEST_SECRET, type Secret } from "./kinds.js";
import { readsAsWords } from "./randomness.js";

/** Each shape is the fixed start and the random rest. */
const SHAPES: Readonly<Record<string, readonly [prefix: RegExp, body: RegExp]>> = {
  // Models and search
  Anthropic: [/sk-ant-[a-z]{3,5}\d\d-/, /[\w-]{40,}/],
  "OpenAI project": [/sk-(?:proj|svcacct|admin|None)-/, /[\w-]{40,}/],
  "OpenRouter, Kimi Code, Alibaba Coding Plan, Langfuse": [/sk-(?:or-v1|kimi|sp|lf)-/, /[A-Za-z\d-]{32,}/],
  MiniMax: [/sk-(?:api|cp)-/, /[\w-]{60,}/],
  "OpenAI, DeepSeek, Moonshot, Alibaba Model Studio, SiliconFlow": [/sk-/, /[A-Za-z\d]{32,}/],
  Zhipu: [/(?:)/, /[\da-f]{32}\.(?=[a-z\d]{0,15}[A-Z])[A-Za-z\d]{16}/],
  "Baidu Qianfan": [/bce-v3\/ALTAK-/, /[A-Za-z\d]{16,32}\/[\da-f]{40}/],
  ModelScope: [/ms-/, /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/],
  "Hugging Face": [/(?:hf|api_org)_/, /[A-Za-z\d]{34}/],
  "Groq, xAI, Perplexity, Cerebras": [/(?:gsk_|xai-|pplx-|csk-)/, /[A-Za-z\d]{48,}/],
  "NVIDIA, Jina, Pinecone, Weights & Biases": [/(?:nvapi-|jina_|pcsk_|wandb_v1_)/, /[\w-]{60,}/],
  "Together, RunPod, E2B": [/(?:tgp_v1|rpa|e2b)_/, /[\w-]{40,}/],
  "Fireworks, Dify": [/(?:fw_|app-|dataset-)/, /(?=[a-z\d]{0,23}[A-Z])[A-Za-z\d]{24}/],
  Coze: [/[ps]at_/, /[A-Za-z\d]{64}/],
  Replicate: [/r8_/, /[A-Za-z\d]{37}/],
  Tavily: [/tvly-(?:dev-|prod-)?/, /[A-Za-z\d]{32,}/],
  Firecrawl: [/fc-/, /[\da-f]{32}/],
  LangSmith: [/lsv2_(?:pt|sk)_/, /[\da-f]{32}_[\da-f]{10}/],
  "Amazon Bedrock": [/(?:ABSK|bedrock-api-key-)/, /[A-Za-z\d+/]{100,}/],

  // Clouds and hosting
  "Alibaba Cloud": [/LTAI/, /[A-Za-z\d]{12,20}/],
  "Tencent Cloud": [/AKID/, /[A-Za-z\d]{32}/],
  Volcengine: [/AKLT/, /[A-Za-z\d]{39,48}/],
  "JD Cloud": [/JDC_/, /[A-Z\d]{28}/],
  AWS: [/(?:AKIA|ASIA|ABIA)/, /[A-Z2-7]{16}/],
  "Azure application": [/(?:)/, /[\w~.-]{3}\dQ~[\w~.-]{31,34}/],
  "Azure service": [/(?:)/, /[A-Za-z\d]{52}JQQJ9[A-Za-z\d]{27,31}/],
  Google: [/AIza/, /[\w-]{35}/],
  "Google OAuth client": [/GOCSPX-/, /[\w-]{28}/],
  "Google OAuth token": [/(?:ya29\.|1\/\/0)/, /[\w.-]{60,}/],
  "Cloudflare origin": [/v1\.0-/, /[\da-f]{24}-[\da-f]{146}/],
  "DigitalOcean, Shopify": [/(?:do[opr]_v1|shp(?:at|ss|ca|pa))_/, /[\da-fA-F]{32,64}/],
  "Fly.io": [/(?:fo1|fm1[ar]|fm2)_/, /[\w+/-]{43,}/],
  "Heroku, Scalingo, OpenShift": [/(?:HRKU-|tk-us-|sha256~)/, /[\w-]{36,}/],
  "Vercel, Netlify": [/(?:vc[pikar]|nf[pcoub])_/, /[A-Za-z\d]{20,}/],
  Yandex: [/(?:AQVN|y[0-3]_)/, /[\w-]{35,}/],
  Tailscale: [/tskey-[a-z]{3,8}-/, /[A-Za-z\d]{8,20}-[A-Za-z\d]{24,}/],

  // Code and packages
  GitHub: [/gh[pousr]_/, /[A-Za-z\d]{36,}/],
  "GitHub fine-grained": [/github_pat_/, /\w{82}/],
  GitLab: [
    /(?:gl(?:pat|rt|dt|ptt|cbt|ft|ffct|imt|agent|oas|soat)-|GR1348941)/,
    /[\w-]{20,}(?:(?:\.[a-z\d]{2})?\.[a-z\d]{9})?/,
  ],
  Atlassian: [/AT(?:ATT3|CTT3|BB)/, /[\w-]{28,}/],
  npm: [/npm_/, /[A-Za-z\d]{36}/],
  PyPI: [/pypi-Ag[EI]/, /[\w-]{60,}/],
  "RubyGems, Clojars, NuGet": [/(?:rubygems_|CLOJARS_|oy2)/, /[a-z\d]{43,60}/],
  "Docker Hub": [/dckr_[po]at_/, /[\w-]{27,}/],
  Artifactory: [/(?:AKCp|cmVmd)/, /[A-Za-z\d]{59,69}/],
  "Sourcegraph, SonarQube, Pulumi, Buildkite": [
    /(?:sgp_(?:local_|[\da-f]{16}_)?|sq[uap]_|pul-|bkua_)/,
    /[\da-fA-F]{40}/,
  ],
  Postman: [/PMAK-/, /[\da-f]{24}-[\da-f]{34}/],
  Terraform: [/(?:)/, /[A-Za-z\d]{14}\.atlasv1\.[\w-]{60,}/],
  Harness: [/[ps]at\./, /[\w-]{22}\.[A-Za-z\d]{24}\.[A-Za-z\d]{20}/],
  "Octopus, New Relic": [/(?:API|NRAK)-/, /[A-Z\d]{26,27}/],

  // Stores of secrets and data, and monitoring
  "1Password": [/A3-/, /[A-Z\d]{6}-[A-Z\d-]{11,12}(?:-[A-Z\d]{5}){3}/],
  "1Password service, Grafana, Sentry": [/(?:ops_eyJ|glc_|eyJrIjoi|sntry[su]_)/, /[\w+/-]{32,}/],
  "Grafana service": [/glsa_/, /[A-Za-z\d]{32}_[\da-fA-F]{8}/],
  age: [/AGE-SECRET-KEY-1/, /[A-Z\d]{58}/],
  Vault: [/hv[sbr]\./, /[\w-]{24,}/],
  Doppler: [/dp\.(?:pt|ct|sa|st(?:\.[\w-]{1,32})?)\./, /[A-Za-z\d]{40,44}/],
  Databricks: [/dapi/, /[\da-f]{32}(?:-\d)?/],
  PlanetScale: [/pscale_(?:tkn|oauth|pw)_/, /[\w.-]{32,64}/],
  Neon: [/npg_/, /[A-Za-z\d]{12}/],
  Supabase: [/(?:sbp|sb_secret)_/, /[\w-]{30,}/],
  Dynatrace: [/dt0[cs]01\./, /[A-Za-z\d]{24}\.[A-Za-z\d]{64}/],
  Airtable: [/pat/, /[A-Za-z\d]{14}\.[\da-f]{64}/],
  MaxMind: [/(?:)/, /[A-Za-z\d]{6}_[A-Za-z\d]{29}_mmk/],

  // Messages, documents and payments
  Slack: [/(?:xoxe\.)?(?:xox[abeoprs]|xapp)-/, /\d[\dA-Z-]{0,60}-[A-Za-z\d]{24,}/],
  "Discord bot": [/(?:)/, /[MNO][A-Za-z\d]{23,27}\.[\w-]{6}\.[\w-]{27,40}/],
  DingTalk: [/SEC/, /[\da-f]{64}/],
  ServerChan: [/SCT/, /\d{4,8}T[A-Za-z\d]{20,}/],
  Facebook: [/EAA[A-Z]/, /[A-Za-z\d]{100,}/],
  SendGrid: [/SG\./, /[\w-]{22}\.[\w-]{43}/],
  Brevo: [/x(?:key|smtp)sib-/, /[\da-f]{64}-[A-Za-z\d]{16}/],
  Mailchimp: [/(?:)/, /[\da-f]{32}-us\d{1,2}/],
  "Twilio, Mailgun": [/(?:SK|key-)/, /[\da-f]{32}/],
  Resend: [/re_/, /[A-Za-z\d]{8}_[A-Za-z\d]{24}/],
  "Notion, Linear, ReadMe, Prefect, Infracost, Adobe": [
    /(?:ntn_|secret_|lin_api_|rdme_|pnu_|ico-|p8e-)/,
    /[A-Za-z\d]{32,}/,
  ],
  "Figma, Frame.io, Typeform, Contentful": [/(?:figd_|fio-u-|tfp_|CFPAT-)/, /[\w-]{40,}/],
  Dropbox: [/sl\./, /[\w.-]{130,}/],
  Stripe: [/(?:[sr]k_(?:live|prod)|whsec)_/, /[A-Za-z\d]{24,}/],
  "Square, Duffel, Shippo, EasyPost": [
    /(?:sq0(?:atp|csp)-|EAAA(?=[\w-]{60}(?![\w+/=-]))|(?:duffel|shippo)_live_|EZAK)/,
    /[\w-]{22,}/,
  ],
};

const ANY_SHAPE = Object.values(SHAPES).map(([prefix, body]) => `${prefix.source}(${body.source})`);
const KEY = new RegExp(`(?<![\\w+-])(?:${ANY_SHAPE.join("|")})(?![\\w+-])`, "g");

/** Padding ends a word. Atlassian's and Sentry's keys go on after it. */
const TAIL = /={1,2}(?:[A-F\d]{8}|_[\w+/]{43})?(?![\w=])|/y;

/** The query parameter in which a signed URL names its signing key. That key id is meant to be shared. */
const SIGNED_URL_PARAMETER = /(?<=[?&;](?:[\w-]{1,8}-Credential|(?:AWS|OSS)AccessKeyId|q-ak)=)/iy;

/** The keys in `word`, which starts at `offset` of `text`. */
export function addProviderKeys(text: string, word: string, offset: number, found: Secret[]): void {
  KEY.lastIndex = 0;
  for (let match = KEY.exec(word); match; match = KEY.exec(word)) {
    const body = match.slice(1).join("");
    const start = offset + match.index;
    if (isDummy(body) || readsAsWords(body) || endOfMatch(SIGNED_URL_PARAMETER, text, start) >= 0) continue;
    found.push({ kind: "api-key", start, end: endOfMatch(TAIL, text, offset + KEY.lastIndex) });
  }
}

/** How much of the start of a key is the same in all keys of its provider. */
export function prefixLengthOf(key: string): number {
  KEY.lastIndex = 0;
  const match = KEY.exec(key.slice(0, LONGEST_SECRET));
  return match?.index === 0 ? match[0].length - match.slice(1).join("").length : 0;
}
