import { mapValues } from "../base/collections.js";
import type { JsonObject } from "../base/json.js";
import { type FieldType, type Struct, structsUnder } from "./fields.js";

function schemaOfType(type: FieldType): JsonObject {
  switch (type.kind) {
    case "text":
    case "reference":
      return { type: "string" };
    case "count":
      return { type: "integer", minimum: 0 };
    case "number":
      return { type: "number" };
    case "flag":
      return { type: "boolean" };
    case "json":
      return {};
    case "choice":
      return { enum: type.values };
    case "list":
      return { type: "array", items: schemaOfType(type.item) };
    case "map":
      return { type: "object", additionalProperties: schemaOfType(type.item) };
    case "struct":
      return { $ref: `#/$defs/${type.struct.name}` };
  }
}

function schemaOfStruct({ about, fields }: Struct): JsonObject {
  return {
    description: about,
    type: "object",
    properties: mapValues(fields, (field) => ({ description: field.about, ...schemaOfType(field.type) })),
    required: Object.keys(fields).filter((name) => !fields[name]?.optional),
  };
}

export function toJsonSchema(root: Struct): JsonObject {
  const inner = structsUnder(root).slice(1);
  return {
    $schema: "https://json-schema.org/draft/2020-12/schema",
    title: `trajkit ${root.name}`,
    ...schemaOfStruct(root),
    $defs: Object.fromEntries(inner.map((struct) => [struct.name, schemaOfStruct(struct)])),
  };
}
