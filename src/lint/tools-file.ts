// Reads tools.json in all its forms: TraceLint's two, and OpenAI, Anthropic and MCP tool lists.
import { UsageError } from "../base/errors.js";
import { asArray, asBoolean, asName, asObject, asString, isObject, type JsonObject } from "../base/json.js";
import type { FailureWhen, Requirement, ToolSpec, ToolsFile } from "./tool-spec.js";

export interface ParsedTools extends ToolsFile {
  /** What is probably a mistake, and does not stop the run. */
  readonly warnings: readonly string[];
}

const FLAGS = ["side_effecting", "idempotent", "polling", "failure_when", "requires"] as const;

/** An empty schema says nothing. */
const schemaOf = (value: unknown): unknown => (isObject(value) && Object.keys(value).length > 0 ? value : undefined);

function stringsOf(value: unknown, place: string): string[] {
  if (Array.isArray(value) && value.every((item) => typeof item === "string" && item.trim() !== "")) return value;
  throw new UsageError(`${place} must be a list of strings.`);
}

/** Patterns are written for Python, whose flags and named groups are spelt differently. */
function patternOf(python: string): RegExp {
  const [, flags = "", body = ""] = /^(?:\(\?([ims]+)\))?(.*)$/s.exec(python) ?? [];
  const escapes: Readonly<Record<string, string>> = { "\\A": "(?<![^])", "\\Z": "(?![^])", "(?P<": "(?<" };
  return new RegExp(
    body.replace(/\\.|\(\?P</g, (found) => escapes[found] ?? found),
    flags,
  );
}

function failureWhenOf(value: unknown, place: string, warn: (text: string) => void): FailureWhen | undefined {
  if (value === undefined || value === null) return undefined;
  const test = asObject(value);
  const broken = (why: string): FailureWhen => {
    warn(`${place} is not used: ${why}.`);
    return { pointer: "", broken: why };
  };
  if (typeof test.pointer !== "string") return broken("it has no pointer");
  const conditions = ["in", "equals", "contains", "matches", "exists"].filter((key) => key in test);
  if (test.pointer === "" && conditions.length === 0) return broken("it has no condition");
  try {
    return {
      pointer: test.pointer,
      in: Array.isArray(test.in) ? test.in : undefined,
      equals: "equals" in test ? { value: test.equals } : undefined,
      contains: asString(test.contains),
      matches: typeof test.matches === "string" ? patternOf(test.matches) : undefined,
      optional: test.optional === true,
    };
  } catch {
    return broken("its pattern is no valid regular expression");
  }
}

function requirementsOf(value: unknown, place: string): Requirement[] | undefined {
  if (value === undefined || value === null) return undefined;
  if (!Array.isArray(value)) throw new UsageError(`${place} must be a list.`);
  return value.map((entry, index) => {
    const { tool, same = [], succeeded = true, ...others } = asObject(entry);
    const [stray] = Object.keys(others);
    if (stray !== undefined)
      throw new UsageError(`${place}[${index}] has the unknown key "${stray}". Use tool, same and succeeded.`);
    if (typeof tool !== "string" || tool === "") throw new UsageError(`${place}[${index}].tool must name a tool.`);
    if (typeof succeeded !== "boolean") throw new UsageError(`${place}[${index}].succeeded must be true or false.`);
    return { tool, same: stringsOf(same, `${place}[${index}].same`), succeeded };
  });
}

function specOf(name: string, spec: JsonObject, warn: (text: string) => void): ToolSpec {
  const [metadata, hints] = [asObject(spec.metadata), asObject(spec.annotations)];
  for (const flag of FLAGS) if (flag in spec) warn(`${name}.${flag} is not used: it belongs under "metadata".`);
  const readOnly = asBoolean(hints.readOnlyHint);
  const origins = Object.entries(asObject(spec.value_origins)).map(
    ([field, origin]) => [field, String(origin)] as const,
  );
  return {
    schema:
      spec.type === "custom"
        ? { type: "string" }
        : schemaOf(spec.schema ?? spec.input_schema ?? spec.inputSchema ?? spec.parameters),
    outputSchema: schemaOf(spec.output_schema ?? spec.outputSchema),
    valueOrigins: origins.length > 0 ? new Map(origins) : undefined,
    sideEffecting: asBoolean(metadata.side_effecting) ?? (readOnly === undefined ? undefined : !readOnly),
    idempotent: asBoolean(metadata.idempotent ?? hints.idempotentHint),
    polling: asBoolean(metadata.polling),
    failureWhen: failureWhenOf(metadata.failure_when, `${name}.metadata.failure_when`, warn),
    requires: requirementsOf(metadata.requires, `${name}.metadata.requires`),
  };
}

function entriesOf(listed: unknown): [string, JsonObject][] {
  if (!Array.isArray(listed)) {
    const entries = Object.entries(asObject(listed)).filter(([name]) => name !== "off_limits" && !/^[_$]/.test(name));
    const [wrong] = entries.find(([, spec]) => !isObject(spec)) ?? [];
    if (wrong !== undefined) throw new UsageError(`the entry "${wrong}" must be an object that describes a tool.`);
    return entries.map(([name, spec]) => [name, asObject(spec)]);
  }
  return asArray(listed).map((item, index) => {
    const spec: JsonObject = { ...asObject(item), ...asObject(asObject(item).function ?? asObject(item).custom) };
    // A provider's built-in tool has only a type.
    const name = asName(spec.name) ?? (spec.type === "function" ? undefined : asName(spec.type));
    if (name === undefined) throw new UsageError(`the tool at position ${index} has no name.`);
    return [name, spec];
  });
}

function offLimitsOf(value: unknown): ToolsFile["offLimits"] {
  if (value === undefined || value === null) return undefined;
  const sources = stringsOf(asObject(value).sources, "off_limits.sources");
  if (sources.length === 0) throw new UsageError("off_limits.sources must name at least one source.");
  return { sources, reason: asString(asObject(value).reason) };
}

/** Throws a UsageError whose message names the place inside the file. */
export function parseTools(document: unknown): ParsedTools {
  if (typeof document !== "object" || document === null)
    throw new UsageError("it must be an object or a list of tools.");
  const root = asObject(document);
  const warnings: string[] = [];
  const entries = entriesOf(root.tools ?? asObject(root.result).tools ?? document);
  const tools = new Map(entries.map(([name, spec]) => [name, specOf(name, spec, (text) => warnings.push(text))]));
  return { tools, offLimits: offLimitsOf(root.off_limits), warnings };
}
