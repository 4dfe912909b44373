// Holds a value that a plugin gave against the shape that it must have.

import { COUNT, FLAG, oneOf, TEXT } from "../analysis/qc/settings.js";
import { isObject, type JsonObject } from "../base/json.js";
import { suggestion } from "../base/words.js";

export class ShapeError extends Error {}

/** Throws a ShapeError that starts with `place`. */
export type Shape = (value: unknown, place: string) => void;

export function refuse(place: string, fault: string): never {
  throw new ShapeError(`${place} ${fault}`);
}

/** `faultOf` gives the rest of a sentence that starts with the value's place. */
export function shape(faultOf: (value: unknown) => string | undefined): Shape {
  return (value, place) => {
    const fault = faultOf(value);
    if (fault !== undefined) refuse(place, value === undefined ? `is missing. It ${fault}` : fault);
  };
}

export function such(expected: string, accepts: (value: unknown) => boolean): Shape {
  return shape((value) => (accepts(value) ? undefined : `must be ${expected}.`));
}

export const text = shape(TEXT.fault);
export const flag = shape(FLAG.fault);
export const count = shape(COUNT.fault);
export const code = such("a function", (value) => typeof value === "function");
export const anObject = such("an object", isObject);
const aList = such("a list", Array.isArray);

export const among = (values: readonly string[]): Shape => shape(oneOf(values).fault);

export function optional(present: Shape): Shape {
  return (value, place) => {
    if (value !== undefined) present(value, place);
  };
}

export function list(item: Shape, least = 0, most = Number.POSITIVE_INFINITY): Shape {
  return (value, place) => {
    aList(value, place);
    const items = value as readonly unknown[];
    if (items.length < least || items.length > most)
      refuse(place, Number.isFinite(most) ? `must hold ${least} to ${most}.` : `must hold at least ${least}.`);
    for (const [index, each] of items.entries()) item(each, `${place}[${index}]`);
  };
}

/** An object with any keys. */
export function map(item: Shape): Shape {
  return (value, place) => {
    anObject(value, place);
    for (const [key, each] of Object.entries(value as JsonObject)) item(each, `${place}.${key}`);
  };
}

/** An object with no other keys, since a misspelt one would be ignored unseen. */
export function object(fields: Readonly<Record<string, Shape>>): Shape {
  const keys = Object.keys(fields);
  return (value, place) => {
    anObject(value, place);
    const given = value as JsonObject;
    const stray = Object.keys(given).find((key) => !keys.includes(key));
    if (stray !== undefined) refuse(place, `has no key "${stray}". ${suggestion(stray, keys)}`);
    for (const [key, field] of Object.entries(fields)) field(given[key], `${place}.${key}`);
  };
}

export function all(...shapes: readonly Shape[]): Shape {
  return (value, place) => {
    for (const each of shapes) each(value, place);
  };
}

/** Ids go into flags, configuration keys and the anchors of reports. */
export const id = such(
  "a letter followed by letters, digits, - and _, such as acme-agent",
  (value) => typeof value === "string" && /^[A-Za-z][\w-]{0,63}$/.test(value) && !(value in Object.prototype),
);

/** For a list whose items are known to have ids. */
export const distinctIds = shape((items) => {
  const ids = (items as readonly { readonly id: string }[]).map((item) => item.id);
  const twice = ids.find((each, index) => ids.indexOf(each) < index);
  return twice === undefined ? undefined : `has the id "${twice}" twice.`;
});
