// A case says what a run should have done.
import * as yaml from "yaml";
import { isMap, isNode, isScalar, isSeq, LineCounter, type Pair, parseDocument } from "yaml";
import { UsageError } from "../../base/errors.js";
import { asArray, asNumber, asObject, isObject, type JsonObject, lookUp } from "../../base/json.js";
import { suggestion } from "../../base/words.js";
import { checkYaml, yamlValue } from "../../base/yaml.js";

export interface CallPattern {
  readonly tool: string;
  readonly arguments?: JsonObject;
}

export interface Case {
  readonly id: string;
  readonly version?: string;
  readonly goal?: string;
  readonly expected_calls?: readonly CallPattern[];
  readonly in_order?: boolean;
  readonly forbidden_calls?: readonly CallPattern[];
  readonly final_state?: JsonObject;
  readonly final_response?: { readonly equals?: string; readonly contains?: readonly string[] };
  readonly budget?: Partial<Record<"cost" | "tokens" | "calls" | "latency_ms", number>> & { currency?: string };
}

interface Shape {
  readonly words: string;
  fits(value: unknown): boolean;
  readonly keys?: Readonly<Record<string, Shape>>;
  readonly item?: Shape;
  needs?(value: JsonObject): readonly string[];
}

const isText = (value: unknown): boolean => typeof value === "string" && value.trim() !== "";
const TEXT: Shape = { words: "text; put it in quotes", fits: isText };
const NAME: Shape = { words: "text or a number", fits: (value) => isText(value) || typeof value === "number" };
const LIMIT: Shape = { words: "a number, 0 or more, with no unit", fits: (value) => (asNumber(value) ?? -1) >= 0 };
const MAPPING: Shape = { words: "a mapping, such as { key: value }", fits: isObject };
const listOf = (item: Shape): Shape => ({ words: "a list; put it in [ ]", fits: Array.isArray, item });
const mappingOf = (keys: Record<string, Shape>, needs?: Shape["needs"]): Shape => ({
  words: `a mapping with keys from: ${Object.keys(keys).join(", ")}`,
  fits: isObject,
  keys,
  needs,
});

const CALLS = listOf(mappingOf({ tool: TEXT, arguments: MAPPING }, () => ["tool"]));
const CASE = mappingOf(
  {
    schema_version: { words: "1; a later format needs a newer trajkit", fits: (value) => value === 1 },
    id: NAME,
    version: NAME,
    goal: TEXT,
    expected_calls: CALLS,
    in_order: { words: "true or false", fits: (value) => typeof value === "boolean" },
    forbidden_calls: CALLS,
    final_state: MAPPING,
    final_response: mappingOf({ equals: TEXT, contains: listOf(TEXT) }),
    budget: mappingOf({ cost: LIMIT, currency: TEXT, tokens: LIMIT, calls: LIMIT, latency_ms: LIMIT }, ({ cost }) =>
      cost === undefined ? [] : ["currency"],
    ),
  },
  () => ["id"],
);

interface Fault {
  readonly node: unknown;
  readonly message: string;
}

const pairIn = (node: unknown, key: string): Pair | undefined =>
  isMap(node) ? node.items.find((pair) => String(pair.key) === key) : undefined;

/** `node` is the value's syntax, and `at` is where a fault of the whole value is shown. */
function* faultsOf(value: unknown, shape: Shape, name: string, node: unknown, at = node): Iterable<Fault> {
  const { keys, item } = shape;
  if (!shape.fits(value)) {
    yield { node: at, message: `${name} should be ${shape.words}.` };
  } else if (item) {
    for (const [index, entry] of asArray(value).entries())
      yield* faultsOf(entry, item, `item ${index + 1} of ${name}`, isSeq(node) ? node.items[index] : at);
  } else if (keys) {
    const fields = asObject(value);
    for (const [key, entry] of Object.entries(fields)) {
      const pair = pairIn(node, key);
      const [inner, place] = [lookUp(keys, key), pair?.key ?? at];
      if (inner) yield* faultsOf(entry, inner, `\`${key}\``, pair?.value, place);
      else yield { node: place, message: `${name} has no key \`${key}\`. ${suggestion(key, Object.keys(keys))}` };
    }
    for (const key of shape.needs?.(fields) ?? [])
      if (!(key in fields)) yield { node: at, message: `${name} needs \`${key}\`. Add it.` };
  }
}

/** Reads YAML or JSON. Every wrong key is named at once. */
export function parseCase(text: string): Case {
  checkYaml(yaml, text);
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false, logLevel: "error" });
  const line = (offset = 0): string => `line ${lineCounter.linePos(offset).line}`;
  const [error] = document.errors;
  if (error) throw new UsageError(`${line(error.pos[0])}: it is not one YAML or JSON document (${error.message}).`);
  const value = yamlValue(document);
  const faults = [...faultsOf(value, CASE, "the case", document.contents)].map(
    ({ node, message }) => `${line(isNode(node) ? node.range?.[0] : 0)}: ${message}`,
  );
  if (faults.length > 0) throw new UsageError(faults.join(" Also, "));
  // As written, so that version 1.10 does not become 1.1.
  const written = (key: "id" | "version"): string | undefined => {
    const node = document.get(key, true);
    return isScalar(node) ? node.source : (value as Case)[key]?.toString();
  };
  return { ...(value as Case), id: written("id") ?? "", version: written("version") };
}
