// Drafts a tools.json. What a log cannot prove is left null, with a note on how to fill it in.

import { SCHEMA_KINDS, whyInvalid } from "../../analysis/lint/schema.js";
import { inferredSchema, type ToolUse } from "../../analysis/tool-uses.js";
import type { JsonObject } from "../../base/json.js";
import type { Wording } from "../../base/languages.js";
import type { ToolSpec } from "../../model/run/tool-spec.js";

export interface DraftTool extends Pick<ToolSpec, "schema" | "outputSchema" | "sideEffecting" | "idempotent"> {
  readonly inferred?: boolean;
  /** Why a schema was left out. */
  readonly faults?: readonly Wording[];
}

export function toDraftTool(use: ToolUse): DraftTool {
  const inferred = use.schema === undefined ? inferredSchema(use) : undefined;
  return inferred ? { schema: inferred, inferred: true } : { schema: use.schema };
}

/** `check` refuses a tools.json with an invalid schema, and a log or a server may well hold one. */
export function withoutInvalidSchemas(tool: DraftTool): DraftTool {
  const faults: Wording[] = [];
  const ifValid = (kind: Wording, schema: unknown): unknown => {
    const why = schema === undefined ? undefined : whyInvalid(schema);
    if (why === undefined) return schema;
    faults.push({
      en: `The recorded ${kind.en} is left out, since it ${why.en}.`,
      zh: `记录中的${kind.zh} 未被采用，因为它${why.zh}。`,
    });
    return undefined;
  };
  const schemas = {
    schema: ifValid(SCHEMA_KINDS.schema, tool.schema),
    outputSchema: ifValid(SCHEMA_KINDS.outputSchema, tool.outputSchema),
  };
  return { ...tool, ...schemas, faults };
}

function entryOf({ schema, outputSchema, sideEffecting, idempotent, inferred, faults = [] }: DraftTool): JsonObject {
  const mayWrite = sideEffecting !== false;
  const todo = [
    ...faults.map(({ en }) => en),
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
