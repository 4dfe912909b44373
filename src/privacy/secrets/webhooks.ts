// Addresses that are themselves the permission to post or to read.
import { isDummy } from "./dummies.js";
import type { Secret } from "./kinds.js";
import { readsAsWords } from "./randomness.js";

/** What stands before the token, and the token. A token in a query's `key` or `access_token` is found by that name. */
const SHAPES: Readonly<Record<string, readonly [lead: RegExp, token: RegExp]>> = {
  Slack: [/hooks\.slack\.com\/(?:services|workflows|triggers)\/(?:[A-Z\d]{8,20}\/){2,3}/, /[A-Za-z\d]{24,}/],
  Discord: [/\/api\/(?:v\d{1,2}\/)?webhooks\/\d{17,20}\//, /[\w-]{60,}/],
  Telegram: [/(?:bot|\b)\d{8,10}:/, /A[\w-]{33,34}/],
  Teams: [/\/IncomingWebhook\//, /[\da-f]{32}(?:\/[\w-]{36,64}){0,2}/],
  "Feishu, Mattermost, IFTTT, Bark and others": [/(?:\/(?:web)?hooks?|\/with\/key|api\.day\.app)\//, /[\w-]{20,}/],
  "Infura, Alchemy": [/(?:infura\.io\/(?:ws\/)?v3|alchemy\.com\/v2)\//, /[\w-]{20,}/],
};

const ANY_SHAPE = Object.values(SHAPES).map(([lead, token]) => `(?<=${lead.source})${token.source}`);
const TOKEN = new RegExp(`(?<=[/:=])(?:${ANY_SHAPE.join("|")})(?![\\w-])`, "y");

export function addWebhook(text: string, start: number, found: Secret[]): void {
  TOKEN.lastIndex = start;
  const token = TOKEN.exec(text)?.[0];
  if (token && !readsAsWords(token) && !isDummy(token))
    found.push({ kind: "url-credentials", start, end: start + token.length });
}
