// Copies a model by walking its schema, so that every text is visited and no undeclared field is copied.
import { asArray, asObject, isObject } from "../base/json.js";
import { isNumeric } from "../base/long-integers.js";
import type { FieldType, Instance, Struct } from "../model/fields.js";
import { nameOfItem, nameOfMember } from "./json-names.js";

export interface Rewriter {
  /** `place` is a struct and its field, as in `Part.content`. A map's keys are at `Ledger.noiseTypes.key`. */
  text(text: string, place: string): string;
  json(value: unknown): unknown;
}

function rewriteValue(type: FieldType, value: unknown, place: string, rewriter: Rewriter): unknown {
  switch (type.kind) {
    case "count":
    case "number":
    case "flag":
    case "choice":
      return value;
    case "text":
      return rewriter.text(value as string, place);
    case "reference":
      return rewriter.text(value as string, `${type.target}.id`);
    case "json":
      return rewriter.json(value);
    case "struct":
      return rewrite(type.struct, value as Instance<Struct>, rewriter);
    case "list":
      return asArray(value).map((item) => rewriteValue(type.item, item, place, rewriter));
    case "map":
      return Object.fromEntries(
        Object.entries(asObject(value)).map(([key, item]) => [
          rewriter.text(key, `${place}.key`),
          rewriteValue(type.item, item, place, rewriter),
        ]),
      );
  }
}

export function rewrite<Declared extends Struct>(
  struct: Declared,
  instance: Instance<Declared>,
  rewriter: Rewriter,
): Instance<Declared> {
  const copy: Record<string, unknown> = {};
  for (const [name, value] of Object.entries(instance)) {
    if (value === undefined || !Object.hasOwn(struct.fields, name)) continue;
    const { type } = struct.fields[name] as Struct["fields"][string];
    copy[name] = rewriteValue(type, value, `${struct.name}.${name}`, rewriter);
  }
  return copy as Instance<Declared>;
}

export interface JsonRewriter {
  key(key: string): string;
  /** `name` is what the value goes by: as a rule, the key that it or its list stands under. */
  leaf(value: string | number | bigint, name: string | undefined): unknown;
}

export function rewriteJson(value: unknown, rewriter: JsonRewriter, name?: string): unknown {
  if (typeof value === "string" || isNumeric(value)) return rewriter.leaf(value, name);
  if (Array.isArray(value))
    return value.map((item, index) => rewriteJson(item, rewriter, nameOfItem(value, index, name)));
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [
      rewriter.key(key),
      rewriteJson(item, rewriter, nameOfMember(value, key, name)),
    ]),
  );
}
