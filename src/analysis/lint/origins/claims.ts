// Which arguments need a source, and what would count as one.
import { outcomeOf } from "../../../model/run/outcome.js";
import type { Call } from "../../../model/run/thread.js";
import type { Argument } from "./arguments.js";
import { keysOfDate } from "./dates.js";
import { numberKey } from "./numbers.js";
import { compact, fold } from "./tokens.js";
import { bareKey } from "./words.js";

/** A value has a source if all the keys of any one derivation were seen. */
export type Derivations = readonly (readonly string[])[];

const ID_NAME = /(?:^|[_-])(?:id|ID|uuid|sha|sku)s?$|[a-z](?:Id|ID)s?$|编号|单号/;
/** Fields that hold what the model makes up or composes, however much it looks like an id. */
const COMPOSED_NAME =
  /idempot|nonce|request_?id|trace_?id|^new|^old|content|text|pattern|query|regex|command|cmd|title|name$|model|passw|encoding|format|label|description/i;
const PATH_NAME = /path|file|dir|folder/i;
const NOT_FOUND = /not found|no such|not exist|cannot find|enoent|不存在|找不到/i;
const LONGEST_ID = 80;
const LONGEST_PATH = 1000;

function isIdLike({ name, value, field }: Argument): boolean {
  const text = String(value);
  if (text.length > LONGEST_ID || COMPOSED_NAME.test(name) || PATH_NAME.test(name)) return false;
  const token = fold(text);
  if (!/^#?[a-z0-9][a-z0-9_-]{3,}$/.test(token)) return false;
  // The model makes up the ids of the items in a list that it writes, such as a plan.
  if (name === "id" && field.endsWith("].id")) return false;
  if (ID_NAME.test(name)) return /\d.*\d.*\d/.test(token);
  return /^#?[a-z]{1,8}[-_]?\d{4}\d*$|^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$/.test(token);
}

function isFailedPath({ name, value }: Argument, { result, tool }: Call): boolean {
  if (!result || typeof value !== "string" || value.length > LONGEST_PATH || !PATH_NAME.test(name)) return false;
  if (/[*?\n]/.test(value) || !/[/\\.]/.test(value) || outcomeOf(result).kind !== "failed") return false;
  // A write may name a new file, and fail for another cause.
  return !tool.sideEffecting || NOT_FOUND.test(result.part.content ?? "");
}

const partsOf = (folded: string, separator: RegExp): string[] =>
  folded
    .split(separator)
    .map(compact)
    .filter((part) => part.length > 1 || /\d/.test(part));

/** Digits count only if they were seen without a prefix: under another prefix they are a different id. */
const pieceKey = (piece: string): string => (/^\d+$/.test(piece) ? bareKey(piece) : piece);

/** The ways to read the value as two values joined by a separator. */
function joinsOf(folded: string): Derivations {
  if (folded.length > LONGEST_ID) return [];
  return [...folded.matchAll(/[-_:.@]/g)]
    .map(({ index }) => [compact(folded.slice(0, index)), compact(folded.slice(index))])
    .filter((halves) => halves.every((half) => half.length > 1) && !/^\d+$/.test(halves.join("")))
    .map((halves) => halves.map(pieceKey));
}

function derivationsOf(value: Argument["value"]): Derivations {
  const folded = fold(String(value)).trim();
  const whole = compact(folded);
  if (whole.length < 2) return [];
  const dates = keysOfDate(folded);
  if (dates.length > 0) return [whole, ...dates].map((key) => [key]);
  // A country code has one to three digits, and stands in place of a leading 0.
  if (/^\+[\d ()-]{8}[\d ()-]*$/.test(folded))
    return [0, 1, 2, 3].flatMap((length) => ["", "0"].map((trunk) => [trunk + whole.slice(length)]));
  const amount = /^[-+$€£¥]?((?:0|[1-9][\d,]{0,14})(?:\.\d+)?)$/.exec(folded)?.[1];
  if (amount !== undefined) {
    const byValue = [numberKey(Number(amount.replaceAll(",", "")))];
    // Only a long number, such as a telephone's, may be grouped in any way.
    return /^\d{6}\d*$/.test(amount) ? [byValue, [whole]] : [byValue];
  }
  const prefixed = /^[#a-z]+[-_ ]?(\d\d+)$/.exec(folded)?.[1];
  if (prefixed !== undefined) return [[whole], [bareKey(prefixed)]];
  const parts = partsOf(folded, /[\s/\\,;?&=、]+/);
  return [[whole], ...(parts.length > 1 ? [parts] : joinsOf(folded))];
}

/** None where the argument needs no source. `knowsFolder` is whether the prompt that names the working folder is recorded. */
export function claimOf(argument: Argument, call: Call, knowsFolder: boolean): Derivations {
  const { origin, value } = argument;
  if (origin === "generated") return [];
  if (origin === "provided") return derivationsOf(value);
  if (isIdLike(argument)) return /^\d+$/.test(String(value)) ? [[String(value)]] : derivationsOf(value);
  if (!isFailedPath(argument, call)) return [];
  const path = fold(String(value));
  const parts = partsOf(path, /[/\\]/);
  return [knowsFolder || !/^(?:[/\\~]|[a-z]:)/.test(path) ? parts : parts.slice(-1)];
}
