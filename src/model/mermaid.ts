import type { FieldType, Struct } from "./fields.js";
import { CLASSES, edgesOf } from "./metamodel.js";

export function typeName(type: FieldType): string {
  if (type.kind === "list") return `${typeName(type.item)}[]`;
  if (type.kind === "reference") return type.target;
  return type.kind === "struct" ? type.struct.name : type.kind;
}

function classLines(declared: Struct): string[] {
  const contained = edgesOf(declared, "struct");
  const referenced = edgesOf(declared, "reference");
  const drawn = new Set([...contained, ...referenced].map(({ field }) => field));
  const attributes = Object.entries(declared.fields).filter(([name]) => !drawn.has(name));
  return [
    `class ${declared.name} {`,
    ...attributes.map(([name, { type, optional }]) => `  ${typeName(type)} ${name}${optional ? "?" : ""}`),
    "}",
    ...contained.map(({ field, target }) => `${declared.name} *-- "*" ${target} : ${field}`),
    ...referenced.map(({ field, target }) => `${declared.name} ..> ${target} : ${field}`),
  ];
}

export function toMermaid(): string {
  return ["classDiagram", ...Object.values(CLASSES).flatMap(classLines)].join("\n  ");
}
