// Values of no known shape, which the words before them declare to be secret.
import type { SecretKind } from "./secret-kinds.js";
import { isStandIn, looksRandom } from "./stand-ins.js";

const LEAD_LENGTH = 96;
const LONGEST_VALUE = 1024;

const BEARER = /bearer $|authorization[\\"'\]\s:=]{1,12}(?:token|basic) $/i;
const ASSIGNED = /(?<![\w.-])([\w.-]+|密钥|秘钥|密码|令牌)[\\"'`\]* ]{0,4}(?::=|=>|[=:：])[\\"'`* \t]{0,8}$/;
const FLAG = /(?<![\w-])(--[\w-]+) [\\"']{0,2}$/;

/** A bare `key` or `token` names too much else: a cache entry, a page of results, a coin. */
const SECRET_NAME =
  /(?:(?:api|app|secret|access|private|master|account|auth|encryption|signing|subscription)[_.-]?key|(?:api|access|auth|refresh|bot|bearer|private|github|gitlab|gateway)[_.-]?token|secret|passw(?:or)?d|密钥|秘钥|密码|令牌)$/i;
const SECRET_VARIABLE = /^[A-Z\d_]+_(?:TOKEN|PASS)$/;
const HARMLESS_NAME =
  /public|publishable|example|sample|dummy|fake|mock|(?:^|[_.-])test|hash|page|next|csrf|xsrf|cursor_?token|continuation|sync_?token/i;

/** Keys for browsers or for test mode, addresses on a chain, and what is judged by its own shape. */
const HARMLESS_VALUE = /^(?:pk[_-]|[sr]k_test_|phc_|sb_publishable_|eyJ|0x[\da-fA-F]{40}$|sha\d+-|\.{0,2}\/[a-z]+\/)/;
/** A member or a type in code, such as `ed25519.Ed25519PrivateKey`. */
const CODE_NAME = /(?:Key|Token|Secret|_key|_token|_KEY|_TOKEN)$/;
/** How the sample credentials in the RFCs on OAuth and HTTP authentication start. */
const RFC_SAMPLE = /^(?:2YotnFZF|tGzv3JOk|czZCaGRS|7Fjfp0ZB|QWxhZGRp|ad180jjd|kd94hf93|pfkkdhi9|hdhd0244)/;
/** A value that goes on as code does, or that was cut short. */
const CONTINUATION = /^(?:[([*…]|\.\.|\$\{)/;

function kindAfter(lead: string): SecretKind | undefined {
  if (BEARER.test(lead)) return "bearer-token";
  const name = (ASSIGNED.exec(lead) ?? FLAG.exec(lead))?.[1];
  if (name === undefined || HARMLESS_NAME.test(name)) return undefined;
  return SECRET_NAME.test(name) || SECRET_VARIABLE.test(name) ? "assignment" : undefined;
}

/** The end of a secret's name or an auth scheme, plus separators. It is matched backwards from the value. */
const NAME_END = /(?<=(?:key|token|secret|pass|word|wd|bearer|basic|[钥码牌])[\\"'`\]* \t:=>：]{1,14})/iy;

export function followsName(text: string, start: number): boolean {
  NAME_END.lastIndex = start;
  return NAME_END.test(text);
}

export function namedKind(text: string, start: number, end: number): SecretKind | undefined {
  if (end - start > LONGEST_VALUE || CONTINUATION.test(text.slice(end, end + 2))) return undefined;
  const lead = text.slice(Math.max(0, start - LEAD_LENGTH), start).replace(/\\[nrt]/g, " ");
  const kind = kindAfter(lead);
  const value = text.slice(start, end);
  if (!kind || [HARMLESS_VALUE, CODE_NAME, RFC_SAMPLE].some((pattern) => pattern.test(value))) return undefined;
  return looksRandom(value) && !isStandIn(value) ? kind : undefined;
}
