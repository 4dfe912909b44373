// Reads the file of `--outcomes`. Its content says whether it is JSON, JSON Lines or CSV.
import { CsvError, parse } from "csv-parse/sync";
import { UsageError } from "../../base/errors.js";
import { asObject, isObject, type JsonObject, parseLoggedJson } from "../../base/json.js";
import { shortened } from "../../base/words.js";
import { readUserFile } from "../../input/user-files.js";
import { withPosixSeparators } from "../../input/wildcards.js";
import { LAYOUTS } from "../../layouts/table.js";
import { type Loc, within } from "../../model/values.js";
import { entryOf, namesARun, placeOf, requireColumns, rowOf } from "./row.js";
import { nameOf, type OutcomeRow, type OutcomeTable } from "./table.js";

type Content = Omit<OutcomeTable, "file">;
type Item = readonly [value: unknown, loc: Loc];

function fromRecords(items: readonly Item[]): Content {
  const records = items.map(([value, loc]): [JsonObject, Loc] => {
    if (isObject(value)) return [value, loc];
    throw new UsageError({
      en: `at ${placeOf(loc)}, a row is no object. Write {"task": "…", "resolved": true}`,
      zh: `${placeOf(loc)} 处的一行不是对象。请写成 {"task": "…", "resolved": true}`,
    });
  });
  if (records.length > 0) requireColumns([...new Set(records.flatMap(([record]) => Object.keys(record)))]);
  return { rows: records.flatMap(([record, loc]) => rowOf(record, loc) ?? []) };
}

const fromList = (list: readonly unknown[], loc: Loc): Content =>
  fromRecords(list.map((value, index) => [value, within(loc, index)]));

function fromDocument(value: unknown, file: string): Content {
  const loc = { file, pointer: "" };
  if (Array.isArray(value)) return fromList(value, loc);
  const record = asObject(value);
  const listing = LAYOUTS.map(({ listingOf }) => listingOf?.(record, loc)).find(Boolean);
  if (listing)
    return { rows: Array.from(listing.outcomes, ([id, outcome]) => ({ id, task: id, outcome })), rest: listing.rest };
  if (Array.isArray(record.results)) return fromList(record.results, within(loc, "results"));
  const names = Object.keys(record);
  if (namesARun(names.filter((name) => /^(string|number)$/.test(typeof record[name]))))
    return fromRecords([[record, { file, line: 1 }]]);
  const objects = Object.values(record).filter(isObject);
  if (objects.length > 0) requireColumns([...new Set(["file", ...objects.flatMap(Object.keys)])]);
  const rows = Object.entries(record).flatMap(([id, entry]) =>
    isObject(entry) ? (rowOf(entry, within(loc, id), id) ?? []) : entryOf(id, entry, within(loc, id)),
  );
  return { rows };
}

/** The parser's own message quotes the input. */
function parsed(text: string): unknown {
  try {
    return parseLoggedJson(text);
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

function fromJson(text: string, file: string): Content {
  const lines = text.split("\n").flatMap((line, index) => (line.trim() ? { text: line, line: index + 1 } : []));
  if (lines.length === 1 || !isObject(parsed(lines[0]?.text ?? ""))) return fromDocument(parseLoggedJson(text), file);
  return fromRecords(
    lines.map(({ text, line }) => {
      const value = parsed(text);
      if (value === undefined)
        throw new UsageError({ en: `line ${line} is not valid JSON`, zh: `第 ${line} 行不是合法的 JSON` });
      return [value, { file, line }];
    }),
  );
}

function fromCsv(text: string, file: string): Content {
  // Excel may name the separator on a line of its own.
  const stated = /^sep=(.)\r?\n/i.exec(text)?.[1];
  const header = text.trimStart().split(/[\r\n]/, 1)[0] ?? "";
  const [likeliest] = [",", ";", "\t"].sort((a, b) => header.split(b).length - header.split(a).length);
  const items: Item[] = [];
  try {
    parse<JsonObject>(text, {
      columns: true,
      delimiter: stated ?? likeliest,
      record_delimiter: ["\r\n", "\n", "\r"],
      from_line: stated ? 2 : 1,
      relax_column_count_less: true,
      relax_quotes: true,
      skip_empty_lines: true,
      trim: true,
      on_record: (record, { lines }) => void items.push([record, { file, line: lines }]),
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const cause = error.code.includes("COLUMNS")
      ? { en: "has more cells than the header", zh: "的单元格比表头多" }
      : { en: "has a misplaced quote", zh: "的引号位置不对" };
    throw new UsageError({
      en: `line ${error.lines} ${cause.en}. Put a cell that holds a separator in quotes`,
      zh: `第 ${error.lines} 行${cause.zh}。含有分隔符的单元格请加上引号`,
    });
  }
  return fromRecords(items);
}

/** A row that is repeated counts once. */
function withoutRepeats(rows: readonly OutcomeRow[]): OutcomeRow[] {
  const kept = new Map<string, OutcomeRow>();
  const said = ({ task, outcome }: OutcomeRow): string => JSON.stringify([task, outcome?.resolved, outcome?.reward]);
  for (const row of rows) {
    const key = JSON.stringify([row.session, row.file, row.id, row.id && row.benchmark]);
    const first = kept.get(key);
    if (!first?.outcome) kept.set(key, row);
    else if (row.outcome && said(row) !== said(first))
      throw new UsageError({
        en: `${placeOf(row.outcome.loc)} contradicts ${placeOf(first.outcome.loc)} on ${shortened(nameOf(row), 80)}. If they are two trials, name each by its session or file`,
        zh: `${placeOf(row.outcome.loc)} 与 ${placeOf(first.outcome.loc)} 对 ${shortened(nameOf(row), 80)} 给出的结果互相矛盾。如果是两次试验，请分别注明 session 或 file`,
      });
  }
  return [...kept.values()];
}

export function loadOutcomes(path: string): OutcomeTable {
  const file = withPosixSeparators(path);
  return readUserFile(path, (text) => {
    const { rows, rest } = /^\s*[[{]/.test(text) ? fromJson(text, file) : fromCsv(text, file);
    if (rows.length === 0 && !rest)
      throw new UsageError({
        en: "it has no rows. Give a header, and a row for each run",
        zh: "其中没有数据行。请写上表头，并为每条轨迹写一行",
      });
    return { file, rows: withoutRepeats(rows), rest };
  });
}
