// Values that stand where a secret would, and say where it comes from or what it would look like.
import { looksRandom, readsAsName, readsAsWords } from "./randomness.js";

/** A variable or a template's slot anywhere in the value. The group is its name. */
const SLOT = /(?:\$\(|[$#]?\{[{%]? ?\.?|<%=? ?|%\(|\$env:|[$%](?=[A-Z][A-Z\d_]{2,}(?![a-z])))(\w[\w.]*|\}|$)/g;
const WHOLE_VARIABLE = /^(?:\\*\$|[@:*&!]|%(?=[sdvq]$))([\w.>-]+)$|^[%@](\w+)[%@]$/;
const BRACKETED = /^(?:<.*>|&lt;.*|\[.*\]|\{.*\}|\(.*\)|__.*__|⟨.*)$/;
/** Where a secret is kept, or its encrypted or hashed form. */
const POINTER =
  /^(?:[a-z][a-z\d+]*:\/\/|(?:env|file|vault|arn|secretref|ssm|keyring|ref\+\w+|encrypted|sha\d+|md5|scrypt|pbkdf2|urn|classpath):|ENC[([]|\{(?:cipher|bcrypt|noop|S?SHA\d*)\}|\$(?:\d[a-z]?|argon2\w*|apr1|y|ANSIBLE_VAULT|pbkdf2[\w-]*)[$;]|(?:pbkdf2_sha\d+|bcrypt\w*|argon2|sha1|md5|SCRAM-SHA-256)\$|@Microsoft\.KeyVault|sha\d+-|SHA256:|ssh-(?:rsa|ed25519)|-----BEGIN)/;
const PATH =
  /^(?:(?:~|\.\.?)[\\/]|[A-Za-z]:\\|\/[a-z.]{2,}(?:\/|$)|\/(?:Users|Volumes)\/)|\.(?:pem|key|json|txt|p12|pfx|jks|crt|ya?ml|env|py|[jt]sx?|html?|png|svg|md|conf|gpg|enc|pub|java|vue|go|php|cs)(?::\d{1,6})?$/;
/** A regular expression, or a format. */
const PATTERN = /^\/?\^.*\$\/?$|\(\?[:=!]|^%[sd]|%[sd]$/;
/** A variable between two texts, as in `"pwd="+pwd+"&"`. */
const JOINED = /^\+[\w.]+\+$/;
const MASKED = /\*{3}|•|…|\.\.\.|#{4}|_{4}|\?{3}/;

/** A generated password may hold the same signs, but no word follows them there. */
function hasSlot(value: string): boolean {
  const names = Array.from(value.matchAll(SLOT), (slot) => slot[1] as string);
  if (names.length === 0) return false;
  return (
    !looksRandom(value) ||
    /^(?:\$[({]|\{\{)|\$\{[\w.!?]{3,64}\}/.test(value) ||
    names.some((name) => name.length > 4 && readsAsWords(name))
  );
}

export function isReference(value: string): boolean {
  const { 1: name = "", 2: enclosed = name } = WHOLE_VARIABLE.exec(value) ?? [];
  if (enclosed !== "" && readsAsName(enclosed)) return true;
  if (BRACKETED.test(value) && (!looksRandom(value) || /^(?:\[[a-z]+-|⟨)/.test(value))) return true;
  if (PATTERN.test(value) && (!looksRandom(value) || /\\[dws]|\[a-z|\(\?[:=]/.test(value))) return true;
  if (/^[\w.-]+(?:\/[\w.-]+)+$/.test(value) && readsAsName(value)) return true;
  return [POINTER, PATH, JOINED, MASKED].some((pattern) => pattern.test(value)) || hasSlot(value);
}
