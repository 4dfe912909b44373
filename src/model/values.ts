// Values that elements hold. They have no identity and no grade, so they are not classes.
import { extended } from "../base/collections.js";
import type { JsonObject } from "../base/json.js";
import { choice, count, flag, type Instance, json, maybe, number, one, struct, text } from "./fields.js";

/** From best to worst; `unavailable` stands apart. */
export const GRADES = ["ok", "derivable", "degraded", "unavailable"] as const;
export type Grade = (typeof GRADES)[number];

export const VERDICTS = ["ok", "partial", "misrouted", "rejected"] as const;
export type Verdict = (typeof VERDICTS)[number];

export const TURN_ENDS = ["completed", "interrupted", "error", "limit", "unfinished", "continued"] as const;

export const LOC = struct("Loc", "The place in the input that an element came from.", {
  file: text("Relative to the PATH, with `/`. In an archive: `batch.zip!/a.jsonl`."),
  line: maybe(count("Counted from 1.")),
  pointer: maybe(text("A JSON Pointer into the document, line or row.")),
  table: maybe(text("A database table.")),
  row: maybe(count("The row id in that table.")),
});
export type Loc = Instance<typeof LOC>;

export const TASK_OUTCOME = struct("Outcome", "How a benchmark scored a run. An agent's own claim is never one.", {
  resolved: flag("It solved the task in full."),
  reward: maybe(number("The benchmark's score, where it gives one.")),
  byCase: maybe(flag("An evaluation against a case gave it, so it says nothing of another case.")),
  loc: one(LOC, "Where the result is stated, which may be in another file."),
});
export type TaskOutcome = Instance<typeof TASK_OUTCOME>;

/** What a call can do. `other` stands only alone. */
// biome-ignore format: one line
export const ACTIONS = ["read", "search", "edit", "test", "run", "install", "vcs", "web", "delegate", "plan", "ask", "finish", "other"] as const;
export type Action = (typeof ACTIONS)[number];

/** `failed` takes in tests that could not be loaded or compiled. `empty`: no test was selected, or no runner found. */
export const TEST_RESULTS = ["passed", "failed", "empty"] as const;
export type TestResult = (typeof TEST_RESULTS)[number];

/** Terms of a call that have prices of their own. `other` is one that trajkit does not know, or several. */
export const SERVICES = ["fast", "priority", "flex", "batch", "regional", "other"] as const;
export type Service = (typeof SERVICES)[number];

export const USAGE = struct("Usage", "What model calls used. A count that the source lacks is absent, never 0.", {
  inputTokens: maybe(count("The whole prompt, cache reads and writes included.")),
  outputTokens: maybe(count("All that was generated, reasoning included.")),
  cacheReadTokens: maybe(count("The part of the input that was read from a cache.")),
  cacheWriteTokens: maybe(count("The part of the input that was written to a cache.")),
  cacheWrite1hTokens: maybe(count("The part of those writes that is kept for an hour. Absent if there is none.")),
  cacheReadOrWriteTokens: maybe(count("Of one call: its cache reads and writes, where the source has only their sum.")),
  reasoningTokens: maybe(count("The part of the output that was reasoning.")),
  webSearches: maybe(count("The web searches that the provider ran. Absent if there is none.")),
  estimated: maybe(flag("The agent rounded these counts, or made them itself.")),
  incomplete: maybe(flag("These counts are a lower bound.")),
  service: maybe(choice(SERVICES, "Of one call: its terms, where they are not the standard ones.")),
  statedCostUsd: maybe(number("Of one call: what the source says it cost, in US dollars.")),
});
export type Usage = Instance<typeof USAGE>;

export const SIDE_CALL = struct("SideCall", "A model call that was paid for and left no reply in the conversation.", {
  purpose: choice(
    ["compaction", "title", "discarded", "remainder", "other"],
    "`discarded` is a reply that the agent did not keep. `remainder` is what a stated total holds beyond the calls.",
  ),
  model: maybe(text("The model's name, as recorded.")),
  usage: one(USAGE),
  timestamp: maybe(text("ISO 8601.")),
  inherited: maybe(flag("Copied from another session.")),
  loc: one(LOC),
});
export type SideCall = Instance<typeof SIDE_CALL>;

export const PRUNING = struct("Pruning", "A later shortening of a block in the model's context.", {
  atSeq: count("The first message whose request held the shortened block."),
  content: maybe(text("What stood in its place. Absent where the block was taken out.")),
});
export type Pruning = Instance<typeof PRUNING>;

export const OFFERED_TOOL = struct("OfferedTool", "A tool of one request, in a thread whose tools change.", {
  name: text("The name of a Tool."),
  description: maybe(text("What the model was told of it, where it was defined anew.")),
  inputSchema: maybe(json<JsonObject>("The JSON Schema of its arguments, where it was defined anew.")),
});
export type OfferedTool = Instance<typeof OFFERED_TOOL>;

export const STATED_AMOUNT = struct("StatedAmount", "A total that the source states, or that its steps add up to.", {
  amount: maybe(number("The total. Absent where no step has a figure.")),
  complete: flag("False where some steps have no figure, so that it is a lower bound."),
});
export type StatedAmount = Instance<typeof STATED_AMOUNT>;

export const STATED_COST = struct("StatedCost", "A cost that the source states, or that its calls' costs add up to.", {
  amount: number("The total."),
  currency: text("In capitals."),
  complete: flag("False where it leaves out some calls, so that it is a lower bound."),
  model: maybe(text("The model whose calls it is for. Absent where it is for all.")),
  withTools: maybe(flag("It includes what tools and a sandbox cost.")),
  withInherited: maybe(flag("It may include work that was copied from another session.")),
});
export type StatedCost = Instance<typeof STATED_COST>;

export const DISCREPANCY = struct("Discrepancy", "A stated total that the session's own calls do not add up to.", {
  count: choice(
    ["inputTokens", "outputTokens", "cacheReadTokens", "cacheWriteTokens", "totalTokens"],
    "The count that differs. `totalTokens` is input and output together.",
  ),
  model: maybe(text("The model that the total is for.")),
  stated: count("What the source states."),
  counted: count("What the calls add up to."),
  cause: maybe(
    choice(
      ["unrecorded", "inherited", "omitted", "later", "wrapper"],
      "The total holds calls that have no counts of their own or a fork's origin, leaves out some side calls, was stated before the last calls, or is that of a span around the call. With `unrecorded` or no cause, the usage is incomplete.",
    ),
  ),
  loc: one(LOC),
});
export type Discrepancy = Instance<typeof DISCREPANCY>;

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
