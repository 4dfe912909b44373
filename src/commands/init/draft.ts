// Drafts a tools.json. What a log cannot prove is left null, with a note on how to fill it in.
import { whyInvalid } from "../../analysis/lint/schema.js";
import { getOrCreate } from "../../base/collections.js";
import { isObject, type JsonObject } from "../../base/json.js";
import type { ThreadView } from "../../model/run/thread.js";
import type { ToolSpec } from "../../model/run/tool-spec.js";

/** What logs show of one tool. */
interface ToolUse {
  schema?: unknown;
  /** The JSON types that its arguments had as a whole, and that each argument had. */
  readonly types: Set<string>;
  readonly fields: Map<string, Set<string>>;
}

export type ToolUses = Map<string, ToolUse>;

export interface DraftTool extends Pick<ToolSpec, "schema" | "outputSchema" | "sideEffecting" | "idempotent"> {
  readonly inferred?: boolean;
  /** Why a schema was left out. */
  readonly faults?: readonly string[];
}

function useOf(uses: ToolUses, name: string): ToolUse {
  return getOrCreate(uses, name, () => ({ types: new Set(), fields: new Map() }));
}

/** A whole number is a `number`, since the next call may have a fraction. */
function typeOf(value: unknown): string {
  if (value === null) return "null";
  if (typeof value === "bigint") return "number";
  return Array.isArray(value) ? "array" : typeof value;
}

export function toolUsesIn(threads: readonly ThreadView[]): ToolUses {
  const uses: ToolUses = new Map();
  for (const { part, tool } of threads.flatMap(({ calls }) => calls)) {
    const use = useOf(uses, tool.name);
    use.schema ??= tool.recordedSchema ?? part.inputSchema;
    if (part.arguments === undefined) continue;
    if (isObject(part.arguments) || tool.freeText) use.types.add(typeOf(part.arguments));
    for (const [field, value] of Object.entries(isObject(part.arguments) ? part.arguments : {}))
      getOrCreate(use.fields, field, () => new Set<string>()).add(typeOf(value));
  }
  const tools = threads[0]?.tools;
  for (const name of tools?.offered ?? []) useOf(uses, name).schema ??= tools?.get(name).recordedSchema;
  uses.delete("");
  return uses;
}

export function addToolUses(all: ToolUses, more: ToolUses): void {
  for (const [name, { schema, types, fields }] of more) {
    const use = useOf(all, name);
    use.schema ??= schema;
    for (const type of types) use.types.add(type);
    for (const [field, seen] of fields) use.fields.set(field, new Set([...(use.fields.get(field) ?? []), ...seen]));
  }
}

function typeKeyword(types: ReadonlySet<string>): JsonObject {
  const [only] = types;
  // Null alone says nothing of the values that it stands in for.
  if (types.size === 1) return only === "null" ? {} : { type: only };
  return { type: [...types].sort() };
}

/** It requires no argument and forbids none, so that the draft does not fail a call that is only new. */
export function toDraftTool({ schema, types, fields }: ToolUse): DraftTool {
  if (schema !== undefined || (fields.size === 0 && !types.has("string"))) return { schema };
  const properties = Object.fromEntries([...fields].map(([field, seen]) => [field, typeKeyword(seen)]));
  return { schema: { ...typeKeyword(types), ...(fields.size > 0 && { properties }) }, inferred: true };
}

/** `check` refuses a tools.json with an invalid schema, and a log or a server may well hold one. */
export function withoutInvalidSchemas(tool: DraftTool): DraftTool {
  const faults: string[] = [];
  const ifValid = (kind: string, schema: unknown): unknown => {
    const why = schema === undefined ? undefined : whyInvalid(schema);
    if (why === undefined) return schema;
    faults.push(`The recorded ${kind} is left out, since it ${why}.`);
    return undefined;
  };
  const schemas = { schema: ifValid("schema", tool.schema), outputSchema: ifValid("output schema", tool.outputSchema) };
  return { ...tool, ...schemas, faults };
}

function entryOf({ schema, outputSchema, sideEffecting, idempotent, inferred, faults = [] }: DraftTool): JsonObject {
  const mayWrite = sideEffecting !== false;
  const todo = [
    ...faults,
    schema === undefined && "Add the JSON Schema of its arguments.",
    inferred && "Check the schema, which is inferred from the calls, and list what is required.",
    sideEffecting === undefined && "Set side_effecting: does it change anything?",
    mayWrite && idempotent === undefined && "Set idempotent: is the same call harmless the second time?",
    'Set failure_when if a result can report a failure in its content, such as {"pointer": "/status", "in": ["declined"]}.',
    mayWrite && 'Add requires to the metadata if another call must succeed first, such as [{"tool": "NAME"}].',
  ];
  return {
    schema: schema ?? null,
    output_schema: outputSchema,
    metadata: { side_effecting: sideEffecting ?? null, idempotent: idempotent ?? null, failure_when: null },
    _todo: todo.filter(Boolean),
  };
}

export function draftOf(tools: ReadonlyMap<string, DraftTool>): JsonObject {
  return {
    schema_version: 1,
    _comment: "A draft by `trajkit init`. Work through each _todo, then pass this file to `trajkit check --tools`.",
    tools: Object.fromEntries([...tools].map(([name, tool]) => [name, entryOf(tool)])),
  };
}
