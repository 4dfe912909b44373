// Reads tools.json in all its forms: TraceLint's two, and OpenAI, Anthropic and MCP tool lists.

import type * as z from "zod";
import { UsageError, type Warn } from "../../base/errors.js";
import {
  asArray,
  asBoolean,
  asName,
  asObject,
  asString,
  isObject,
  type JsonObject,
  parseJson,
} from "../../base/json.js";
import type { Wording } from "../../base/languages.js";
import { anyText, flag, listOf, objectOf, rule, text, validated, versionOne } from "../../base/shapes.js";
import { placed } from "../../base/words.js";
import { readUserFile } from "../../input/user-files.js";
import type { FailureWhen, ToolSpec, ToolsFile } from "../../model/run/tool-spec.js";
import { pythonPattern } from "./pattern.js";
import { SCHEMA_KINDS, whyInvalid } from "./schema.js";
import { MISSING_REF } from "./schema-compiler.js";

interface ParsedTools extends ToolsFile {
  /** What is probably a mistake, and does not stop the run. */
  readonly warnings: readonly Wording[];
}

const FLAGS = ["side_effecting", "idempotent", "polling", "failure_when", "requires"] as const;
const TEST_KEYS = ["pointer", "in", "equals", "contains", "matches", "exists", "optional"];

const isComment = (key: string): boolean => /^[_$]/.test(key);

/** The first that says something. One that is no object is kept, so that it is found invalid. */
function schemaOf(...values: unknown[]): unknown {
  return values.find((value) => (isObject(value) ? Object.keys(value).length > 0 : Boolean(value)));
}

const notUsed = (place: string, why: Wording): Wording => ({
  en: `${place} is not used: ${why.en}.`,
  zh: `${place} 未被采用：${why.zh}。`,
});

function flagOf(value: unknown, place: string, warn: Warn): boolean | undefined {
  if (value === 0 || value === 1) return value === 1;
  if (typeof (value ?? false) !== "boolean")
    warn(notUsed(place, { en: "it must be true or false", zh: "它必须是 true 或 false" }));
  return asBoolean(value);
}

const REQUIRES = listOf(
  objectOf({ tool: text, same: listOf(text).default([]), succeeded: flag.default(true) }),
).nullish();

const OFF_LIMITS = objectOf({
  sources: listOf(text.trim()).default([]),
  paths: listOf(text.trim()).default([]),
  reason: anyText.nullish().transform((reason) => reason || undefined),
})
  .check(
    rule(
      ({ sources, paths }) =>
        sources.length + paths.length === 0 && [
          { en: "must name at least one source or path.", zh: "必须至少指定一个来源或路径。" },
        ],
    ),
  )
  .nullish();

const valueAt = <Value>(name: string, schema: z.ZodType<Value>, value: unknown): NonNullable<Value> | undefined =>
  validated(schema, value, { name, isVariable: true }) ?? undefined;

function faultInConditions(test: JsonObject): Wording | undefined {
  // Without its condition, a test would take the mere presence of the path for a failure.
  const [stray] = Object.keys(test).filter((key) => !TEST_KEYS.includes(key) && !isComment(key));
  if (!Array.isArray(test.in ?? [])) return { en: '"in" must be a list', zh: '"in" 必须是列表' };
  for (const key of ["contains", "matches"])
    if (typeof (test[key] ?? "") !== "string") return { en: `"${key}" must be a string`, zh: `"${key}" 必须是字符串` };
  const listed = asArray(test.in);
  const compares = listed.length > 0 || "equals" in test || (test.contains ?? test.matches ?? null) !== null;
  if (!compares && test.exists !== true) {
    if (stray !== undefined) return { en: `it has the unknown key "${stray}"`, zh: `它含有未知的键“${stray}”` };
    if (test.pointer === "" || test.in || test.exists === false)
      return { en: "it has no condition", zh: "它没有任何条件" };
  }
  return undefined;
}

function failureWhenOf(value: unknown, place: string, warn: Warn): FailureWhen | undefined {
  if (value === undefined || value === null) return undefined;
  const test = asObject(value);
  const broken = (why: Wording): FailureWhen => {
    warn(notUsed(place, why));
    return { pointer: "", broken: why.en };
  };
  if (typeof test.pointer !== "string") return broken({ en: "it has no pointer", zh: "它没有 pointer" });
  const fault = faultInConditions(test);
  if (fault !== undefined) return broken(fault);
  try {
    return {
      pointer: test.pointer,
      in: asArray(test.in).length > 0 ? asArray(test.in) : undefined,
      equals: "equals" in test ? { value: test.equals } : undefined,
      contains: asString(test.contains),
      matches: typeof test.matches === "string" ? pythonPattern(test.matches) : undefined,
      optional: test.optional === true,
    };
  } catch {
    return broken({ en: "its pattern is not a valid regular expression", zh: "它的正则表达式无效" });
  }
}

