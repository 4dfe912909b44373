// A YAML file as records that know the line of each of their values.

import type * as Yaml from "yaml";
import { InputError } from "../../base/errors.js";
import { lookUp, parseJson } from "../../base/json.js";
import type { Wording } from "../../base/languages.js";
import { load } from "../../base/load.js";
import { isLong, isNumeric, stringifyJson } from "../../base/long-integers.js";
import { narrowIntegers, yamlTokens, yamlValue } from "../../base/yaml.js";
import { textOf } from "../../input/bytes.js";
import type { InputFile } from "../../input/file.js";
import type { InputRecord } from "../../input/json-lines.js";
import { type Loc, within } from "../../model/values.js";
import { TRACE_FIELDS } from "./schema.js";

type Path = readonly (string | number)[];

export interface TraceRecord extends InputRecord {
  /** The place of a value inside it. */
  place(...path: Path): Loc;
  /** Why it could not be read. */
  readonly fault?: Wording;
}

// The library's own check for repeated keys takes quadratic time.
const OPTIONS = {
  schema: "core",
  merge: true,
  intAsBigInt: true,
  resolveKnownTags: false,
  uniqueKeys: false,
  logLevel: "error",
} as const;

/** Loaded on first use, so that other inputs do not wait for it. */
const library = (): typeof Yaml => load("yaml");

/** Keeps as text the numbers that would change: the version `1.10`, the id `007`, `.inf`, a long integer with a leading 0. */
function keepSpelling(yaml: typeof Yaml, document: Yaml.Document): void {
  yaml.visit(document, {
    Scalar(_, node, above) {
      const { value, source } = node;
      if (!isNumeric(value) || String(value) === source) return;
      const pair = above.at(-1);
      const ofTrace = yaml.isPair(pair) && above.filter(yaml.isMap).length === 1;
      const isName = ofTrace && lookUp(TRACE_FIELDS, String(pair.key)) === "name";
      const isCode = isLong(value) && /^[-+]?\d+$/.test(source ?? "");
      if (isName || isCode || (typeof value === "number" && !Number.isFinite(value))) node.value = source;
    },
  });
}

/** Where each key of each mapping starts, and the first key that a mapping has twice. */
function indexKeys(yaml: typeof Yaml, document: Yaml.Document) {
  const pairs = new Map<unknown, Map<string, Yaml.Pair>>();
  let repeated: unknown;
  yaml.visit(document, {
    Map(_, node) {
      const byKey = new Map<string, Yaml.Pair>();
      for (const pair of node.items) {
        if (byKey.has(String(pair.key))) repeated ??= pair.key;
        byKey.set(String(pair.key), pair);
      }
      pairs.set(node, byKey);
    },
  });
  return { pairs, repeated };
}

function recordsIn(
  file: InputFile,
  document: Yaml.Document.Parsed,
  lines: Yaml.LineCounter,
  limitFault?: Wording,
): TraceRecord[] {
  const yaml = library();
  const offsetOf = (node: unknown): number | undefined => (yaml.isNode(node) ? node.range?.[0] : undefined);
  const start = offsetOf(document.contents) ?? document.range[0];
  const lineAt = (offset: number): Loc => ({ file: file.label, line: lines.linePos(offset).line });
  const broken = (fault: Wording, offset = start): TraceRecord[] => [
    { value: undefined, loc: lineAt(offset), place: () => lineAt(offset), fault },
  ];
  if (limitFault) return broken(limitFault);
  const [error] = document.errors;
  // The parser's own message quotes the input.
  if (error)
    return broken(
      {
        en: `its YAML is not valid (${error.code}). Check the indentation and quotes there`,
        zh: `其 YAML 不合法（${error.code}）。请检查该处的缩进和引号`,
      },
      error.pos[0],
    );
  try {
    const { pairs, repeated } = indexKeys(yaml, document);
    if (repeated)
      return broken(
        {
          en: "its YAML has one key twice in a mapping. Remove one, or separate traces with `---`",
          zh: "其 YAML 的同一个映射中有重复的键。请删去一个，或用 `---` 分隔各条轨迹",
        },
        offsetOf(repeated),
      );
    narrowIntegers(yaml, document);
    keepSpelling(yaml, document);
    const value = parseJson(stringifyJson(yamlValue(document)));
    const locate = (path: Path): Loc => {
      let node: unknown = document.contents;
      let offset = start;
      for (const key of path) {
        const pair = pairs.get(node)?.get(String(key));
        node = yaml.isSeq(node) ? node.items[Number(key)] : pair?.value;
        offset = offsetOf(pair?.key ?? node) ?? offset;
      }
      return within(lineAt(offset), ...path);
    };
    const recordAt = (item: unknown, ...base: Path): TraceRecord => ({
      value: item,
      loc: locate(base),
      place: (...path) => locate([...base, ...path]),
    });
    if (Array.isArray(value)) return value.map((item, index) => recordAt(item, index));
    return value === null ? [] : [recordAt(value)];
  } catch (error) {
    return broken(
      error instanceof InputError
        ? error.wording
        : {
            en: "its YAML has aliases that expand too far. Write the values out",
            zh: "其 YAML 的别名展开后过大。请把值直接写出",
          },
    );
  }
}

/** One record for each document, or for each item of a document that is a list. */
export function* yamlRecordsOf(file: InputFile): Iterable<TraceRecord> {
  const { Composer, LineCounter } = library();
  const text = textOf(file);
  const lines = new LineCounter();
  lines.addNewLine(0);
  for (const { index } of text.matchAll(/\n/g)) lines.addNewLine(index + 1);
  const faults = new Map<number, Wording>();
  const tokens = yamlTokens(library(), text, ({ wording }, offset) => faults.set(offset, wording));
  for (const document of new Composer(OPTIONS).compose(tokens))
    yield* recordsIn(file, document, lines, faults.get(document.range[0]));
}
