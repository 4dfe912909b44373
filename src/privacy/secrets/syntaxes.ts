// The ways in which code, settings and prose give a value to a name.
import type { Demand } from "./values.js";

const QUOTE = String.raw`(?:\\{0,7}["'\x60]|&quot;)`;
const COLOUR = String.raw`(?:(?:\x1b|\\u001b)\[[\d;]{0,12}m){0,3}`;
/** What closes a name: its quote, a bracket, Markdown's stars, or a remark. */
const CLOSE = String.raw`${QUOTE}?[\])*]{0,2}(?: ?[(（][^()（）\n"']{1,24}[)）])?${COLOUR}`;
const SPACE = String.raw`(?:[ \t]|\\t){0,48}`;
/** With the line number, and the mark of a diff, that a tool put before the next line. */
const NEW_LINE = String.raw`(?:\r?\n|(?:\\{1,4}r)?\\{1,4}n)(?: {0,8}\d{1,6}(?:[\t→|:-]|\\t))?[+-]?${SPACE}`;
const GAP = `${SPACE}(?:${NEW_LINE})?`;
const TYPE = String.raw`(?:[?!]?${SPACE}:${SPACE}[\w&.[\]<>|?, ']{1,40}?|[ ]{1,8}(?:As )?[\w[\]*]{1,16}(?:\(\d{1,4}\))?|\[\w{0,16}\]| \{ get;[ a-z;]{0,16} \})`;
/** Calls that only change the type of a literal. */
const WRAPPER = String.raw`(?:(?:new )?[\w.:]{0,24}(?:\(\)\.)?(?:Secret\w{0,8}|String|Field|from|fromhex|Some|ref|useState|\[\]byte|b64decode|(?<=Encoder\(\)\.)encode|atob|GetBytes|of|Ptr|new)\((?:default ?= ?)?|\(?ConvertTo-SecureString (?:-String )?|[[(]${GAP})?`;

interface Declared {
  /** A test of what stands around the name, made at its end. */
  readonly when?: RegExp;
  /** What stands between the name and the value. */
  readonly link: string;
  /** The least that is asked of a quoted value, and of a bare one. Without one, such a value does not count. */
  readonly quoted?: Demand;
  readonly bare?: Demand;
  /** A bare value here may be a variable. */
  readonly inCode?: boolean;
}