function specOf(name: string, spec: JsonObject, warn: Warn): ToolSpec {
  const [metadata, hints] = [asObject(spec.metadata), asObject(spec.annotations)];
  for (const key of FLAGS)
    if (key in spec)
      warn(notUsed(`${name}.${key}`, { en: 'it belongs under "metadata"', zh: '它应放在 "metadata" 之下' }));
  const flagged = (key: string): boolean | undefined => flagOf(metadata[key], `${name}.metadata.${key}`, warn);
  const readOnly = asBoolean(hints.readOnlyHint);
  const origins = Object.entries(asObject(spec.value_origins)).map(
    ([field, origin]) => [field, String(origin)] as const,
  );
  return {
    description: asName(spec.description),
    schema:
      spec.type === "custom"
        ? { type: "string" }
        : schemaOf(spec.schema, spec.input_schema, spec.inputSchema, spec.parameters),
    outputSchema: schemaOf(spec.output_schema, spec.outputSchema),
    valueOrigins: origins.length > 0 ? new Map(origins) : undefined,
    sideEffecting: flagged("side_effecting") ?? (readOnly === undefined ? undefined : !readOnly),
    idempotent: flagged("idempotent") ?? asBoolean(hints.idempotentHint),
    polling: flagged("polling"),
    failureWhen: failureWhenOf(metadata.failure_when, `${name}.metadata.failure_when`, warn),
    requires: valueAt(`${name}.metadata.requires`, REQUIRES, metadata.requires),
  };
}

function entriesOf(listed: unknown): [string, JsonObject][] {
  if (!Array.isArray(listed)) {
    if (!isObject(listed))
      throw new UsageError({ en: '"tools" must be an object or a list.', zh: '"tools" 必须是对象或列表。' });
    const entries = Object.entries(listed).filter(
      ([name, spec]) => name !== "off_limits" && (isObject(spec) || !isComment(name)),
    );
    const [wrong] = entries.find(([, spec]) => !isObject(spec)) ?? [];
    if (wrong !== undefined)
      throw new UsageError({
        en: `the entry "${wrong}" must be an object that describes a tool.`,
        zh: `条目“${wrong}”必须是描述工具的对象。`,
      });
    return entries.map(([name, spec]) => [name, asObject(spec)]);
  }
  return asArray(listed).map((item, index) => {
    const spec: JsonObject = { ...asObject(item), ...asObject(asObject(item).function ?? asObject(item).custom) };
    // A provider's built-in tool has only a type.
    const name = asName(spec.name) ?? (spec.type === "function" ? undefined : asName(spec.type));
    if (name === undefined)
      throw new UsageError({
        en: `the tool at position ${index} has no name.`,
        zh: `下标为 ${index} 的工具没有名称。`,
      });
    return [name, spec];
  });
}

/** With schemas as they are, valid or not, as suits a list that an MCP server wrote. */
export function parseToolList(document: unknown): ParsedTools {
  if (typeof document !== "object" || document === null)
    throw new UsageError({ en: "it must be an object or a list of tools.", zh: "内容必须是对象或工具列表。" });
  const root = asObject(document);
  if (root.tools !== undefined) valueAt("schema_version", versionOne.optional(), root.schema_version);
  const warnings: Wording[] = [];
  const entries = entriesOf(root.tools ?? asObject(root.result).tools ?? document);
  const tools = new Map(entries.map(([name, spec]) => [name, specOf(name, spec, (warning) => warnings.push(warning))]));
  return { tools, offLimits: valueAt("off_limits", OFF_LIMITS, root.off_limits), warnings };
}

/** An invalid schema would check nothing, and so turn a gate off. */
function assertValid(name: string, kind: Wording, schema: unknown, warnings: Wording[]): void {
  const why = schema === undefined ? undefined : whyInvalid(schema);
  // Such a schema is valid: what it refers to may exist elsewhere.
  if (why?.en.startsWith(MISSING_REF.en))
    warnings.push({
      en: `the ${kind.en} of the tool "${name}" is not used: it ${why.en}.`,
      zh: `工具“${name}”的${kind.zh} 未被采用：它${why.zh}。`,
    });
  else if (why !== undefined)
    throw new UsageError({
      en: `the ${kind.en} of the tool "${name}" ${why.en}. Correct that place, or remove the ${kind.en}.`,
      zh: `工具“${name}”的${kind.zh} ${why.zh}。请更正该处，或删除这个 schema。`,
    });
}

/** Throws a UsageError whose message names the place inside the file. */
export function parseTools(document: unknown): ParsedTools {
  const parsed = parseToolList(document);
  const warnings = [...parsed.warnings];
  for (const [name, { schema, outputSchema }] of parsed.tools) {
    assertValid(name, SCHEMA_KINDS.schema, schema, warnings);
    assertValid(name, SCHEMA_KINDS.outputSchema, outputSchema, warnings);
  }
  return { ...parsed, warnings };
}

export function readTools(path: string, warn?: Warn, parse = parseTools): ToolsFile {
  const { warnings, ...tools } = readUserFile(path, (json) => parse(parseJson(json)));
  for (const warning of warnings) warn?.(placed(path, warning));
  return tools;
}
