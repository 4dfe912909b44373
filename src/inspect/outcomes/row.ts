// One row of an outcomes file, from its cells.

import { posix, resolve, sep } from "node:path";
import { UsageError } from "../../base/errors.js";
import { isAbsent, type JsonObject } from "../../base/json.js";
import type { Wording } from "../../base/languages.js";
import { shortened } from "../../base/words.js";
import { exceedsFullReward, isFullReward } from "../../model/scored.js";
import type { Loc, TaskOutcome } from "../../model/values.js";
import type { OutcomeRow } from "./table.js";

/** Of several names for one column, the earlier is taken. */
const COLUMNS = {
  session: ["session", "session_id"],
  file: ["input", "file", "path"],
  task: ["task", "task_id", "instance_id", "task_name"],
  id: ["id"],
  benchmark: ["benchmark"],
  resolved: ["resolved", "is_resolved", "passed", "outcome"],
  reward: ["reward", "score"],
} as const;

type Column = keyof typeof COLUMNS;

const YES = /^(true|1(\.0+)?|y(es)?|pass(ed)?|resolved|是|通过)$/i;
const NO = /^(false|0(\.0+)?|no?|fail(ed)?|unresolved|否|不通过|未通过)$/i;
const UNKNOWN = /^(|null|none|nan|n\/?a|unknown)$/i;
/** Where Excel separates with semicolons, it writes a decimal comma. */
const NUMBER = /^[-+]?(\d{1,20}([.,]\d{0,30})?|[.,]\d{1,30})(e[-+]?\d{1,3})?$/i;

const plain = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, "");

export const placeOf = ({ line, pointer }: Loc): string => (line === undefined ? `#${pointer}` : `line ${line}`);

const fault = (loc: Loc, text: Wording): UsageError =>
  new UsageError({ en: `at ${placeOf(loc)}, ${text.en}`, zh: `${placeOf(loc)} 处，${text.zh}` });

/** The names that stand for a column, the best first. */
function namesFor(column: Column, names: readonly string[]): string[] {
  return COLUMNS[column].flatMap((wanted) => names.filter((name) => plain(name) === plain(wanted)));
}

const KEYS: readonly Column[] = ["task", "session", "file", "id"];
const hasAny = (names: readonly string[], columns: readonly Column[]): boolean =>
  columns.some((column) => namesFor(column, names).length > 0);

export const namesARun = (names: readonly string[]): boolean => hasAny(names, KEYS);

/** Throws unless a file with these columns can say something. */
export function requireColumns(names: readonly string[]): void {
  const found = shortened(names.join(", "), 200);
  if (!namesARun(names))
    throw new UsageError({
      en: `no column names the runs. Call one task, session or file. It has: ${found}`,
      zh: `没有标识轨迹的列。请把其中一列命名为 task、session 或 file。现有的列：${found}`,
    });
  const givesTasks = hasAny(names, ["task"]) && hasAny(names, ["session", "file"]);
  if (!hasAny(names, ["resolved", "reward"]) && !givesTasks)
    throw new UsageError({
      en: `no column has the outcomes. Call one resolved or reward. It has: ${found}`,
      zh: `没有记录结果的列。请把其中一列命名为 resolved 或 reward。现有的列：${found}`,
    });
}

function textOf(value: unknown, loc: Loc): string {
  if (isAbsent(value)) return "";
  if (typeof value === "object")
    throw fault(loc, { en: "a list or an object stands where one value should", zh: "应为单个值，却是列表或对象" });
  return String(value).trim();
}

function outcomeOf(verdict: string, score: string, loc: Loc): TaskOutcome | undefined {
  if (!UNKNOWN.test(score) && !NUMBER.test(score) && !/^(true|false)$/i.test(score))
    throw fault(loc, {
      en: `the reward "${shortened(score, 40)}" is not a number`,
      zh: `奖励值“${shortened(score, 40)}”不是数字`,
    });
  const reward = NUMBER.test(score) ? Number(score.replace(",", ".")) : undefined;
  if (YES.test(verdict) || NO.test(verdict)) return { resolved: YES.test(verdict), reward, loc };
  if (!UNKNOWN.test(verdict))
    throw fault(loc, {
      en: `"${shortened(verdict, 40)}" is no outcome. Write true or false, or nothing if it is unknown`,
      zh: `“${shortened(verdict, 40)}”不是有效的结果。请写 true 或 false，未知则留空`,
    });
  if (reward !== undefined && exceedsFullReward(reward))
    throw fault(loc, {
      en: `the reward is ${reward}, and only 1 is known to be a full one. Add a column called resolved`,
      zh: `奖励值为 ${reward}，而只有 1 能确定是满分。请加上名为 resolved 的列`,
    });
  return UNKNOWN.test(score)
    ? undefined
    : { resolved: reward === undefined ? YES.test(score) : isFullReward(reward), reward, loc };
}

function pathOf(cell: string): string {
  const path = posix.normalize(cell.replaceAll("\\", "/")).replace(/(?<=.)\/$/, "");
  return path.startsWith("../") ? resolve(path).replaceAll(sep, "/") : path;
}

/** Undefined for a row that says nothing. */
export function rowOf(record: JsonObject, loc: Loc, key?: string): OutcomeRow | undefined {
  const names = Object.keys(record);
  const cell = (column: Column): string =>
    namesFor(column, names)
      .map((name) => textOf(record[name], loc))
      .find(Boolean) ?? "";
  const [session, file, task, benchmark] = (["session", "file", "task", "benchmark"] as const).map(
    (column) => cell(column) || undefined,
  );
  const outcome = outcomeOf(cell("resolved"), cell("reward"), loc);
  if (key !== undefined) return { id: key, benchmark, task, outcome };
  if (session ?? file) return { session, file: file && pathOf(file), benchmark, task, outcome };
  const id = task ?? cell("id");
  if (id === "" && outcome)
    throw fault(loc, { en: "an outcome has no task, session or file", zh: "有一条结果没有 task、session 或 file" });
  return id === "" ? undefined : { id, benchmark, task, outcome };
}

/** The entry of a map from ids to verdicts or rewards. */
export function entryOf(id: string, value: unknown, loc: Loc): OutcomeRow {
  const text = textOf(value, loc);
  return { id, outcome: NUMBER.test(text) ? outcomeOf("", text, loc) : outcomeOf(text, "", loc) };
}
