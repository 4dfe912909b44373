// Values that were made up for a test or a manual, and the defaults that everybody knows.
import { looksRandom, readsAsName } from "./randomness.js";

/** Whoever writes one of these says that the value is made up. */
const MADE_UP =
  /example|sample|placeholder|redacted|change[_-]?(?:me|this|it)|replace|dummy|foobar|deadbeef|invalid|insecure|not[_-]?a?[_-]?(?:real|set|used)|fixture|reproduc|qwerty|xxxx|(?:your|test|fake|mock|demo|wrong)[_-]?(?:api|key|tok|pass|pwd|secret|user|ing)/gi;
const MADE_UP_WORD =
  /(?<![A-Za-z])(?:your|test|fake|mock|demo|repro|issue|bug|debug|unsafe|stub|here|todo|wrong|xxx+|YOUR|TEST|FAKE|MOCK|DEMO|HERE|TODO|XXX+)(?![a-z])|(?<![A-Z])(?:Your|Test|Fake|Mock|Demo|Wrong|Here)(?![a-z])/g;
/** How the credentials in the RFCs on OAuth and HTTP authentication start, and the key of Azure's emulator. */
const PUBLISHED =
  /EXAMPLE|^(?:2YotnFZF|tGzv3JOk|czZCaGRS|7Fjfp0ZB|QWxhZGRp|ad180jjd|kd94hf93|pfkkdhi9|hdhd0244|mF_9\.B5f|Eby8vdM0|C2y6yDjf|550e8400-|123e4567-)/;

const LONGEST_CHANCE_SEQUENCE = 6;

/** Whether it counts up or repeats, as `abcdefg`, `1234567` and `xxxxxxx` do, or does so in pairs, as `a1b2c3d4e5`. */
function hasSequence(value: string): boolean {
  for (const stride of [1, 2]) {
    let length = stride;
    let lastStep = 0;
    for (let index = stride; index < value.length; index++) {
      const step = value.charCodeAt(index) - value.charCodeAt(index - stride);
      if (step !== 0 && step !== 1) length = stride;
      else length = step === lastStep ? length + 1 : stride + 1;
      if (length > LONGEST_CHANCE_SEQUENCE + 2 * (stride - 1)) return true;
      lastStep = step;
    }
  }
  return false;
}

const TYPED_ROWS = /abc(?:de?f?)?|def|ghi|jkl|mno|pqr|stu|vwx|xyz|123(?:45?6?)?|456|7890?|012|345|678|901/gi;

function isTypedInRows(value: string): boolean {
  return value.replace(TYPED_ROWS, "").length <= value.length / 3;
}

/** A generated key has none of these marks, and a long one may have a harmless word before it. */
export function isDummy(value: string): boolean {
  // The fixed fields of an encoded key hold runs of zero bytes, which are `A`s.
  const start = value.slice(0, 128).replace(/(?<=.)A{4,}(?=.)/g, value.length > 60 ? "A" : "$&");
  if (PUBLISHED.test(value) || hasSequence(start) || isTypedInRows(start)) return true;
  if (new Set(start).size < Math.min(8, start.length / 3)) return true;
  const rest = start.replace(MADE_UP, " ").replace(MADE_UP_WORD, " ");
  return rest !== start && !rest.split(" ").some((piece) => piece.length >= 24 && looksRandom(piece));
}

/** A word for the thing itself, as in `mypassword` or `jwt-secret`. */
const SELF_NAMING =
  /pass|pwd|p[a@4][s$5]{2}w[o0]?r?d|s[e3][ck]r[e3i]t|token|(?<![a-z])(?:key|pw)(?![a-z])|(?:key|pw)$/gi;
/** Defaults and the most common passwords, which protect nothing. */
const COMMON =
  /administrator|admin|root|toor|guest|user|login|default|welcome|letmein|hunter|hello|world|iloveyou|trustno|master|super|secure|strong|weak|short|valid|correct|horse|battery|staple|open|sesame|swordfish|^(?:tiger|dragon|monkey|harbor)(?=\d*$)|postgres(?:ql)?|mysql|maria|mongo|redis|rabbit(?:mq)?|oracle|minio|elastic|neo4j|grafana|nacos|raspberry|ubuntu|vagrant|docker|android|homestead|local|develop(?:ment)?|dev|asdf(?:gh)?|zxcv(?:bn)?|1qaz|2wsx|1q2w3e(?:4r)?|qwe|john|jane|doe|alice|bob|foo|bar|baz|abc(?:de?f?)?|xyz|new|old|db|my|aa/gi;
/** Algorithms and types, which settings about secrets name. */
const TECHNICAL =
  /(?:pbkdf2|argon2(?:id|i|d)?|[bs]crypt|hmac|scram|sha-?\d+|md5|aes(?:-?\d+)?|gcm|cbc|rsa(?:-?\d+)?|[rhep]s(?:256|384|512)|ed25519|x\.?509|pkcs#?\d+|base(?:32|58|64)(?:url)?|utf-?\d+|latin-?1|^0[xo][\da-f]{1,12}$|oauth2?|u?int\d+(?:array)?|n?(?:var)?char|bytes\d+|string|(?:min|max|len|length)[:=]\d+|required|\d{1,5}-(?:bit|byte|char|digit)\w*|^v?\d+\.\d+[\w.-]*|^\d{4}-\d\d-\d\d.*)/i;

const isTrivial = (number: string): boolean =>
  "01234567890 9876543210 42".includes(number) || /^(\d{1,3})\1+$/.test(number);

/** A password that a person would type only into a test, a tutorial or a fresh installation. */
export function isDummyPassword(value: string): boolean {
  if (isDummy(value)) return true;
  const technical = TECHNICAL.exec(value)?.[0].length ?? 0;
  if (technical >= 5 || technical * 2 >= value.length) return true;
  const rest = value
    .replace(/%[2-7][\dA-F]/g, " ")
    .replace(COMMON, " ")
    .replace(SELF_NAMING, " ");
  if (!(rest.match(/\d+/g) ?? []).every(isTrivial)) return false;
  if (!/[A-Za-z]/.test(rest)) return true;
  return value.search(SELF_NAMING) >= 0 && readsAsName(rest.replace(/\d+/g, "")) && !looksRandom(rest);
}
