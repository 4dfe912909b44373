// Values of no known shape, which the name before them declares to be secret.
import { endOfMatch } from "../spans.js";
import type { Finder, Secret } from "./kinds.js";
import { bareAt, echoesNeighbour, isCode, type Literal, quotedAt } from "./literals.js";
import { demandOf, NAME_KEYWORDS } from "./names.js";
import { SYNTAXES, type Syntax } from "./syntaxes.js";
import { type Demand, isSecretValue, stricter } from "./values.js";

/** In prose a name may be two words, as `API key` is. */
const NAME_START = /(?<=([A-Za-z]{2,16} (?=key|token)|[\w.-]{0,64}))/iy;
const NAME_END = /[^ -~]{2,3}?(?<=[码碼令钥鑰牌])|[\w.-]{0,64}(?<!\.)/y;

const SCHEME =
  /(?:Bearer|Basic|Token|Bot|Api-?Key|Key|APPCODE|SSWS|OAuth|Splunk|Zoho-oauthtoken|DeepL-Auth-Key)(?: |%20|; ?)(?=\S)/iy;

/** An `Authorization` header's value starts with its scheme, which is no secret. */
function afterScheme(text: string, start: number): Literal | undefined {
  const end = endOfMatch(SCHEME, text, start);
  return end < 0 ? undefined : bareAt(text, end);
}

const IS_HEADER = /(?<=authorization|bearer)/iy;

function secretAt(text: string, nameEnd: number, syntax: Syntax, named: Demand): Secret | undefined {
  if (syntax.when && endOfMatch(syntax.when, text, nameEnd) < 0) return undefined;
  const at = endOfMatch(syntax.link, text, nameEnd);
  if (at < 0) return undefined;
  const quoted = quotedAt(text, at);
  const least = quoted ? syntax.quoted : syntax.bare;
  if (!least) return undefined;
  const credentials = afterScheme(text, quoted?.start ?? at);
  const literal = credentials ?? quoted ?? bareAt(text, at);
  if (!literal || !isSecretValue(literal.value, credentials ? "mixed" : stricter(named, least))) return undefined;
  if ((!quoted && syntax.inCode && isCode(literal.value)) || echoesNeighbour(text, literal)) return undefined;
  const kind = credentials || endOfMatch(IS_HEADER, text, nameEnd) >= 0 ? "bearer-token" : "assignment";
  return { kind, start: literal.start, end: literal.end };
}

const IN_QUERY_OR_CHINESE = /(?<=(?:[?&]|[\u4e00-\u9fff] ?)key)|[：是为]/iy;

/** A bare `key` is a credential in a query or in Chinese prose, and elsewhere only if it is no hash or id. */
function isCredential(text: string, nameEnd: number, { start, end }: Secret): boolean {
  if (endOfMatch(IN_QUERY_OR_CHINESE, text, nameEnd) >= 0) return true;
  return /^(?=.*[g-z])(?=.*[A-Z])[\w+/=-]{24,64}$/.test(text.slice(start, end));
}

/** A file that grep names, a part of an ARN, a test's result, and a URL's scheme. */
const NO_ASSIGNMENT =
  /(?<=[\w/]\/[\w.-]{1,64}|:secret):(?![\s"'\\])|(?<=(?:(?<![\w.-])|\dm)PASS)(?! ?=|\\{0,7}["'])|:\/\//y;

/** Letters with digits or signs, odd capitals, or many digits. */
const MIXED = String.raw`[A-Za-z][-_.=?~/:]?\d|\d[-_.]?[A-Za-z]|\w[!@#$%^&*+]{1,3}\w|[a-z][A-Z][a-z]?[A-Z]|\d{6}`;
/** Letters alone count only as a whole value, directly after the link. */
const LETTERS = String.raw`=["']?[A-Za-z!-]{8,64}(?![\w.(])|[^\n]{0,48}?(?:[:="'“是为]|is) ?(?:[A-Za-z-]{8,64}(?![\w.( ])|[A-Za-z]{16}|(?:[a-z]{3,12} ){3})`;
/** A value may stand on a later line, after an operator or a bracket, or under a key of its own. */
const GOES_ON = String.raw`[^\n]{0,48}?(?:[:=({[|>下：]|["'],)-? ?\r?\n|[^\n]{0,4}\n[^\n]{0,64}?(?:alue|\|\||\?\?)`;
/** Few names are followed by anything like a secret, and this tells it far sooner than each syntax in turn. */
const MAY_BE_ASSIGNED = new RegExp(String.raw`[^\n]{0,200}?(?:${MIXED})|${LETTERS}|${GOES_ON}`, "y");

function addAssignment(text: string, at: number, found: Secret[]): undefined {
  const end = endOfMatch(NAME_END, text, at);
  if (endOfMatch(NO_ASSIGNMENT, text, end) >= 0 || endOfMatch(MAY_BE_ASSIGNED, text, end) < 0) return;
  NAME_START.lastIndex = at;
  let start = at - (NAME_START.exec(text)?.[1]?.length ?? 0);
  if (text[start - 1] === "\\" && start < at && "nrt".includes(text[start] as string)) start++;
  const said = demandOf(text.slice(start, end));
  if (!said) return;
  for (const syntax of SYNTAXES) {
    const secret = secretAt(text, end, syntax, said === "bare key" ? "random" : said);
    if (!secret || (said === "bare key" && !isCredential(text, end, secret))) continue;
    found.push(secret);
    return;
  }
}

export const assignments: Finder = { keywords: NAME_KEYWORDS, add: addAssignment };
