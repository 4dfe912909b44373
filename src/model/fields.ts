// The small language in which the metamodel is declared. Types, schemas and the type check all derive from it.

export type FieldType =
  | { readonly kind: "text" | "count" | "number" | "flag" | "json" }
  | { readonly kind: "choice"; readonly values: readonly string[] }
  | { readonly kind: "reference"; readonly target: string }
  | { readonly kind: "struct"; readonly struct: Struct }
  | { readonly kind: "list" | "map"; readonly item: FieldType };

export interface Field<Value = unknown, Optional extends boolean = boolean> {
  readonly type: FieldType;
  readonly about: string;
  readonly optional: Optional;
  /** Carries the TypeScript type, and is never set. */
  readonly value?: Value;
}

export type Fields = Readonly<Record<string, Field>>;

export interface Struct<Declared extends Fields = Fields> {
  readonly name: string;
  readonly about: string;
  readonly fields: Declared;
}

type ValueOf<Declared> = Declared extends Field<infer Value> ? Value : never;
type OptionalKeys<Declared> = {
  [Key in keyof Declared]: Declared[Key] extends { optional: true } ? Key : never;
}[keyof Declared];
type Flatten<Shape> = { [Key in keyof Shape]: Shape[Key] } & {};

/** The TypeScript type of a struct's instances. */
export type Instance<Declared extends Struct> = Flatten<
  {
    -readonly [Key in Exclude<keyof Declared["fields"], OptionalKeys<Declared["fields"]>>]: ValueOf<
      Declared["fields"][Key]
    >;
  } & {
    -readonly [Key in OptionalKeys<Declared["fields"]>]?: ValueOf<Declared["fields"][Key]>;
  }
>;

function field<Value>(type: FieldType, about: string): Field<Value, false> {
  return { type, about, optional: false };
}

export const text = (about: string): Field<string, false> => field({ kind: "text" }, about);
export const count = (about: string): Field<number, false> => field({ kind: "count" }, about);
export const number = (about: string): Field<number, false> => field({ kind: "number" }, about);
export const flag = (about: string): Field<boolean, false> => field({ kind: "flag" }, about);
export const json = <Value = unknown>(about: string): Field<Value, false> => field({ kind: "json" }, about);

export function choice<const Value extends string>(values: readonly Value[], about: string): Field<Value, false> {
  return field({ kind: "choice", values }, about);
}

/** The id of an element of the class `target`, in the same document. */
export function reference(target: string, about: string): Field<string, false> {
  return field({ kind: "reference", target }, about);
}

export function one<Declared extends Struct>(struct: Declared, about = struct.about): Field<Instance<Declared>, false> {
  return field({ kind: "struct", struct }, about);
}

export function list<Value>(item: Field<Value, false>): Field<Value[], false> {
  return field({ kind: "list", item: item.type }, item.about);
}

export function map<Value>(item: Field<Value, false>): Field<Record<string, Value>, false> {
  return field({ kind: "map", item: item.type }, item.about);
}

export function maybe<Value>(declared: Field<Value, false>): Field<Value, true> {
  return { ...declared, optional: true };
}

export function struct<const Declared extends Fields>(name: string, about: string, fields: Declared): Struct<Declared> {
  return { name, about, fields };
}

/** The type of a field's single values, whether it holds one or many. */
export function itemType(type: FieldType): FieldType {
  return type.kind === "list" || type.kind === "map" ? itemType(type.item) : type;
}

/** `root` and every struct that it can hold, parents first. */
export function structsUnder(root: Struct): Struct[] {
  const found = new Set<Struct>([root]);
  for (const parent of found) {
    for (const { type } of Object.values(parent.fields)) {
      const item = itemType(type);
      if (item.kind === "struct") found.add(item.struct);
    }
  }
  return [...found];
}
