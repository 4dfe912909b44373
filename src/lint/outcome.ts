// Whether a result is a success, as far as its marks and the tool's `failure_when` say.
import { canonicalJson, isObject, lookUp, unwrapJson } from "../base/json.js";
import type { FailureWhen } from "./tool-spec.js";
import type { Result } from "./trace.js";

export type Outcome =
  | { readonly kind: "failed"; readonly signal: "structured" | "failure_predicate" }
  /** `stopped` is a call that was refused or cancelled, which is no fault of the tool. */
  | { readonly kind: "succeeded" | "stopped" | "unknown" };

/** The content as a value: what the source kept, or else its text, parsed if that is a JSON object or list. */
export function contentOf({ part }: Result): unknown {
  return unwrapJson(part.attributes?.content ?? part.content);
}

function valueAt(content: unknown, pointer: string): unknown {
  if (pointer === "" || pointer === "/") return content;
  const keys = pointer.startsWith("/") ? pointer.slice(1).split("/") : [pointer];
  return keys.reduce<unknown>((value, key) => {
    if (Array.isArray(value)) return /^\d+$/.test(key) ? value[Number(key)] : undefined;
    return isObject(value) ? lookUp(value, key.replaceAll("~1", "/").replaceAll("~0", "~")) : undefined;
  }, content);
}

/** Undefined where the test cannot tell. */
function marksFailure(test: FailureWhen, content: unknown): boolean | undefined {
  if (test.broken !== undefined) return undefined;
  const value = valueAt(content, test.pointer);
  const listed = [...(test.in ?? []), ...(test.equals ? [test.equals.value] : [])];
  if (!test.in && !test.equals && test.contains === undefined && !test.matches)
    return value !== undefined && value !== null;
  if (value === undefined) return test.optional ? false : undefined;
  const json = canonicalJson(value);
  const text = typeof value === "string" ? value : json;
  if (listed.some((candidate) => canonicalJson(candidate) === json)) return true;
  return (test.contains !== undefined && text.includes(test.contains)) || (test.matches?.test(text) ?? false);
}

export function outcomeOf(result: Result): Outcome {
  const { isError, failure } = result.part;
  if (failure === "refused" || failure === "cancelled") return { kind: "stopped" };
  if (isError) return { kind: "failed", signal: "structured" };
  const test = result.call?.tool.spec?.failureWhen;
  if (!test) return { kind: isError === false ? "succeeded" : "unknown" };
  const failed = marksFailure(test, contentOf(result));
  if (failed === undefined) return { kind: "unknown" };
  return failed ? { kind: "failed", signal: "failure_predicate" } : { kind: "succeeded" };
}
