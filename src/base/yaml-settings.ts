// Reads a user's file in YAML, or in JSON as the YAML that it is, and gives each fault its line.

import * as yaml from "yaml";
import type * as z from "zod";
import { ShapeError } from "./errors.js";
import type { Wording } from "./languages.js";
import { isNumeric } from "./long-integers.js";
import { type Path, validated } from "./shapes.js";
import { checkYaml, narrowIntegers, yamlValue } from "./yaml.js";

function offsetOf(node: unknown, [key, ...below]: Path): number | undefined {
  if (key === undefined) return undefined;
  const pair = yaml.isMap(node) ? node.items.find((each) => String(each.key) === key) : undefined;
  const inner = yaml.isSeq(node) ? node.items[Number(key)] : pair?.value;
  const start = pair?.key ?? inner;
  return offsetOf(inner, below) ?? (yaml.isNode(start) ? start.range?.[0] : undefined);
}

/** A number under one of the keys `asWritten` keeps its spelling, so that the version 1.10 does not become 1.1. */
export function parseSettings<Value>(
  text: string,
  schema: z.ZodType<Value>,
  name: Wording | string,
  asWritten: readonly string[],
): Value {
  checkYaml(yaml, text);
  const lineCounter = new yaml.LineCounter();
  const document = yaml.parseDocument(text, { lineCounter, intAsBigInt: true, prettyErrors: false, logLevel: "error" });
  const lineAt = (offset = document.contents?.range[0] ?? 0): number => lineCounter.linePos(offset).line;
  const [error] = document.errors;
  if (error)
    throw new ShapeError({
      en: `line ${lineAt(error.pos[0])}: it is not one YAML or JSON document (${error.message}).`,
      zh: `第 ${lineAt(error.pos[0])} 行：不是单个 YAML 或 JSON 文档（${error.message}）。`,
    });
  narrowIntegers(yaml, document);
  for (const key of asWritten) {
    const node = document.get(key, true);
    if (yaml.isScalar(node) && isNumeric(node.value)) node.value = node.source;
  }
  return validated(schema, yamlValue(document), { name, lineOf: (path) => lineAt(offsetOf(document.contents, path)) });
}
