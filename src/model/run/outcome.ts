// Whether a result is a success, as far as its marks and the tool's `failure_when` say.
import { asString, canonicalJson, isObject, lookUp, unwrapJson } from "../../base/json.js";
import { matchesOwnPattern } from "../../base/linear-pattern.js";
import { wasStopped } from "../messages.js";
import type { Result } from "./thread.js";
import type { FailureWhen } from "./tool-spec.js";

export type Outcome =
  | { readonly kind: "failed"; readonly signal: "structured" | "failure_predicate" }
  /** `stopped` is a call that was refused or cancelled, which is no fault of the tool. */
  | { readonly kind: "succeeded" | "stopped" | "unknown" };

/** The content as a value: what the source kept, or else its text, parsed if that is a JSON object or list. */
export function contentOf({ value }: Result): unknown {
  return unwrapJson(value);
}

function valueAt(content: unknown, pointer: string): unknown {
  if (pointer === "" || pointer === "/") return content;
  const keys = pointer.startsWith("/") ? pointer.slice(1).split("/") : [pointer];
  return keys.reduce<unknown>((value, key) => {
    if (Array.isArray(value)) return /^\d+$/.test(key) ? value[Number(key)] : undefined;
    return isObject(value) ? lookUp(value, key.replaceAll("~1", "/").replaceAll("~0", "~")) : undefined;
  }, content);
}

/** JSON as Python writes it, with a space after each colon and comma, since tests are written against that. */
function spacedJson(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(spacedJson).join(", ")}]`;
  if (!isObject(value)) return canonicalJson(value);
  const keys = Object.keys(value).sort();
  return `{${keys.map((key) => `${JSON.stringify(key)}: ${spacedJson(value[key])}`).join(", ")}}`;
}

/** `written` is the text that the value was parsed from. */
function matchesText(test: FailureWhen, value: unknown, written: string | undefined): boolean {
  const found = (text: string): boolean =>
    (test.contains !== undefined && text.includes(test.contains)) ||
    (test.matches !== undefined && matchesOwnPattern(test.matches, text));
  if (typeof value === "string" || value === null) return found(value ?? "");
  return (written !== undefined && found(written)) || found(spacedJson(value));
}

/** Undefined where the test cannot tell. */
function marksFailure(test: FailureWhen, result: Result): boolean | undefined {
  const content = contentOf(result);
  if (test.broken !== undefined || content === undefined) return undefined;
  const value = valueAt(content, test.pointer);
  // The path may have been in the part that was cut.
  if (value === undefined && result.part.truncated) return undefined;
  const listed = [...(test.in ?? []), ...(test.equals ? [test.equals.value] : [])];
  if (!test.in && !test.equals && test.contains === undefined && !test.matches)
    return value !== undefined && value !== null;
  if (value === undefined) return test.optional ? false : undefined;
  if (listed.length > 0 && listed.map(canonicalJson).includes(canonicalJson(value))) return true;
  if (test.contains === undefined && !test.matches) return false;
  const written = value === content ? asString(result.value) : undefined;
  return matchesText(test, value, written);
}

export function outcomeOf(result: Result): Outcome {
  const { isError } = result.part;
  if (wasStopped(result.part)) return { kind: "stopped" };
  if (isError) return { kind: "failed", signal: "structured" };
  const test = result.call?.tool.spec?.failureWhen;
  if (!test) return { kind: isError === false ? "succeeded" : "unknown" };
  const failed = marksFailure(test, result);
  if (failed === undefined) return { kind: "unknown" };
  return failed ? { kind: "failed", signal: "failure_predicate" } : { kind: "succeeded" };
}
