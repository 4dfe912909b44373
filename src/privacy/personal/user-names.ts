// The names of users: in home folders, and wherever else the run holds a name that one of those has shown.
import type { Model } from "../../model/document.js";
import { endOfMatch } from "../spans.js";
import { visitTexts } from "../texts.js";
import { folded, isWholeWord, type Occurrence, WordFinder } from "../word-finder.js";

const LETTER = String.raw`[\p{L}\p{N}_]`;
const WORD = String.raw`${LETTER}(?:[\p{L}\p{N}_.@~-]{0,62}${LETTER})?`;
const SLASH = String.raw`(?:\\{0,7}/|\\{1,8})`;
/** Python writes what is not ASCII in this way. */
const ESCAPED_WORD = String.raw`(?:\\{1,4}u[\da-fA-F]{4}){1,32}\w{0,32}`;

/** In each, the first group leads up to the name, which is the second. */
const HOMES = [
  // On Windows a name may hold spaces, where the path goes on after it.
  String.raw`((?:\b[A-Za-z]:|(?<=\\[nrt])[A-Za-z]:|%3[Aa]|/[a-z])${SLASH}(?:[Uu]sers|USERS)(?:\\{0,7}/|\\\\\\\\|\\\\|\\))(${ESCAPED_WORD}|${WORD}(?: ${WORD}){1,2}(?=\\[^nrt"]|/)|${WORD})`,
  String.raw`((?:(?<![\w.])|(?<=\\[nrt]|/var|/export|/Data|\s-[A-Za-z]|\b[ab]))\\?/(?:home|Users)\\?/|\\home\\{1,4})(${ESCAPED_WORD}|${WORD})`,
  String.raw`(%(?:2F|5C)(?:home|Users)%(?:2F|5C))([\w.-]{1,64})`,
].map((pattern) => new RegExp(pattern, "dgu"));

/** In a folder such as `-home-ann-lee-shop` nothing shows where the name ends, unless the run shows it elsewhere. */
const DASHED_HOME =
  /((?:(?:(?<!\w)|(?<=\\n|mnt-[a-z]))-|\.cursor[\\/]{1,4}projects[\\/]{1,4}(?:[a-zA-Z]-)?)(?:home|Users)-)([\p{L}\p{N}_.]{1,64})/dgu;

const listed = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/));

/** The accounts of machines and images, and folders that are no account. They name nobody. */
const NOBODYS = listed(`user username you name root guest default public shared all administrator ubuntu debian centos
  ec2-user azureuser vagrant docker runner runneradmin circleci travis jenkins gitlab-runner git ci node python app
  appuser agent sandbox vscode codespace jovyan linuxbrew nonroot postgres mysql oracle www workspace project projects
  src docs logs tmp index components pages views assets images static api`);
const MADE_UP = /^(?:user-[\da-f]{12}|(?:my|your|test|some)[_-]?(?:user|name)|user\d{1,2}$|你的|用户名?$|x{3})/i;

/** Names that are also words of English or of code. They count only where an account's name stands. */
const WORDS =
  listed(`max min mark will bill may grant page chase ray frank art jack joy hope pat rob sue drew dean guy miles
  lane cliff chip dot don ben bin lib sun long song tan sin pan can man fan hang you ping ming yang king young hash shell
  home code main master server service office desktop laptop lenovo dell asus apple mac owner local cloud claude codex
  dev developer admin test tester demo example foo build builder deploy coder web data work private`);
const BEFORE_ACCOUNT =
  /(?<=USER(?:NAME)?=|LOGNAME=|~|-(?:home|Users)-|uid=\d{1,10}\(|[-dl][-rwxsSt]{9}[@+.]? {1,8}\d{1,6} (?:\S{1,32} {1,16})?)/y;
const AFTER_ACCOUNT = /@[\w-]{1,64}[: ]/y;

function standsAsAccount(text: string, { start, end }: Occurrence<string>): boolean {
  return endOfMatch(BEFORE_ACCOUNT, text, start) >= 0 || endOfMatch(AFTER_ACCOUNT, text, end) >= 0;
}

const unescaped = (name: string): string =>
  name.replace(/\\{1,4}u([\da-fA-F]{4})/g, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)));

function namesInHomes(text: string, patterns: readonly RegExp[]): Occurrence<string>[] {
  if (!/home|users/i.test(text)) return [];
  return patterns
    .flatMap((pattern) => [...text.matchAll(pattern)])
    .flatMap(({ 2: name = "", indices }) => {
      const [start, end] = indices?.[2] ?? [0, 0];
      return NOBODYS.has(folded(name)) || MADE_UP.test(name) ? [] : { start, end, value: unescaped(name) };
    });
}

/** Web code has routes such as `/home/orders`. A name that only these show would be a word all over the run. */
const IN_ROUTE =
  /(?<=(?:[@#]|\b(?:to|href|url|route|redirect|push|navigate|open|get|post|fetch)\W{1,4}|Mapping\W{1,4}|\bpath: ?["'])\/home\/)[^\s."'`]{1,200}(?:["'`]|\.vue)/y;
const BARE_HOME = /(?<=(?:^|[\s=])\/\w{4,5}\/)/y;

/** A path that ends with the name shows it only if it stands alone, as in the output of `pwd`. */
function showsName(text: string, { start, end, value }: Occurrence<string>): boolean {
  if (value.length < 2 || endOfMatch(IN_ROUTE, text, start) >= 0) return false;
  return /[\\/%]/.test(text.charAt(end)) || text[start - 1] !== "/" || endOfMatch(BARE_HOME, text, start) >= 0;
}

function namesShownBy(model: Model): Set<string> {
  const names = new Set<string>();
  visitTexts(model, (text) => {
    for (const found of namesInHomes(text, HOMES)) if (showsName(text, found)) names.add(found.value);
  });
  return names;
}

function spellingsOf(name: string): string[] {
  const escaped = name.replace(/[^ -~]/g, (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`);
  const dashed = /^[ -~]+$/.test(name) ? name.replace(/[^A-Za-z\d]/g, "-") : name;
  return [name, dashed, escaped, encodeURIComponent(name.toWellFormed())];
}

/** Each occurrence has the name as its value, however it is spelled there. */
export function userNameFinder(model: Model | undefined): (text: string) => Occurrence<string>[] {
  const names = model ? [...namesShownBy(model)] : [];
  const finder = new WordFinder(
    names.flatMap((name) => spellingsOf(name).map((spelling) => [spelling, name] as const)),
  );
  const isWord = (name: string): boolean => WORDS.has(folded(name)) || /^(?:\w{2}|\d+)$/.test(name);
  return (text) => [
    ...finder.find(text, (found) => isWholeWord(text, found) && (!isWord(found.value) || standsAsAccount(text, found))),
    ...namesInHomes(text, [...HOMES, DASHED_HOME]),
  ];
}
