// Visits every text of a model, by its schema, without copying it.
import { getOrCreate } from "../base/collections.js";
import { asArray, asObject, isObject, type JsonObject } from "../base/json.js";
import { isNumeric } from "../base/long-integers.js";
import { DOCUMENT, type Model } from "../model/document.js";
import { type FieldType, itemType, type Struct } from "../model/fields.js";
import type { Message, Part } from "../model/metamodel.js";
import { LOC, type Loc } from "../model/values.js";
import { nameOfItem, nameOfMember } from "./json-names.js";

/** The innermost of each that holds a text. */
export interface Holder {
  /** The name of a struct, such as `Tool`. */
  readonly struct: string;
  readonly loc?: Loc;
  readonly message?: Message;
  readonly part?: Part;
}

/** `name` is the key that a text stands under in JSON. */
type Visit = (text: string, name: string | undefined, holder: Holder) => void;

function visitJson(value: unknown, name: string | undefined, holder: Holder, visit: Visit): void {
  if (typeof value === "string" || isNumeric(value)) visit(String(value), name, holder);
  else if (Array.isArray(value)) {
    for (let index = 0; index < value.length; index++)
      visitJson(value[index], nameOfItem(value, index, name), holder, visit);
  } else if (isObject(value)) {
    for (const key of Object.keys(value)) {
      visit(key, undefined, holder);
      visitJson(value[key], nameOfMember(value, key, name), holder, visit);
    }
  }
}

/** A provider's signature is encoded data, and of no use once it is changed. */
export const isOpaque = (signature: string): boolean => signature.length >= 100 && !signature.includes(" ");

const fieldsWithText = new Map<Struct, ReadonlyMap<string, FieldType>>();

/** A provider's id of a call would be the most common of all long words. */
const CALL_ID = /^(?:toolu|tooluse|call)_[A-Za-z\d]{1,32}$/;

function isGenerated(field: string, value: unknown): boolean {
  return field === "callId" ? CALL_ID.test(value as string) : field === "signature" && isOpaque(value as string);
}

/** Ids and times are our own. A session's id is the source's, and is in the provenance too. */
const OUR_OWN = new Set(["id", "timestamp"]);

function textFieldsOf(struct: Struct): ReadonlyMap<string, FieldType> {
  const holdsText = ([name, type]: readonly [string, FieldType]): boolean => {
    const item = itemType(type);
    if (item.kind === "struct") return item.struct !== LOC && fieldsOf(item.struct).size > 0;
    return type.kind === "map" || item.kind === "json" || (item.kind === "text" && !OUR_OWN.has(name));
  };
  return new Map(
    Object.entries(struct.fields)
      .map(([name, { type }]) => [name, type] as const)
      .filter(holdsText),
  );
}

const fieldsOf = (struct: Struct): ReadonlyMap<string, FieldType> =>
  getOrCreate(fieldsWithText, struct, () => textFieldsOf(struct));

function visitValue(type: FieldType, value: unknown, holder: Holder, visit: Visit): void {
  if (type.kind === "text") visit(value as string, undefined, holder);
  else if (type.kind === "struct") visitStruct(type.struct, asObject(value), holder, visit);
  else if (type.kind === "list") for (const item of asArray(value)) visitValue(type.item, item, holder, visit);
  else visitJson(value, undefined, holder, visit);
}

function visitStruct(struct: Struct, instance: JsonObject, outer: Holder, visit: Visit): void {
  const holder: Holder = {
    struct: struct.name,
    loc: (instance.loc as Loc | undefined) ?? outer.loc,
    message: struct.name === "Message" ? (instance as unknown as Message) : outer.message,
    part: struct.name === "Part" ? (instance as unknown as Part) : undefined,
  };
  const fields = fieldsOf(struct);
  for (const name in instance) {
    const type = fields.get(name);
    const value = type && instance[name];
    if (type && value !== undefined && !isGenerated(name, value)) visitValue(type, value, holder, visit);
  }
}

/** The messages come first, since a title or a finding only repeats them. */
export function visitTexts({ trajectories, ...rest }: Model, visit: Visit): void {
  for (const some of [{ trajectories }, rest]) visitStruct(DOCUMENT, some, { struct: DOCUMENT.name }, visit);
}