/** The first that gives a secret decides. */
// biome-ignore format: one syntax a line, below its example
const DECLARED: readonly Declared[] = [
  // DB_PASSWORD=…, --password=…, ?password=…
  { when: /(?==)(?<=(?:^|[^.\w(, ]|(?<![,(]) |\\[nt])(?:[A-Z][A-Z\d_]{1,64}|--?[\w.-]{1,64})|[;?&]\w{1,64})/y, link: `=(?![=>~])${COLOUR}`, quoted: "word", bare: "word" },
  // password = "…", "password": "…", password => '…', password == "…"
  { link: `${CLOSE}${SPACE}(?:[=!]==?|[:?]=|\\|\\|=|[=-]>|<-|=|:(?!:))${COLOUR}\\*{0,2}${GAP}(?:- )?${WRAPPER}`, quoted: "password" },
  // password: …, ${DB_PASSWORD:-…}, password: |
  { link: `${CLOSE}${SPACE}(?::[-=](?! )|[:?]?=(?![=>~])|:(?!:))${COLOUR}(?:\\*\\* | !!str )?${SPACE}(?:[|>]-?${NEW_LINE}|${NEW_LINE}- )?${COLOUR}`, bare: "password", inCode: true },
  // password: str = "…", var password string = "…"
  { link: `${TYPE}${SPACE}:?=${GAP}${WRAPPER}`, quoted: "password" },
  // process.env.DB_PASSWORD || "…"
  { link: String.raw`${CLOSE}(?:${GAP}(?:\|\||\?\?|\?:|or )${GAP}|\.(?:unwrap_or|unwrap_or_else|orElse|getOrElse)\((?:\|_\| )?| \{ )`, quoted: "password" },
  // getenv("DB_PASSWORD", "…"), ["--password", "…"]
  { when: /(?=\]?[\\"'`])(?<=\(\s{0,32}\\{0,7}["'`][^"'`]{1,64}|["']--[\w-]{1,64})/y, link: String.raw`\]?${QUOTE}(?:,${GAP}(?:default ?[=:] ?)?|\)\.(?:fill|type|send_?[kK]eys|default)\()`, quoted: "password" },
  // field("String", "API_SECRET", "…")
  { when: /(?<=, ?\\{0,7}["'][A-Z\d_]{1,64})/y, link: `${QUOTE},${GAP}`, quoted: "mixed" },
  // add_argument("--token", type=str, default="…")
  { when: /(?<=["']--[\w-]{1,64})/y, link: String.raw`${QUOTE},[^\n()]{0,120}?default ?= ?`, quoted: "password" },
  // setPassword("…"), secret{"…"}, "Bearer " + "…"
  { link: `[({]${GAP}| ${QUOTE} ?[+.] ?`, quoted: "mixed" },
  // <password>…</password>
  { when: /(?<=<(?:\w{1,16}:)?[\w.-]{1,64})/y, link: `(?: [^<>\\n]{1,120})?>${GAP}(?=[^\\n]{1,256}?${GAP}</)`, quoted: "password", bare: "password" },
  // <string name="app_secret">…</string>
  { when: /(?<=<\w{1,16} [^<>]{0,64}\w=\\{0,7}["'][\w.-]{1,64})/y, link: `${QUOTE}[^<>\\n]{0,120}>`, bare: "password" },
  // name: DB_PASSWORD, value: …
  { link: String.raw`${QUOTE}?(?:</\w{1,8}>|,| \{(?:${NEW_LINE}(?:type|description|sensitive) [^\n\\]{1,120}){0,3})?${GAP}(?:<(?:value|string)>|${QUOTE}?(?:[vV]alue|default|ParameterValue)${QUOTE}?${SPACE}[:=]${SPACE})`, quoted: "password", bare: "password" },
  // --password …, setx DB_PASSWORD …, ENV DB_PASSWORD …, requirepass …
  { when: /(?<=(?:^|\s)-[\w-]{1,64}|(?:\b(?:setx|setenv|ENV|define|set|set -\w{1,4})|login \S{1,64})\s{1,8}[\w/.:-]{1,64}|requirepass|masterauth|rootpw)/y, link: `${QUOTE}?(?: --body| -b)?[ \\t]{1,48}(?!-)`, quoted: "password", bare: "password" },
  // IDENTIFIED BY '…', WITH PASSWORD '…'
  { when: /(?= )(?<=identified|password)/iy, link: "(?: (?:WITH|with) \\w{1,32})?(?: (?:BY|by)| FOR \\S{1,128} =)? ", quoted: "password", bare: "mixed", inCode: true },
  // 账号密码：admin / …
  { when: /(?<=[号名户][/和、]?密码)/y, link: String.raw`[是为：: ]{0,3}[\w.@-]{1,64} ?[/，,] ?`, bare: "password" },
  // 密码是…, 密码：…
  { when: /(?<=[^ -~])|(?=[ -~]{0,32}[\u4e00-\uffef])/y, link: String.raw`${CLOSE} ?(?:(?:[已都就也还]|已经|现在)?(?:[是为為：＝]|[改换][成为]了?|(?:设置?|重置|修改|更新)[成为]|用|填|如下)[:：]?|(?<=[码令] ?))\*{0,2}${GAP}`, quoted: "password", bare: "password" },
  // credentials for staging: ann / …
  { when: /(?<=cred(?:ential)?s)/iy, link: String.raw`(?: (?:for|of) [\w@.' -]{1,40})?(?::| are) [\w.@-]{1,64} ?/ ?`, bare: "mixed" },
  // the passphrase of my key is "…"
  { link: String.raw`(?: (?:for|of) [\w@.' -]{1,40}?)? is:? `, quoted: "password" },
  // my key for the shipping service …
  { link: " for (?:[A-Za-z]{1,16} ){1,5}", bare: "random" },
  // the password for staging is …, | password | … |, Bearer …
  { when: /(?<!\bpass)/y, link: String.raw`${CLOSE}(?:(?: is generated)? for [\w@.'-]{1,64}: |(?: (?:for|of|on) [\w@.' -]{1,40}?)? (?:is|was|to|is now|has been (?:set|reset|changed) to):? |${SPACE}[|│-] ${SPACE}|[ \t]{1,48}|(?<=[钥牌]))\*{0,2}`, quoted: "mixed", bare: "mixed", inCode: true },
];

export type Syntax = Omit<Declared, "link"> & { readonly link: RegExp };

export const SYNTAXES: readonly Syntax[] = DECLARED.map(({ when, link, quoted, bare, inCode }) => ({
  when,
  link: new RegExp(link, "y"),
  quoted,
  bare,
  inCode,
}));
