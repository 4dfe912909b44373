// What the name of a variable, a key, a flag or a header says of its value.
import { getOrCreate } from "../../base/collections.js";
import type { Demand } from "./values.js";

/** Every name below ends with one of these, or with its letters. Some lack their start, which too many other words share. */
export const NAME_KEYWORDS = `pass password passwd passphrase passcode pwd psw pswd pw rootpw bindpw psk mnemonic tified
  secret token key sk ak auth authorization bearer dential creds pcode nid= nid" nid' ssid ssdata
  密码 密碼 口令 授权码 密钥 秘钥 私钥 密鑰 金鑰 令牌`.split(/\s+/);

/** They say which of several it is, or how it is written, as in `API_KEY_PROD` and `SECRET_KEY_BASE`. */
const QUALIFIERS =
  /(?:_(?:v?\d{1,8}|prod|production|live|dev|staging|value|val|str|string|b64|base|hex|plain|raw|old|new|backup|default|primary|secondary|confirm|confirmation|bytes|wo|header)){1,4}$/;

const PASSWORD =
  /(?:pass_?(?:word|wd|phrase|code)|pwd|psw|pswd|(?:^|_)psk|(?:^|_)(?:db|ssh|require|store|key|root|bind|admin|user|smtp|mysql|pg)?(?:pass|pw)|masterauth|^identified|mnemonic|密码|密碼|口令|授权码)s?$/;
/** People make these up, as they do passwords. Any other `secret` may be the name of one. */
const CHOSEN_KEY =
  /(?:(?:jwt|session|cookie|webhook|signing|auth|app)_?secret|(?:secret|jwt|signing|encryption|aes)_?key)$/;
const KEY =
  /(?:(?:api|app|secret|access|private|priv|master|account|auth|encryption|encrypt|aes|signing|sign|hmac|jwt|subscription|license|admin|client|server|service|role|shared|preshared|mch|pay|v_3)_?key|(?:api|access|auth|refresh|bot|bearer|private|security|session|secret|admin)_?token|secret|secret_id|credential|creds|authorization|bearer|appcode|[密秘私]钥|[密金]鑰|令牌)s?$/;
const MAYBE_KEY = /(?:.key|token|auth|(?:^|_)[as]k|(?:^|_)(?:jsessionid|phpsessid|sessdata))s?$/;

const HARMLESS =
  /(?:^|_)(?:publishable|example|sample|dummy|fake|mock|invalid|incorrect|wrong|hashed|encrypted|[cx]srf\w*|(?:public|pub|site)_?key)(?:_|$)|^(?:next|nuxt|expo)_public_|(?:^|_)public_\w{1,32}key$|^user_signingkey/;
/** Keys of records and tokens of pages, coins and locks. */
const NO_CREDENTIAL =
  /(?:^|_)(?:cache|primary|foreign|sort|partition|row|idempotency|idempotent|dedupe?|object|file|image|s_3|storage|redis|hash|lookup|unique|map|item|record|doc|node|message|event|thread|conversation|workspace|tenant|entity|group|channel|index|routing|shard|lock|query|trace|task|job|run|project|issue|host|gpg|pgp|recv|page|next|prev|last|start|cursor|continuation|pagination|resume|sync|delta|change|request|cancel|cancellation|device|push|verify|verification|authenticity|spreadsheet|folder|anon|instrumentation|mon|hot|tur)_?(?:key|token)s?$/;

/** In `API_KEY_MAPS` the last word says whose it is. In `API_KEY_ID` it says that the value is only about a secret. */
const LEADING = /(?:^|_)(password|secret|api_key|^token)_(?:for_)?[a-z]{2,16}$/;
const ABOUT =
  /_(?:ids?|hash(?:ers?)?|digest|sha|salt|file|path|dir|name|arn|ref|ur[il]|endpoint|address|contract|mint|type|version|algorithm|pattern|regex|chars|alphabet|prefix|label|field|param|env|var|policy|user|account|fingerprint|expiry|ttl)$/;

/** `DB_PASSWORD`, `db.password` and `dbPassword` are one name. */
function wordsOf(name: string): string {
  const split = name.replace(/(?<=[a-z])(?=[A-Z\d])|(?<=\d)(?=[A-Za-z])|(?<=[A-Z])(?=[A-Z][a-z]|\d)|[ .-]/g, "_");
  return split
    .toLowerCase()
    .replace(/_(?=_|$)|^_+/g, "")
    .replace(/_(?:b|base)_64$/, "")
    .replace(/_v_\d$/, "");
}

/** A bare `key` names too much else, and so counts only where its place says more. */
type Verdict = Demand | "bare key" | null;

/** The first that fits a name's words decides. */
const BY_WORDS: readonly (readonly [RegExp, Verdict])[] = [
  [HARMLESS, null],
  // It is a verb and a compiler's step too.
  [/^pass$/, "mixed"],
  [PASSWORD, "word"],
  [CHOSEN_KEY, "password"],
  [KEY, "mixed"],
  [NO_CREDENTIAL, null],
  [/^keys?$/, "bare key"],
];

/** What only the spelling shows: capitals mark a variable of the environment, and a space marks prose. */
function judgeSpelling(name: string, words: string): Verdict {
  const isVariable = /^[A-Z\d_]+$/.test(name);
  const leading = (isVariable || name.includes("_for_")) && !ABOUT.test(words) && LEADING.exec(words);
  if (leading) return leading[1] === "password" ? "mixed" : "random";
  if (/ key$/i.test(name)) return "bare key";
  if (isVariable && /_(?:token|auth)$/.test(words)) return "mixed";
  // In any other spelling than Django's, it is as often the id of an agent's own session.
  return MAYBE_KEY.test(words) || name === "sessionid" ? "random" : null;
}

function judgeName(name: string): Verdict {
  const words = wordsOf(name).replace(QUALIFIERS, "");
  const [, verdict = judgeSpelling(name, words)] = BY_WORDS.find(([pattern]) => pattern.test(words)) ?? [];
  return verdict !== null && verdict !== "bare key" && /(?:^|_)tests?_/.test(words) ? "random" : verdict;
}

const LONGEST_NAME = 160;
const MOST_REMEMBERED = 4096;
const verdicts = new Map<string, Verdict>();

/** What a value under this name must be to count, or null if none does. */
export function demandOf(name: string): Verdict {
  const known = name.length > LONGEST_NAME ? null : verdicts.get(name);
  if (known !== undefined) return known;
  if (verdicts.size === MOST_REMEMBERED) verdicts.clear();
  // A slice would keep the whole text in memory.
  return getOrCreate(verdicts, structuredClone(name), () => judgeName(name));
}
