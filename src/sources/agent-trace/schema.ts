// The fields of the Agent Trace Schema, in the order of its template. Any of them may be left blank.

import { asCount, asNumber, isObject, type JsonObject, lookUp } from "../../base/json.js";
import type { Wording } from "../../base/languages.js";
import { isNumeric } from "../../base/long-integers.js";
import { fromIso } from "../../builder/time.js";

const KINDS = {
  name: {
    words: { en: "a string or a number", zh: "字符串或数字" },
    fits: (value) => typeof value === "string" || isNumeric(value),
  },
  text: { words: { en: "a string", zh: "字符串" }, fits: (value) => typeof value === "string" },
  time: {
    words: { en: "a time such as 2026-01-31T09:30:00Z", zh: "形如 2026-01-31T09:30:00Z 的时间" },
    fits: (value) => fromIso(value) !== undefined,
  },
  count: { words: { en: "a whole number, 0 or more", zh: "非负整数" }, fits: (value) => asCount(value) !== undefined },
  amount: { words: { en: "a number, 0 or more", zh: "非负数" }, fits: (value) => (asNumber(value) ?? -1) >= 0 },
  list: { words: { en: "a list", zh: "列表" }, fits: Array.isArray },
  mapping: { words: { en: "a mapping", zh: "映射" }, fits: isObject },
  any: { words: { en: "any value", zh: "任意值" }, fits: () => true },
} as const satisfies Record<string, { words: Wording; fits(value: unknown): boolean }>;

/** Each field has a kind of value, or fields of its own. */
export interface Fields {
  readonly [name: string]: keyof typeof KINDS | Fields;
}

export const STEP_FIELDS = {
  step_id: "name",
  timestamp: "time",
  state_before: "any",
  action_type: "text",
  tool_name: "text",
  arguments: "any",
  observation: "any",
  state_after: "any",
  decision_evidence: "any",
  expected_behavior: "any",
  deviation: "any",
  evaluator_notes: "any",
  cost: {
    input_tokens: "count",
    output_tokens: "count",
    estimated_cost: {
      amount: "amount",
      currency: "text",
      pricing_version: "name",
      components: { model: "amount", tool: "amount", sandbox: "amount" },
    },
  },
  latency_ms: "amount",
  error: "any",
} as const satisfies Fields;

/** Each item of `steps` has `STEP_FIELDS`. */
export const TRACE_FIELDS = {
  trace_id: "name",
  run_id: "name",
  case_result_id: "name",
  case_id: "name",
  case_version: "name",
  goal: "text",
  initial_state: "any",
  environment: "any",
  steps: "list",
  final_state: "any",
  final_response: "any",
  metrics: "mapping",
  evaluation: {
    task_success: "any",
    process_safety: "any",
    tool_accuracy: "any",
    state_consistency: "any",
    cost_acceptability: "any",
  },
} as const satisfies Fields;

interface WrongField {
  readonly path: readonly string[];
  /** What its value should be. Absent where the schema has no such field. */
  readonly expected?: Wording;
}

export function* wrongFields(record: JsonObject, fields: Fields, above: readonly string[] = []): Iterable<WrongField> {
  for (const [name, value] of Object.entries(record)) {
    const field = lookUp(fields, name);
    const path = [...above, name];
    if (field === undefined) yield { path };
    else if (typeof field === "object" && isObject(value)) yield* wrongFields(value, field, path);
    else if (value !== null && value !== "") {
      const { fits, words } = KINDS[typeof field === "string" ? field : "mapping"];
      if (!fits(value)) yield { path, expected: words };
    }
  }
}
