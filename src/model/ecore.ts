// The metamodel in Ecore, the notation of the Eclipse Modeling Framework.
import { xmlAttributes } from "../base/markup.js";
import { DOCUMENT, SCHEMA_VERSION } from "./document.js";
import { type Field, type FieldType, itemType, type Struct, struct, structsUnder, text } from "./fields.js";

export const XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>';
export const XMI_HEADER = { "xmi:version": "2.0", "xmlns:xmi": "http://www.omg.org/XMI" };
export const PACKAGE = { name: "trajkit", nsURI: `urn:trajkit:model:${SCHEMA_VERSION}`, nsPrefix: "trajkit" };

const ECORE = "http://www.eclipse.org/emf/2002/Ecore";

/** The object types have no default, where `ELong` would read as 0 and `EBoolean` as false. */
const DATA_TYPES = {
  text: "EString",
  json: "EString",
  count: "ELongObject",
  number: "EDoubleObject",
  flag: "EBooleanObject",
} as const;

/** An unset attribute reads as its enum's first literal, so that literal must mean "absent". */
const ABSENT = "absent";

/** Ecore's names are identifiers. */
export const literalName = (value: string): string => value.replaceAll("-", "_");

type Choices = readonly string[];
type EnumNames = ReadonlyMap<Choices, string>;

interface Use {
  readonly owner: Struct;
  readonly name: string;
  readonly field: Field;
}

const capitalised = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1);

function element(tag: string, attributes: Parameters<typeof xmlAttributes>[0], children: string[] = []): string[] {
  const start = `<${tag}${xmlAttributes(attributes)}`;
  return children.length === 0 ? [`${start}/>`] : [`${start}>`, ...children.map((line) => `  ${line}`), `</${tag}>`];
}

function documentation(value: string): string[] {
  const details = element("details", { key: "documentation", value });
  return element("eAnnotations", { source: "http://www.eclipse.org/emf/2002/GenModel" }, details);
}

/** Ecore has no maps, so a map is a list of entries. */
export function entryOf(item: FieldType): Struct {
  return struct(`${capitalised(item.kind)}Entry`, "One entry of a map.", {
    key: text("Its key."),
    value: { type: item, about: "Its value.", optional: false },
  });
}

function allStructs(): Struct[] {
  const declared = structsUnder(DOCUMENT);
  const types = declared.flatMap(({ fields }) => Object.values(fields).map(({ type }) => type));
  const entries = types.flatMap((type) => (type.kind === "map" ? [entryOf(type.item)] : []));
  return [...declared, ...new Map(entries.map((entry) => [entry.name, entry])).values()];
}

/** Fields that are declared with the same list of choices share an enum. */
function usesOfChoices(structs: readonly Struct[]): Map<Choices, Use[]> {
  const uses = new Map<Choices, Use[]>();
  for (const owner of structs)
    for (const [name, field] of Object.entries(owner.fields)) {
      const item = itemType(field.type);
      if (item.kind === "choice") uses.set(item.values, [...(uses.get(item.values) ?? []), { owner, name, field }]);
    }
  return uses;
}

/** A field name that several classes share, such as `grade`, or else the class and the field. */
function enumName(uses: readonly Use[]): string {
  const shared = uses.find((use) => uses.some((other) => other !== use && other.name === use.name));
  return shared ? capitalised(shared.name) : uses.map(({ owner, name }) => owner.name + capitalised(name)).join("");
}

function eEnum(values: Choices, uses: readonly Use[]): string[] {
  const names = uses.some(({ field }) => field.optional) ? [ABSENT, ...values] : values;
  const literals = names.flatMap((name, value) => element("eLiterals", { name: literalName(name), value }));
  return element("eClassifiers", { "xsi:type": "ecore:EEnum", name: enumName(uses) }, literals);
}

function typing(type: FieldType, enums: EnumNames): Record<string, string> {
  switch (type.kind) {
    case "list": {
      const item = typing(type.item, enums);
      return { ...item, upperBound: "-1", ...(item["xsi:type"] === "ecore:EAttribute" && { unique: "false" }) };
    }
    case "map":
      return typing({ kind: "list", item: { kind: "struct", struct: entryOf(type.item) } }, enums);
    case "struct":
      return { "xsi:type": "ecore:EReference", eType: `#//${type.struct.name}`, containment: "true" };
    case "reference":
      return { "xsi:type": "ecore:EReference", eType: `#//${type.target}` };
    case "choice":
      return { "xsi:type": "ecore:EAttribute", eType: `#//${enums.get(type.values)}` };
    default:
      return { "xsi:type": "ecore:EAttribute", eType: `ecore:EDataType ${ECORE}#//${DATA_TYPES[type.kind]}` };
  }
}

function eFeature(name: string, { type, about, optional }: Field, enums: EnumNames): string[] {
  const typed = typing(type, enums);
  const lowerBound = optional || typed.upperBound ? undefined : 1;
  // EMF takes an enum at its first literal for unset, unless it is unsettable.
  const unsettable = optional || type.kind === "choice" ? "true" : undefined;
  const told = documentation(type.kind === "json" ? `${about} Written as JSON text.` : about);
  return element("eStructuralFeatures", { name, ...typed, lowerBound, unsettable }, told);
}

function eClass({ name, about, fields }: Struct, enums: EnumNames): string[] {
  const features = Object.entries(fields).flatMap(([key, field]) => eFeature(key, field, enums));
  return element("eClassifiers", { "xsi:type": "ecore:EClass", name }, [...documentation(about), ...features]);
}

export function toEcore(): string {
  const structs = allStructs();
  const choices = [...usesOfChoices(structs)];
  const enums = new Map(choices.map(([values, uses]) => [values, enumName(uses)]));
  const namespaces = { "xmlns:xsi": "http://www.w3.org/2001/XMLSchema-instance", "xmlns:ecore": ECORE };
  const classifiers = [
    ...structs.flatMap((declared) => eClass(declared, enums)),
    ...choices.flatMap(([values, uses]) => eEnum(values, uses)),
  ];
  const root = element("ecore:EPackage", { ...XMI_HEADER, ...namespaces, ...PACKAGE }, classifiers);
  return [XML_DECLARATION, ...root].join("\n");
}
