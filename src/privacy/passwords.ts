// Secrets known only by their name. This finds too much for a quality gate, but suits a copy for sharing.

const NAME = `(?:pass(?:word|wd|phrase)|[_.-](?:pass|pwd)|secret|token|(?:api|app|secret|access|private|master|account|auth|encryption|signing)[_.-]?key|密码|密钥|秘钥|口令|令牌)`;
const SECRET_KEY = new RegExp(`(?:${NAME}|^(?:authorization|cookie|set-cookie|pwd_?hash))$`, "i");

/** A value stops at a backslash, so that an escape in JSON text is never cut in two. */
const QUOTED = String.raw`(?<=")[^"\\\n]{1,256}(?=\\{0,7}")|(?<=')[^'"\\\n]{1,256}(?=')`;
const BARE = String.raw`[^\s"'\x60\\,，。；]{1,256}`;
const OPENING = String.raw`(?:\\{0,7}["'])?`;

/** In each, the first group leads up to the value, which is the second. */
const PATTERNS = [
  // After a quoted name only a quoted value is taken, or a number would become something that is no JSON.
  String.raw`(${NAME}\\{0,7}["']\]? {0,4}(?:=>|[:=]) {0,4}\\{0,7}["'])(${QUOTED})`,
  `(${NAME} {0,4}(?::=|=>|[:=：](?![:=])|[是为][:：]?(?=[ -~])) {0,4}${OPENING})(${QUOTED}|${BARE})`,
  `(--[a-z-]{0,24}(?:password|passwd|token|secret|api-key) ${OPENING})(?!-)(${QUOTED}|${BARE})`,
  String.raw`(authorization[\\"':= ]{1,12}(?:bearer|basic|token) )(${BARE})`,
  String.raw`(\bcurl [^\n]{0,256}?(?:-u|--user) ${OPENING}[\w.@-]{1,64}:)(${BARE})`,
  String.raw`(\bmysql(?:dump|admin)? (?:[^\n|;&]{0,256}? )?-p${OPENING}|\bsshpass -p ?${OPENING})(${QUOTED}|${BARE})`,
  String.raw`(:\/\/[^\s/:@"'\\]{0,64}:)([^\s/"'\\]{1,256})(?=@)`,
].map((pattern) => new RegExp(pattern, "gi"));

/** A type, a variable, a call, or what has been replaced already. */
const NOT_A_PASSWORD =
  /^(?:(?:string|str|int|number|bool|boolean|true|false|null|none|nil|undefined|await|new)[;)]*$|\$\{|\$[A-Z_]+$|\$\(|\{|\[(?:secret|email)-|[A-Za-z_.]+[([]|(?:process\.env|os|self|this)\.)/i;

export function isSecretKey(key: string): boolean {
  return SECRET_KEY.test(key);
}

export function replacePasswords(text: string, replacement: (password: string) => string): string {
  const replace = (whole: string, lead: string, value: string): string =>
    NOT_A_PASSWORD.test(value) ? whole : lead + replacement(value);
  return PATTERNS.reduce((rest, pattern) => rest.replace(pattern, replace), text);
}
