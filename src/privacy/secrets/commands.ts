// Passwords that only their place in a command, a call or a file gives away.
import { endOfMatch } from "../spans.js";
import type { Finder } from "./kinds.js";
import { bareAt, echoesNeighbour, isCode, quotedAt } from "./literals.js";
import { type Demand, isSecretValue } from "./values.js";

/** The rest of one command, which may go on over several lines. */
const ARGUMENTS = String.raw`(?:[^\n|;&]|\\\r?\n){0,400}`;
const QUOTE = String.raw`(?:\\{0,7}["'])?`;
const USER = String.raw`${QUOTE}[\w.@\\/$-]{0,64}`;
const ARGUMENT = String.raw`(?:[^\n(),]{1,160},\s{0,32})`;
const QUOTED = String.raw`(?=b?\\{0,7}["'])`;

const after = (programs: string): string => String.raw`\b(?:${programs})(?:\.exe)?(?![\w/-])${ARGUMENTS}`;

interface Form {
  /** Where it matches, `before` is looked for backwards and `flag` forwards. */
  readonly keywords: readonly string[];
  readonly before?: string;
  /** It ends where the password starts. */
  readonly flag: string;
  readonly demand?: Demand;
}

// biome-ignore format: one form a line
const FORMS: readonly Form[] = [
  { keywords: [" -p"], before: after("mysql[a-z]{0,8}|mariadb(?:-dump)?|7za?|rar|unrar"), flag: " -p(?=\\S)" },
  { keywords: [" -p"], before: "sshpass", flag: " -p ?" },
  { keywords: [" -p"], before: after("login|mongo[a-z]{0,8}|mosquitto_[ps]ub|sqlcmd|bcp|ipmitool|cqlsh|cypher-shell|zip|unzip|beeline|psexec"), flag: " -[pP] " },
  { keywords: [" -a"], before: after("(?:redis|valkey)-(?:cli|benchmark)"), flag: " -a " },
  { keywords: [" -w"], before: after("ldap[a-z]{3,6}|add-generic-password"), flag: " -w " },
  { keywords: [" -u", " --user", " --proxy-user", " -a", " --auth"], before: after("curl|https?|etcdctl"), flag: ` (?:-[uUa] ?|--(?:proxy-user|user|auth)[ =])${USER}:` },
  { keywords: [" -u"], before: after("smbclient|rpcclient|lftp"), flag: ` -[uU] ${USER}[%,]` },
  { keywords: [" -p"], before: after("plink|pscp|putty"), flag: " -pw " },
  { keywords: ["htpasswd"], flag: String.raw`htpasswd(?: -[a-zA-Z]{1,5}){1,3}(?: \S{0,100}[./]\S{1,64})? [\w@-]{1,64} `, demand: "password" },
  { keywords: ["net use", "net user"], flag: String.raw`net (?:user \S{1,64} |use ${ARGUMENTS}?/user:\S{1,64} )`, demand: "password" },
  { keywords: ["sqlplus"], flag: String.raw`sqlplus(?: -\w{1,8}){0,2} ${QUOTE}\w{1,64}/(?=[^\s@]{4,64}(?:["']? |$))` },
  { keywords: ["mqctl"], flag: String.raw`mqctl (?:add_user|change_password) \S{1,64} ` },
  { keywords: ["echo "], flag: String.raw`echo (?=[^\n|]{4,128}\| ?(?:sudo )?chpasswd)${USER}:` },
  { keywords: ["echo "], flag: String.raw`echo (?:-n )?(?=[^\n|]{4,200}\| ?(?:sudo -S|[^\n|;&]{0,200}--(?:password-stdin|stdin|with-token)))` },
  { keywords: ["securestring "], flag: "SecureString (?:-String )?" },
  { keywords: ["login"], flag: "login (?:--relogin )?", demand: "random" },
  { keywords: ["zapier"], flag: String.raw`zapier\.com/hooks/catch/`, demand: "mixed" },
  { keywords: ["root", "admin"], before: String.raw`[^\w/.-]|^`, flag: String.raw`(?:root|admin)(?:\\{0,7}["'], ?${QUOTED}| ?/ ?)(?=\S{0,32}[!@#%&*])(?=\S{0,32}\d)`, demand: "mixed" },
  { keywords: ["appid="], before: "[?&]", flag: String.raw`appid=(?=[\da-f]{32}\b)`, demand: "random" },
  // What netsh prints of a wireless network.
  { keywords: ["关键内容", "key content"], flag: "(?:关键内容|Key Content) {1,32}: " },
  // A shared access signature of Azure.
  { keywords: ["sig="], before: "[?&;]", flag: "sig=", demand: "random" },
  // A line of .pgpass, and one of a cookie jar.
  { keywords: [":5432:"], flag: String.raw`:5432:(?:\*|[A-Za-z_][\w-]{0,64}):[\w.@-]{1,64}:` },
  { keywords: ["\ttrue\t", "\tfalse\t"], flag: String.raw`\t(?:TRUE|FALSE)\t\d{1,11}\t[\w.-]{0,64}(?:[sS]ess|SESS|sid|SID)[\w.-]{0,64}\t`, demand: "random" },
  { keywords: ["fernet(", "wallet(", "aes.new(", "hmac.new("], flag: String.raw`[\w.]{1,8}\(\s{0,32}${QUOTED}`, demand: "random" },
  { keywords: ["jwt.", "hmac("], flag: String.raw`(?:jwt\.(?:sign|verify|encode|decode)|Hmac)\((?:\{[^\n]{0,160}?\}, ?|${ARGUMENT})${QUOTED}`, demand: "mixed" },
  { keywords: ["login", "auth", "authenticate", "authentication", "authenticator", "dential"], flag: String.raw`(?:[lL]ogin|[aA]uth(?:enticat\w{1,3})?|dentials?)(?:\(| ?[=:] ?[([])\s{0,32}${ARGUMENT}{1,2}${QUOTED}`, demand: "mixed" },
  { keywords: ["nnect", "nnection", "pdo"], flag: String.raw`(?:nnect(?:ion)?|PDO)\(\s{0,32}${ARGUMENT}{2}${QUOTED}`, demand: "mixed" },
];

const byPlace: readonly Finder[] = FORMS.map(({ keywords, before, flag, demand = "word" }) => {
  const pattern = new RegExp(before ? `(?=${flag})(?<=${before})${flag}` : flag, "y");
  return {
    keywords,
    add(text, at, found) {
      const start = endOfMatch(pattern, text, at);
      const literal = start >= 0 && (quotedAt(text, start) ?? bareAt(text, start));
      if (literal && isSecretValue(literal.value, demand) && !echoesNeighbour(text, literal))
        found.push({ kind: "assignment", start: literal.start, end: literal.end });
    },
  };
});

const BEFORE_NAME =
  /(?<=(?<![!-~])(["'`]?([!#-&(-_a-~]{8,64})["'`]?(?: as (?:[a-z]{1,12} ){0,3}| ?(?:作为|当作)[^\s，。]{0,8})))/y;

/** As in `use … as the password`. */
const beforeName: Finder = {
  keywords: ["password", "密码"],
  add(text, at, found) {
    BEFORE_NAME.lastIndex = at;
    const { 1: lead = "", 2: value = "" } = BEFORE_NAME.exec(text) ?? [];
    const start = at - lead.length + lead.indexOf(value);
    if (isSecretValue(value, "mixed") && !isCode(value))
      found.push({ kind: "assignment", start, end: start + value.length });
  },
};

export const commands: readonly Finder[] = [...byPlace, beforeName];
