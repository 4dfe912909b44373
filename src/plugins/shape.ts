// The shapes that several parts of a plugin have.
import type * as z from "zod";
import { ShapeError } from "../base/errors.js";
import { listOf, rule, such, validated } from "../base/shapes.js";

export function refuse(place: string, fault: string): never {
  throw new ShapeError(`${place} ${fault}`);
}

/** A plugin's own objects are used, and never zod's copies of them. */
export function assertShape(schema: z.ZodType, value: unknown, name: string): void {
  validated(schema, value, { name, isVariable: true });
}

export const code = such("a function", (value) => typeof value === "function");

/** Ids go into flags, configuration keys and the anchors of reports. */
export const id = such<string>(
  "a letter followed by letters, digits, - and _, such as acme-agent",
  (value) => typeof value === "string" && /^[A-Za-z][\w-]{0,63}$/.test(value) && !(value in Object.prototype),
);

export function listWithIds<Item extends z.ZodType<{ id: string }>>(item: Item): z.ZodArray<Item> {
  return listOf(item).check(
    rule((items) => {
      const twice = items.find((each, index) => items.findIndex((other) => other.id === each.id) < index);
      return twice && [`has the id "${twice.id}" twice.`];
    }),
  );
}

export const AT_LEAST_ONE = "must hold at least 1.";
