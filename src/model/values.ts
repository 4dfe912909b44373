// Values that elements hold. They have no identity and no grade, so they are not classes.
import { extended } from "../base/collections.js";
import { choice, count, flag, type Instance, maybe, number, one, struct, text } from "./fields.js";

/** From best to worst; `unavailable` stands apart. */
export const GRADES = ["ok", "derivable", "degraded", "unavailable"] as const;
export type Grade = (typeof GRADES)[number];

export const VERDICTS = ["ok", "partial", "misrouted", "rejected"] as const;
export type Verdict = (typeof VERDICTS)[number];

export const LOC = struct("Loc", "The place in the input that an element came from.", {
  file: text("Relative to the PATH, with `/`. In an archive: `batch.zip!/a.jsonl`."),
  line: maybe(count("Counted from 1.")),
  pointer: maybe(text("A JSON Pointer into the document, line or row.")),
  table: maybe(text("A database table.")),
  row: maybe(count("The row id in that table.")),
});
export type Loc = Instance<typeof LOC>;

export const USAGE = struct("Usage", "Token counts. A count that the source lacks is absent, never 0.", {
  inputTokens: maybe(count("The whole prompt, cache reads and writes included.")),
  outputTokens: maybe(count("All that was generated, reasoning included.")),
  cacheReadTokens: maybe(count("The part of the input that was read from a cache.")),
  cacheWriteTokens: maybe(count("The part of the input that was written to a cache.")),
  reasoningTokens: maybe(count("The part of the output that was reasoning.")),
  estimated: maybe(flag("The agent rounded these counts, or made them itself.")),
});
export type Usage = Instance<typeof USAGE>;

export const SIDE_CALL = struct("SideCall", "A model call that was paid for and left no reply in the conversation.", {
  purpose: choice(["compaction", "title", "discarded", "other"], "`discarded` is a reply that the agent did not keep."),
  model: maybe(text("The model's name, as recorded.")),
  usage: one(USAGE),
  inherited: maybe(flag("Copied from another session.")),
  loc: one(LOC),
});
export type SideCall = Instance<typeof SIDE_CALL>;

export const STATED_AMOUNT = struct("StatedAmount", "A total that the source states, or that its steps add up to.", {
  amount: maybe(number("The total. Absent where no step has a figure.")),
  currency: maybe(text("Of a cost, in capitals.")),
  complete: flag("False where some steps have no figure, so that it is a lower bound."),
});
export type StatedAmount = Instance<typeof STATED_AMOUNT>;

const escaped = (mark: string): string => (mark === "~" ? "~0" : "~1");

/** A key as a JSON Pointer spells it. */
export const pointerKey = (key: string): string => key.replace(/[~/]/g, escaped);

/** The place of a value inside the record at `loc`. */
export function within(loc: Loc, ...path: readonly (string | number)[]): Loc {
  let pointer = loc.pointer ?? "";
  for (const key of path) pointer += `/${typeof key === "number" ? key : pointerKey(key)}`;
  return extended(loc, { pointer });
}

/** `a.jsonl:12`, `a.json#/steps/3` or `a.db:message[7]`. */
export function describeLoc({ file, line, pointer, table, row }: Loc): string {
  const inTable = table === undefined ? "" : `:${table}${row === undefined ? "" : `[${row}]`}`;
  return `${file}${inTable}${line === undefined ? "" : `:${line}`}${pointer ? `#${pointer}` : ""}`;
}
